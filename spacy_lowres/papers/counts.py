"""How often each feature was seen with each label."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats
from spacy_lowres.learn.saved import Saved, saved_as


@dataclass
class Counts(Saved):
    """A sparse table. Features and labels are 32-bit numbers, and their arrays broadcast against each other."""

    saved = saved_as("pairs", "totals")

    pairs: NDArray[np.uint64]
    totals: Floats

    @classmethod
    def fit(cls, features: Keys, labels: NDArray[np.integer], weights: Floats) -> "Counts":
        pairs, weights = np.broadcast_arrays(_paired(features, labels), weights)
        distinct, places = np.unique(np.append(pairs, np.uint64(0)), return_inverse=True)
        return cls(distinct, np.bincount(places, np.append(weights, np.float32(0))).astype(np.float32))

    def __call__(self, features: Keys, labels: NDArray[np.integer]) -> Floats:
        pairs = _paired(features, labels)
        places = self.pairs.searchsorted(pairs, "right") - 1
        return self.totals[places] * (self.pairs[places] == pairs)


def _paired(features: Keys, labels: NDArray[np.integer]) -> NDArray[np.uint64]:
    return features.astype(np.uint64) << np.uint64(32) | labels.astype(np.uint64)


def gain_ratios(features: Keys, labels: NDArray[np.integer]) -> NDArray[np.float64]:
    """What each column tells of the label, as a share of the column's own entropy."""
    label_entropy = _entropy(labels)
    ratios = []
    for column in features.T:
        own = _entropy(column)
        ratios.append(max(0, own + label_entropy - _entropy(_paired(column, labels))) / own if own else 0)
    return np.array(ratios, np.float64)


def _entropy(values: NDArray[np.integer]) -> float:
    shares = np.unique(values, return_counts=True)[1] / len(values)
    return float(-shares.dot(np.log2(shares)))
