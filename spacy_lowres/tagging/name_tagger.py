"""Finds names in a language that joins prefixes to them: uZuma, noZuma and kaZuma all hold Zuma."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

import numpy as np

from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.keys import KeyIndex, KeyMap, Keys, combine, hash_strings
from spacy_lowres.features.sequences import Floats, Lengths, positions, window
from spacy_lowres.features.templates import Atoms
from spacy_lowres.features.words import Forms, normal_form, series, shape
from spacy_lowres.learn.learner import Course, Resources
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.morphology.nguni.spelling import is_foreign, name_start
from spacy_lowres.tagging.chain_tagger import ChainTagger
from spacy_lowres.tagging.tagger import Morphemes, TaggedSentence, Tagging, word_keys

_TEMPLATES = """
    form; bare; prefix; prefix_end; shape; look; look place; look prefix_end; look prefix; look opening place
    prefix2; prefix3; prefix4; prefix5; suffix2; suffix3; suffix4; suffix5; look suffix2; look suffix1
    listed; listed shape; listed prefix_end; listed look place; joins_before; joins_after; listed listed[-1]
    listed listed[+1]
    bare[-1]; bare[+1]; bare[-2]; bare[+2]; suffix4[-1]; suffix4[+1]; bare bare[-1]; bare bare[+1]
    shape suffix4[-1]; shape opening[+1]; shape opening[-1]; shape bare[-1]; shape bare[+1]; prefix_end suffix3[-1]
    look[-1]; look[+1]; listed[-1]; listed[+1]; look look[-1]; look look[+1]; shape prefix_end[-1]
    shape prefix_end[+1]
    prefix_end prefix_end[-1]; prefix_end shape[+1]; shape shape[-1] shape[+1]; shape shape[+1] shape[+2]
    shape run place; shape last_listed; listed last_listed; shape last_bare; look run; shape run listed[+1]
    form[+1] shape[+2] suffix2; form[-1] shape shape[-2]; form[+1] listed[+2]
    shape prefix_end[-2] shape[-1]; prefix_end listed[+1]; prefix_end suffix3[+1]; shape listed[-1]; shape listed[-2]
"""
_LINKS = ("-", "&", "of", "for", "the", "and")
_PARTICLES = ("van", "de", "der", "du")


@dataclass(kw_only=True)
class NameTagger(ChainTagger):
    """Its resources are `names`, a list for each kind, and `words`, which are no names (or else their keys)."""

    registered_as = "spacy_lowres.NameTagger.v1"
    saved = saved_as("names", common_words=KeyIndex)
    own_templates: ClassVar[str] = _TEMPLATES

    hidden: int = 32
    epochs: int = 10
    learn_rate: float = 0.07
    dropout: float = 0.45

    def __post_init__(self) -> None:
        super().__post_init__()
        self.names: dict[str, list[str]] = {}
        self.common_words = KeyIndex(np.zeros(0, np.uint32))

    def study(self, lessons: Sequence[TaggedSentence], resources: Resources) -> Course:
        self.names = {**self.names, **resources.get("names", {})}
        words = resources.get("words", [])
        keys = words if isinstance(words, np.ndarray) else word_keys(words)
        self.common_words = KeyIndex(np.union1d(self.common_words.keys, keys))
        self.forget_derived()
        return super().study(lessons, resources)

    @cached_property
    def _listed(self) -> tuple[KeyMap, KeyMap]:
        """What the lists say of each word, and of each pair of words that stand together in a name."""
        roles = defaultdict(set)
        pairs: dict[tuple[str, str], str] = {}
        for kind, names in self.names.items():
            # Some tokenizers cut at hyphens.
            spellings = {*names, *(name.replace("-", " - ") for name in names)}
            for words in (list(map(normal_form, name.split())) for name in spellings):
                for place, word in enumerate(words):
                    roles[word].add(kind if len(words) == 1 else kind + "later" * bool(place) + "part")
                pairs |= dict.fromkeys(pairwise(words), kind)
        firsts, seconds = (hash_strings(pair[place] for pair in pairs) for place in (0, 1))
        return (
            KeyMap(hash_strings(roles), hash_strings(" ".join(sorted(some)) for some in roles.values())),
            KeyMap(combine(firsts, seconds), hash_strings(pairs.values())),
        )

    @cached_property
    def _first_words(self) -> set[str]:
        return {normal_form(name.split()[0]) for names in self.names.values() for name in names}

    def _name_start(self, word: str) -> int:
        """In capitals, as in EKAPA, only the lists show where the prefixes end."""
        if len(word) < 5 or not word.isupper() or word.lower() in self._first_words:
            return name_start(word)
        cuts = (cut for cut in range(1, len(word) - 3) if word[cut - 1] in "AEIOU")
        return next((cut for cut in cuts if word[cut:].lower() in self._first_words), name_start(word))

    def word_atoms(self, words: list[str]) -> Atoms:
        cuts = list(map(self._name_start, words))
        prefixes = [word[:cut].lower() for word, cut in zip(words, cuts, strict=True)]
        names = [word[cut:] for word, cut in zip(words, cuts, strict=True)]
        whole, bare = Forms.of(words, 2, 1), Forms.of(names, 5, 5)
        shapes = hash_strings(map(shape, names)) + (np.array(cuts) > 0)
        is_foreign_name = np.array([not name.islower() and is_foreign(name.lower()) for name in names], np.uint32)
        is_common = (self.common_words.rows(whole.keys) > 0) + 2 * (self.common_words.rows(bare.keys) > 0)
        goes_on = [
            (word[0].isupper() and not cut) or word in _LINKS + _PARTICLES
            for word, cut in zip(words, cuts, strict=True)
        ]
        return {
            **{"form": whole.keys, "bare": bare.keys, "opening": whole.prefixes[:, 1], "shape": shapes},
            **series("prefix", bare.prefixes),
            **series("suffix", bare.suffixes),
            "prefix": hash_strings(prefixes),
            "prefix_end": hash_strings(prefix.rstrip("-")[-2:] + "." for prefix in prefixes),
            "look": combine(shapes, is_foreign_name, is_common.astype(np.uint32)),
            "goes_on": np.array(goes_on),
            "is_link": np.array([word in _LINKS for word in words]),
            "listed": self._listed[0][bare.keys] * np.array([not name.islower() for name in names]),
        }

    def choose(self, chances: Floats, atoms: Atoms) -> Tagging:
        """The likeliest kind of entity comes first. Names that touch, with no prefix between, are one of one kind."""
        kinds = np.array([label.tag[2:] for label in self.labels])
        by_kind = chances.dot((kinds[:, None] == kinds).astype(np.float32))
        is_name = kinds[by_kind.argmax(axis=1)] != ""
        # A hyphen or "of" can only stand inside a name.
        is_loose = (atoms["is_link"] > 0) & ~(np.roll(is_name, 1) & np.roll(is_name, -1))
        by_kind[is_loose] *= kinds == ""
        is_name &= ~is_loose
        goes_on = is_name & np.roll(is_name, 1) & (atoms["goes_on"] > 0) & (atoms["place"] == 1)
        pooled = np.add.reduceat(by_kind, np.flatnonzero(~goes_on))[(~goes_on).cumsum() - 1]
        is_later = np.array([label.tag[0] in "IL" for label in self.labels])
        best = (pooled + np.float32(1e-3) * (chances + np.outer(goes_on, is_later))).argmax(axis=1)
        return Tagging(best, by_kind[np.arange(len(best)), best])

    def atoms(
        self, cache: WordCache, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None
    ) -> Atoms:
        atoms = cache(words)
        bare: Keys = atoms["bare"]
        (before,), (after,) = window(bare, lengths, [-1]), window(atoms["form"], lengths, [1])
        pairs = self._listed[1]
        # A run of words with capitals and no prefixes is mostly one name, and its last word tells its kind.
        is_last = window(atoms["goes_on"], lengths, [1], edge=0)[0] == 0
        last = np.flatnonzero(is_last)[is_last.cumsum() - is_last]
        return atoms | {
            "run": 1 + np.minimum(last - np.arange(len(last)), 3),
            "last_listed": atoms["listed"][last],
            "last_bare": bare[last],
            "place": 1 + (positions(lengths) == 0),
            "joins_before": pairs[combine(before, atoms["form"])],
            "joins_after": pairs[combine(bare, after)],
        }
