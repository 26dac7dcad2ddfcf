"""A tagger that also reads each word's morphemes and their labels, where a segmenter has given them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_lowres.learn.cache import RowCache
from spacy_lowres.learn.hashing import Keys, by_column, combine, hash_strings
from spacy_lowres.learn.learner import Resources
from spacy_lowres.learn.sequences import Lengths, window
from spacy_lowres.tagging.chain_tagger import ChainTagger
from spacy_lowres.tagging.tagger import Morphemes, TaggedSentence

_NUMBER = re.compile(r"\d+[a-z]*")
# The columns of `_morpheme_keys` that neighbours see.
_FIRST_LABEL, _FIRST, _STEM_LABEL = range(3)
_FIRST_COLUMN = 1000
#: One sentence in so many is also learned without its morphemes, so that the tagger works with the segmenter off.
_BARE_EVERY = 4


@dataclass(kw_only=True)
class MorphemeTagger(ChainTagger):
    """`spacy_lowres.MorphemeTagger.v1`. Without morphemes it is a ChainTagger."""

    def fit(self, lessons: Sequence[TaggedSentence], resources: Resources) -> None:
        bare = [lesson._replace(morphemes=None) for lesson in lessons[::_BARE_EVERY] if lesson.morphemes]
        super().fit([*lessons, *bare], resources)

    @cached_property
    def _cached_morpheme_keys(self) -> RowCache:
        return RowCache(_morpheme_keys)

    def features(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Keys:
        if morphemes is None:
            return super().features(words, lengths, None)
        # A word in capitals that has several morphemes belongs to a heading: it is no abbreviation.
        words = [
            word.lower() if word.isupper() and len(parts) > 1 else word
            for word, (parts, _) in zip(words, morphemes, strict=True)
        ]
        own = self._cached_morpheme_keys([f"{' '.join(parts)}\n{' '.join(labels)}" for parts, labels in morphemes])
        before, after = window(own[:, : _STEM_LABEL + 1], lengths, [-1, 1])
        pairs = combine(own[:, [_FIRST]], np.column_stack([before[:, _FIRST_LABEL], after[:, _FIRST_LABEL]]))
        added = np.hstack([own, before, after, pairs]) * (own[:, [_FIRST]] != 0)
        return np.hstack([super().features(words, lengths, None), by_column(added, _FIRST_COLUMN)])


def _morpheme_keys(analyses: list[str]) -> Keys:
    return hash_strings(fact for analysis in analyses for fact in _facts(analysis)).reshape(len(analyses), -1)


def _facts(analysis: str) -> tuple[str, ...]:
    joined_parts, _, joined_labels = analysis.rpartition("\n")
    parts, labels = joined_parts.lower().split(" "), joined_labels.split(" ")
    joined_kinds = _NUMBER.sub("", joined_labels)
    kinds = joined_kinds.split(" ")
    stem = parts.index(max(reversed(parts), key=len))
    return (
        labels[0],
        parts[0],
        kinds[stem] if stem < len(kinds) else "",
        kinds[0],
        kinds[-1],
        " ".join(labels[:2]),
        " ".join(kinds[:2]),
        joined_kinds,
        labels[0] + kinds[-1],
        parts[0] + labels[0],
        " ".join(parts[:2]),
        " ".join(parts[:stem]),
        parts[stem],
        parts[-1],
        " ".join(parts[stem + 1 :]),
    )
