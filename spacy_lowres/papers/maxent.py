"""A maximum-entropy classifier over named features, which may also see its own last decisions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.features.keys import Keys, by_column, combine, hash_strings
from spacy_lowres.features.sequences import Floats, Lengths, flatten, positions, starts, window
from spacy_lowres.learn.chain import exponentiate
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.learner import State

#: Each item's features, however many it has.
Bags = Sequence[Sequence[str]]


@dataclass
class Maxent:
    crf: Crf
    #: Whether the two labels before an item are among its features.
    has_history: bool

    @classmethod
    def fit(
        cls, bags: Bags, lengths: Lengths, gold: Lengths, weights: Floats, settings: CrfSettings, *, has_history: bool
    ) -> "Maxent":
        """`weights` has a value for each sequence. A gold label of -1 is unknown."""
        features, known = _keys(bags), gold >= 0
        if has_history:
            features = np.hstack([features, _history(*window(gold, lengths, [-2, -1], edge=-1))])
        alone, weights = np.ones(known.sum(), np.int64), weights.repeat(lengths)[known]
        return cls(Crf.fit(features[known], alone, gold[known], gold.max() + 1, settings, weights=weights), has_history)

    def predict(self, bags: Bags, lengths: Lengths) -> tuple[Lengths, Floats]:
        """Each item's label and its probability, decided from left to right."""
        scores = self.crf.scores(_keys(bags))
        if self.has_history:
            firsts = starts(lengths)
            far, near = np.full((2, len(lengths)), -1)
            for step in range(lengths.max(initial=0)):
                going = np.flatnonzero(lengths > step)
                items = firsts[going] + step
                scores[items] += self.crf.table.sum(_history(far[going], near[going]))
                far[going], near[going] = near[going], scores[items].argmax(axis=1)
        return scores.argmax(axis=1), 1 / exponentiate(scores).sum(axis=1)

    def to_state(self) -> State:
        return {"crf": self.crf.to_state(), "has_history": self.has_history}

    @classmethod
    def from_state(cls, state: State) -> "Maxent":
        return cls(Crf.from_state(state["crf"]), state["has_history"])


def _keys(bags: Bags) -> Keys:
    names, sizes = flatten(bags)
    keys = np.zeros((len(bags), sizes.max(initial=1)), np.uint32)
    keys[np.arange(len(bags)).repeat(sizes), positions(sizes)] = hash_strings(names)
    return keys


def _history(far: Lengths, near: Lengths) -> Keys:
    far_keys, near_keys = (np.stack([far, near]) + 2).astype(np.uint32)
    return by_column(np.column_stack([near_keys, combine(far_keys, near_keys)]))
