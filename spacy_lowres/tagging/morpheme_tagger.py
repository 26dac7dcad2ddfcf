"""A tagger that also reads each word's morphemes and their labels, where a segmenter has given them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.keys import in_slot
from spacy_lowres.features.sequences import Lengths, positions
from spacy_lowres.features.templates import Atoms, lines_of
from spacy_lowres.features.words import string_atoms
from spacy_lowres.learn.learner import Course, Resources
from spacy_lowres.learn.network import Settings
from spacy_lowres.tagging.chain_tagger import ChainTagger
from spacy_lowres.tagging.tagger import Morphemes, TaggedSentence

# The word's form is given again and again, or its morphemes would drown it out.
_WITH_MORPHEMES = """
    form if is_segmented; form if is_segmented; form if is_segmented; form if is_segmented
    first; last; stem; prefixes; suffixes; two_morphemes; labelled_first; count if first
    first_label; two_labels; outer_labels; kinds; first_kind; two_kinds; stem_kind; last_kind
    first[-1] if first; first_label[-1] if first; stem_kind[-1] if first; first first_label[-1] if first
    first[+1] if first; first_label[+1] if first; stem_kind[+1] if first; first first_label[+1] if first
    capital count if first; capital count if first; capital kinds if first
"""
_NUMBER = re.compile(r"\d+[a-z]*")
#: One sentence in so many is also learned without its morphemes, so that the tagger works with the segmenter off.
_BARE_EVERY = 8
# A tagset with noun classes is large, and morphemes make features many.
_SETTINGS = {"hidden": 48, "epochs": 8, "learn_rate": 0.05, "min_count": 3, "precision": 0.06, "prune": 0.08}


@dataclass(kw_only=True)
class MorphemeTagger(ChainTagger):
    """Without morphemes it is a ChainTagger. With them, settings left at their defaults give way to ones that suit."""

    registered_as = "spacy_lowres.MorphemeTagger.v1"

    def study(self, lessons: Sequence[TaggedSentence], resources: Resources) -> Course:
        if any(lesson.morphemes for lesson in lessons):
            self.crf.add_templates(lines_of(_WITH_MORPHEMES) if self.templates is None else [])
        if any("is_segmented" in line for line in self.crf.templates.lines):
            suited = {name: new for name, new in _SETTINGS.items() if getattr(self, name) == getattr(Settings, name)}
            self.crf.settings = self.but(**suited)
            if self.crf.settings.hidden and not self.crf.is_trained:
                self.crf.members = 2
        return super().study(lessons, resources)

    def versions(self, number: int, lesson: TaggedSentence) -> Iterator[TaggedSentence]:
        yield lesson
        if lesson.morphemes and number % _BARE_EVERY == 0:
            yield lesson._replace(morphemes=None)

    def atoms(
        self, cache: WordCache, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None
    ) -> Atoms:
        if morphemes is None:
            absent = np.zeros(len(words), np.uint32)
            return cache(words) | dict.fromkeys([*_facts((), ()), "is_segmented", "capital"], absent)
        # A word in capitals that has several morphemes belongs to a heading: it is no abbreviation.
        pairs = zip(words, morphemes, strict=True)
        atoms = cache([word.lower() if word.isupper() and len(parts) > 1 else word for word, (parts, _, _) in pairs])
        # A capital on a word without a prefix marks a name, though not at the start of a sentence.
        capital = in_slot(atoms["shape"], 1) + (positions(lengths) == 0)
        return atoms | self._morphemes(morphemes) | {"is_segmented": np.ones_like(capital), "capital": capital}

    @cached_property
    def _morphemes(self) -> WordCache:
        return WordCache(_morpheme_atoms)


def _morpheme_atoms(analyses: list[Morphemes]) -> Atoms:
    facts = [_facts(parts, labels) for parts, labels, _ in analyses]
    return string_atoms(list(facts[0]), [list(some.values()) for some in facts])


def _facts(morphemes: Sequence[str], labelled: Sequence[str]) -> dict[str, str]:
    """A label's kind is the label without its noun class. The stem is taken to be the longest morpheme."""
    parts, labels = " ".join(morphemes).lower().split(" "), labelled or [""]
    kinds = _NUMBER.sub("", " ".join(labels)).split(" ")
    stem = parts.index(max(reversed(parts), key=len))
    return {
        "first": parts[0],
        "last": parts[-1],
        "stem": parts[stem],
        "prefixes": " ".join(parts[:stem]),
        "suffixes": " ".join(parts[stem + 1 :]),
        "two_morphemes": " ".join(parts[:2]),
        "labelled_first": parts[0] + labels[0],
        "count": str(min(len(parts), 3)),
        "first_label": labels[0],
        "two_labels": " ".join(labels[:2]),
        "outer_labels": labels[0] + kinds[-1],
        "kinds": " ".join(kinds),
        "first_kind": kinds[0],
        "two_kinds": " ".join(kinds[:2]),
        "stem_kind": kinds[stem] if stem < len(kinds) else "",
        "last_kind": kinds[-1],
    }
