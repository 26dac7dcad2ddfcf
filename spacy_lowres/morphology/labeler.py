"""Labels canonical morphemes: a chain CRF within each word, which reads the sentence for concord."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, repeat

import numpy as np

from spacy_lowres.features.cache import Parts, WordCache
from spacy_lowres.features.keys import hash_strings, prefix_keys, suffix_keys
from spacy_lowres.features.sequences import (
    Floats,
    Lengths,
    flatten,
    nonzero_before,
    pick,
    positions,
    sizes_of,
    split,
    starts,
    window,
)
from spacy_lowres.features.templates import EDGE, Items
from spacy_lowres.features.words import capped, series, string_atoms
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.saved import Saved, saved_as
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.roles import Roles
from spacy_lowres.morphology.segmenter import Strings

#: Rarer labels are mostly slips, and every label costs time.
_MOST_LABELS = 220
#: `before` and `after` are morphemes of the same word, while an offset counts words. A morpheme with its word, and
#: with its stem, is given again so that a word seen once is still remembered.
TEMPLATES = """
    morpheme; morpheme before; morpheme after; morpheme place; morpheme prefixes; morpheme suffixes
    morpheme word; morpheme word; morpheme word; morpheme stem; morpheme stem; morpheme stem_prefix2
    morpheme stem_suffix1; place prefixes; place suffixes; place case; place before; place after; place prefix2
    place suffix1; place suffix3; morpheme before after; morpheme after after2; morpheme prefixes suffixes
    morpheme after stem_suffix1; place length case; place before2 before; place stem_suffix2 suffixes
    agreement order if agrees; agreement head_distance if agrees
    agreement as_noun_before if agrees; agreement as_noun_after if agrees
    agrees as_concord_before if agrees; agrees as_concord_after if agrees
    placed word[-1] if looks_out; placed prefixes[-1] if looks_out; placed stem[-1] if looks_out
    placed word[+1] if looks_out; placed opening[+1] if looks_out; placed class[+1] if looks_out
    placed prefixes[-2] if looks_out; placed class[-1] opening[-1] if looks_out
    placed last_noun if looks_out; placed head if looks_out
"""
_OF_THE_WORD = ("word", "prefixes", "stem", "opening", "suffixes", "case")
_NOUNS_BACK = 8
#: A word, and its canonical morphemes in lower case.
Split = tuple[str, Strings]


@dataclass
class Labeler(Saved):
    saved = saved_as("crf", "roles", "labels")

    crf: Crf
    roles: Roles = field(default_factory=Roles)
    labels: list[str] = field(default_factory=list)

    def exercises(
        self, words: Sequence[Split], lengths: Lengths, gold: Sequence[Strings], weights: Floats
    ) -> Exercises:
        """From sentences with these lengths and weights. A word's labels are () where they are unknown."""
        common = Counter(label for labels in gold for label in labels).most_common(_MOST_LABELS)
        self.labels = list(dict.fromkeys([*self.labels, *dict(common)]))
        self.crf.set_labels(len(self.labels))
        numbers = {label: number for number, label in enumerate(self.labels)}
        morphemes = WordCache(lambda some: {"morphemes": self._describe(some)})(words)["morphemes"]
        is_used = np.array([bool(labels) and all(map(numbers.__contains__, labels)) for labels in gold])
        lessons = np.arange(len(lengths)).repeat(lengths)[is_used]
        return Exercises(
            self.crf.features(_in_sentences(morphemes, lengths))[is_used.repeat(morphemes.sizes)],
            np.array([numbers[label] for labels in compress(gold, is_used) for label in labels], np.int64),
            morphemes.sizes[is_used],
            weights[lessons],
            lessons,
        )

    def predict(self, morphemes: Parts, lengths: Lengths) -> list[Strings]:
        """The labels of described words, in sentences with these lengths."""
        if not self.crf.is_trained:
            return [()] * len(morphemes.sizes)
        best = self.crf.marginals(self.crf.scores(_in_sentences(morphemes, lengths)), morphemes.sizes).argmax(axis=1)
        return split(tuple(pick(self.labels, best)), morphemes.sizes)

    def describe(self, words: Sequence[Split]) -> Parts:
        """What depends on a word alone, for each of its morphemes."""
        sizes, atoms = self._describe(words)
        return Parts(sizes, self.crf.summed(atoms))

    def _describe(self, words: Sequence[Split]) -> Parts:
        morphemes = [parts for _, parts in words]
        flat, sizes = flatten(morphemes)
        stems = list(map(self.roles.stem_place, morphemes))
        of_words = string_atoms(
            _OF_THE_WORD, [_word_facts(*word, stem) for word, stem in zip(words, stems, strict=True)]
        )
        of_words["class"] = np.fromiter(map(self.roles.usual_class, morphemes, stems), np.uint32)
        atoms = {name: keys.repeat(sizes) for name, keys in of_words.items()}
        atoms |= series("prefix", prefix_keys(flat, 2)) | series("suffix", suffix_keys(flat, 3))
        stem_rows = (starts(sizes) + stems).repeat(sizes)
        atoms |= {f"stem_{name}": atoms[name][stem_rows] for name in ("prefix2", "suffix1", "suffix2")}
        near = window(hash_strings(flat), sizes, range(-2, 3), EDGE)
        atoms |= zip(("before2", "before", "morpheme", "after", "after2"), near, strict=True)
        atoms["place"] = capped(np.maximum(np.arange(len(flat)) - stem_rows + 5, 1), 8)
        atoms["length"] = capped(sizes_of(flat), 7)
        atoms["agrees"] = np.fromiter(map(self.roles.concords.get, flat, repeat(0)), np.uint32)
        return Parts(sizes, atoms)


def _word_facts(word: str, parts: Strings, stem: int) -> Strings:
    """In the order of `_OF_THE_WORD`."""
    prefixes, suffixes = " ".join(parts[:stem]) or parts[0], " ".join(parts[stem + 1 :]) or "-"
    return fold(word), prefixes, parts[stem], parts[0], suffixes, _case(word, parts[stem]) + "1" * (len(parts) == 1)


def _case(word: str, stem: str) -> str:
    if stem.isalpha():
        if word.islower():
            return "-" if "-" in word else "a"
        return "A" if stem.upper() in word else "Aa" if stem.capitalize() in word else "aA"
    return "0" if stem[:1].isdigit() else "a." if stem.islower() else "."


def _in_sentences(morphemes: Parts, lengths: Lengths) -> Items:
    """Noun classes are bits, so `&` leaves the classes in which a morpheme could agree with something.

    Its head is the nearest noun before it that it could agree with. Concords and first morphemes look outward.
    """
    sizes, atoms = morphemes
    firsts, owners = starts(sizes), np.arange(len(sizes)).repeat(sizes)
    words = {name: atoms[name][firsts] for name in (*_OF_THE_WORD, "class", "agrees")}
    agrees, order = atoms["agrees"], capped(positions(sizes), 2)
    nouns = nonzero_before(words["class"], lengths, _NOUNS_BACK)[owners]
    candidates = nouns & agrees[:, None]
    distance = (candidates != 0).argmax(axis=1)
    head = candidates[np.arange(len(owners)), distance]
    own = {"order": order, "placed": atoms["morpheme"] + order, "looks_out": (agrees != 0) | (order == 0)}
    own |= {"head": head, "agreement": head + 1, "head_distance": capped(distance, 3), "last_noun": nouns[:, 0]}
    own["as_noun_before"], own["as_noun_after"] = window(words["class"], lengths, [-1, 1], EDGE, owners) & agrees
    own["as_concord_before"], own["as_concord_after"] = window(words["agrees"], lengths, [-1, 1], EDGE, owners) & agrees
    return Items(words, lengths, owners, atoms | own)
