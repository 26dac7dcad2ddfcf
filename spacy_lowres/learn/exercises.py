"""What a network learns from: the features and gold of items, in sequences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths, ranges, starts
from spacy_lowres.learn.table import padded


@dataclass
class Exercises:
    #: `features[item, feature]`
    features: Keys
    #: For each item. A CRF takes its label, or -1 where that is unknown, or else a row of the labels that it may
    #: have. A ranker takes whether it is right.
    gold: NDArray
    #: For each sequence: its length, its weight, and the number of the lesson that it comes from.
    lengths: Lengths
    weights: Floats
    lessons: Lengths
    #: Added to each item's scores.
    offsets: Floats | None = None

    @classmethod
    def join(cls, parts: Sequence["Exercises"]) -> "Exercises":
        """Later parts may have more features and labels than earlier ones."""
        columns = zip(*((p.features, p.gold, p.lengths, p.weights, p.lessons, p.offsets) for p in parts), strict=True)
        return cls(*(None if arrays[0] is None else _joined(arrays) for arrays in columns))  # type: ignore[arg-type]

    @cached_property
    def _starts(self) -> Lengths:
        return starts(self.lengths)

    @cached_property
    def _by_lesson(self) -> tuple[Lengths, Lengths]:
        order = self.lessons.argsort(kind="stable")
        return order, self.lessons[order]

    def take(self, sequences: Lengths) -> "Exercises":
        lengths = self.lengths[sequences]
        items = ranges(self._starts[sequences], lengths)
        offsets = None if self.offsets is None else self.offsets[items]
        return Exercises(
            self.features[items], self.gold[items], lengths, self.weights[sequences], self.lessons[sequences], offsets
        )

    def of_lesson(self, number: int) -> "Exercises":
        order, lessons = self._by_lesson
        return self.take(order[slice(*lessons.searchsorted([number, number + 1]))])

    def apart(self) -> "Exercises":
        """With each item a sequence of its own."""
        weights, lessons = self.weights.repeat(self.lengths), self.lessons.repeat(self.lengths)
        return Exercises(self.features, self.gold, np.ones_like(lessons), weights, lessons, self.offsets)

    def batches(self, size: int, rng: np.random.Generator | None = None) -> Iterator["Exercises"]:
        """About `size` items at a time: in order, or else at random with sequences of roughly one length together."""
        order = np.flatnonzero(self.lengths)
        if rng:
            order = order[np.argsort(self.lengths[order] * rng.uniform(0.5, 1.5, len(order)))]
        parts = np.split(order, 1 + np.flatnonzero(np.diff(starts(self.lengths[order]) // size)))
        for number in rng.permutation(len(parts)) if rng else range(len(parts)):
            if len(parts[number]):
                yield self.take(parts[number])


def possible_labels(gold: NDArray, count: int) -> NDArray:
    """A CRF's gold in either form, as a row for each item."""
    return (
        padded(gold, (len(gold), count))
        if gold.ndim == 2
        else (gold[:, None] == np.arange(count)) | (gold[:, None] < 0)
    )


def _joined(arrays: Sequence[NDArray]) -> NDArray:
    # Only gold has rows in some parts and not in others, and any other array is just padded.
    widths = [array.shape[1] for array in arrays if array.ndim == 2]
    return np.concatenate([possible_labels(array, max(widths)) for array in arrays] if widths else arrays)
