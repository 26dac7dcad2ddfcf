"""A maximum-entropy classifier over named features, which may also see its own last decisions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.features.keys import Keys, combine, hash_strings, in_slot
from spacy_lowres.features.sequences import Floats, Lengths, flatten, positions, starts, window
from spacy_lowres.learn.chain import exponentiate
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course
from spacy_lowres.learn.saved import Saved, saved_as

#: Each item's features, however many it has.
Bags = Sequence[Sequence[str]]


@dataclass
class Maxent(Saved):
    saved = saved_as("crf", "has_history")

    crf: Crf
    #: Whether the two labels before an item are among its features.
    has_history: bool

    def exercises(self, bags: Bags, lengths: Lengths, gold: Lengths, weights: Floats, lessons: Lengths) -> Course:
        """`weights` and `lessons` have a value for each sequence. A gold label of -1 is unknown."""
        features = _keys(bags)
        if self.has_history:
            features = np.hstack([features, _history(*window(gold, lengths, [-2, -1], edge=-1))])
        self.crf.set_labels(max(len(self.crf.bias), gold.max(initial=0) + 1))
        return {self.crf: Exercises(features, gold, lengths, weights, lessons).apart().take(np.flatnonzero(gold >= 0))}

    def predict(self, bags: Bags, lengths: Lengths) -> tuple[Lengths, Floats]:
        """Each item's label and its probability, decided from left to right."""
        scores = self.crf.score_sums(self.crf.table.rounded.sum(_keys(bags)))
        if self.has_history:
            firsts = starts(lengths)
            far, near = np.full((2, len(lengths)), -1)
            for step in range(lengths.max(initial=0)):
                going = np.flatnonzero(lengths > step)
                items = firsts[going] + step
                scores[items] += self.crf.table.rounded.sum(_history(far[going], near[going]))
                far[going], near[going] = near[going], scores[items].argmax(axis=1)
        return scores.argmax(axis=1), 1 / exponentiate(scores).sum(axis=1)


def _keys(bags: Bags) -> Keys:
    names, sizes = flatten(bags)
    keys = np.zeros((len(bags), sizes.max(initial=1)), np.uint32)
    keys[np.arange(len(bags)).repeat(sizes), positions(sizes)] = hash_strings(names)
    return keys


def _history(far: Lengths, near: Lengths) -> Keys:
    far_keys, near_keys = (np.stack([far, near]) + 2).astype(np.uint32)
    return in_slot(np.column_stack([near_keys, combine(far_keys, near_keys)]), [0, 1])
