"""A log-linear choice among candidates that differ from item to item."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths, starts
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.network import Network, Settings


class Ranker(Network):
    """A sequence is the candidates for one choice. Each scores its offset plus the weights of its features."""

    def __init__(self, settings: Settings, templates: Sequence[str]) -> None:
        super().__init__("ranker", _forward, settings, templates)
        #: So many of the first features are never dropped.
        self.spared = 0

    def _backprop(self, batch: Exercises) -> tuple[float, Floats]:
        scores, backprop = self.begin_update((batch.features, batch.lengths))
        scores = scores if batch.offsets is None else scores + batch.offsets
        loss, d_scores = softmax_loss(scores, batch.lengths, batch.gold, batch.weights)
        backprop(d_scores)
        return loss, d_scores


def softmax_loss(scores: Floats, counts: Lengths, is_right: NDArray, weights: Floats) -> tuple[float, Floats]:
    """The negative log probability of each choice's right candidates, and its gradient."""
    chances = group_softmax(scores, counts)
    right = np.maximum(chances, np.float32(1e-30)) * is_right
    totals = np.add.reduceat(right, starts(counts))
    return -float(np.log(totals).dot(weights)), (chances - right / totals.repeat(counts)) * weights.repeat(counts)


def _forward(ranker: Ranker, choices: tuple[Keys, Lengths], is_train: bool) -> tuple[Floats, Callable]:
    (features, counts), drop = choices, ranker.attrs["dropout_rate"] if is_train else 0
    spared, others = np.hsplit(features, [ranker.spared])
    # The candidates of a choice lose the same features, or the noise would swamp their differences.
    kept = (ranker.rng.random((len(counts), others.shape[1]), np.float32) >= drop).repeat(counts, axis=0)
    parts = [(spared, 1.0), (others * kept, 1 / (1 - drop))]
    sums = [(ranker.table(keys, is_train), scale) for keys, scale in parts if keys.size]

    def backprop(d_scores: Floats) -> None:
        for (_, backprop_sums), scale in sums:
            backprop_sums(d_scores[:, None] * scale)

    return np.sum([scores[:, 0] * scale for (scores, _), scale in sums], axis=0), backprop


def group_softmax(scores: Floats, counts: Lengths) -> Floats:
    """Probabilities that sum to 1 within each run of `counts` scores."""
    if not len(counts):
        return scores
    firsts = starts(counts)
    masses = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(counts))
    masses /= np.add.reduceat(masses, firsts).repeat(counts)
    return masses


def group_argmax(scores: NDArray, counts: Lengths) -> Lengths:
    """The place of the first highest score in each run, counted from the start of the array."""
    firsts = starts(counts)
    highest = np.flatnonzero(scores == np.maximum.reduceat(scores, firsts).repeat(counts))
    return highest[highest.searchsorted(firsts)]
