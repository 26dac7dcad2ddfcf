"""A tagger that also reads each word's morphemes and their labels, where a segmenter has given them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from spacy_lowres.features.cache import RowCache
from spacy_lowres.features.keys import Keys, by_column, combine, hash_strings
from spacy_lowres.features.sequences import Lengths, positions, window
from spacy_lowres.learn.learner import Resources
from spacy_lowres.learn.sizing import sized_for
from spacy_lowres.tagging.chain_tagger import SHAPE, WORD, ChainTagger
from spacy_lowres.tagging.tagger import Morphemes, TaggedSentence

_NUMBER = re.compile(r"\d+[a-z]*")
# The first columns of `_morpheme_keys`. Neighbours see three of them.
_FIRST_LABEL, _FIRST, _STEM_LABEL, _COUNT, _KINDS = range(5)
_FIRST_COLUMN = 1000
#: One sentence in so many is also learned without its morphemes, so that the tagger works with the segmenter off.
_BARE_EVERY = 8
#: The word itself is given so many times more, or its morphemes would drown it out.
_WORD_REPEATS = 4
# A tagset with noun classes is large, and morphemes make features many.
_SETTINGS: dict[str, Any] = {
    "hidden": 48,
    "epochs": 8,
    "learn_rate": 0.05,
    "min_count": 3,
    "precision": 0.06,
    "prune": 0.08,
}


@dataclass(kw_only=True)
class MorphemeTagger(ChainTagger):
    """`spacy_lowres.MorphemeTagger.v1`. Without morphemes it is a ChainTagger.

    With them, the settings that were left at their defaults give way to ones that suit morphemes.
    """

    def fit(self, lessons: Sequence[TaggedSentence], resources: Resources) -> None:
        if not any(lesson.morphemes for lesson in lessons):
            return super().fit(lessons, resources)
        suited = {name: value for name, value in _SETTINGS.items() if getattr(self, name) == getattr(ChainTagger, name)}
        trainer = sized_for(replace(self, **suited), sum(len(lesson.words) for lesson in lessons))
        if self.crf is not None:
            trainer.load_state(self.to_state())
        bare = [lesson._replace(morphemes=None) for lesson in lessons[::_BARE_EVERY]]
        twin = replace(trainer, seed=trainer.seed + 1)
        ChainTagger.fit(trainer, [*lessons, *bare], resources)
        # Two models from different starts make fewer mistakes together than one twice as wide.
        if self.crf is None and trainer.hidden:
            ChainTagger.fit(twin, [*lessons, *bare], resources)
            assert trainer.crf is not None and twin.crf is not None
            trainer.crf = trainer.crf.averaged_with(twin.crf)
        return self.load_state(trainer.to_state())

    @cached_property
    def _cached_morpheme_keys(self) -> RowCache:
        return RowCache(_morpheme_keys)

    def as_read(self, words: Sequence[str], morphemes: Sequence[Morphemes] | None) -> Sequence[str]:
        """A word in capitals that has several morphemes belongs to a heading: it is no abbreviation."""
        if morphemes is None:
            return words
        return [
            word.lower() if word.isupper() and len(parts) > 1 else word
            for word, (parts, _) in zip(words, morphemes, strict=True)
        ]

    def context_features(self, own: Keys, lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Keys:
        plain = super().context_features(own, lengths, None)
        if morphemes is None:
            return plain
        word = self.own_features(own[:, : SHAPE + 1])
        keys = self._cached_morpheme_keys([f"{' '.join(parts)}\n{' '.join(labels)}" for parts, labels in morphemes])
        before, after = window(keys[:, : _STEM_LABEL + 1], lengths, [-1, 1])
        pairs = combine(keys[:, [_FIRST]], np.column_stack([before[:, _FIRST_LABEL], after[:, _FIRST_LABEL]]))
        # A capital on a word without a prefix marks a name, though not at the start of a sentence.
        capital = word[:, [SHAPE]] + (positions(lengths) == 0)[:, None]
        added = np.hstack([keys, before, after, pairs, combine(capital, keys[:, [_COUNT, _COUNT, _KINDS]])])
        added *= keys[:, [_FIRST]] != 0
        return np.hstack([plain, word[:, [WORD] * _WORD_REPEATS], by_column(added, _FIRST_COLUMN)])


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
        str(min(len(parts), 3)),
        joined_kinds,
        kinds[0],
        kinds[-1],
        " ".join(labels[:2]),
        " ".join(kinds[:2]),
        labels[0] + kinds[-1],
        parts[0] + labels[0],
        " ".join(parts[:2]),
        " ".join(parts[:stem]),
        parts[stem],
        parts[-1],
        " ".join(parts[stem + 1 :]),
    )
