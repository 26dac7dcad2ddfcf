"""A log-linear choice among candidates that differ from item to item."""

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths, blocks, ranges, starts
from spacy_lowres.learn.progress import epochs
from spacy_lowres.learn.table import AdaGrad, Weights

# A small corpus gets small batches, or it would make too few steps to learn anything.
_BATCHES, _SMALLEST_BATCH, _LARGEST_BATCH = 60, 40, 1000


def group_softmax(scores: Floats, counts: Lengths) -> Floats:
    """Probabilities that sum to 1 within each run of `counts` scores."""
    if not len(counts):
        return scores
    firsts = starts(counts)
    masses = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(counts))
    masses /= np.add.reduceat(masses, firsts).repeat(counts)
    return masses


def group_argmax(scores: Floats, counts: Lengths) -> Lengths:
    """The place of the first highest score in each run, counted from the start of the array."""
    firsts = starts(counts)
    highest = np.flatnonzero(scores == np.maximum.reduceat(scores, firsts).repeat(counts))
    return highest[highest.searchsorted(firsts)]


def fit_ranker(
    table: Weights,
    features: Keys,
    offsets: Floats,
    counts: Lengths,
    is_gold: NDArray[np.bool_],
    weights: Floats,
    *,
    n_epochs: int,
    learn_rate: float,
    dropout: Floats,
    seed: int,
) -> None:
    """Train a table of width 1 in place. A candidate's score is its offset plus the weights of its features.

    `weights` has a value for each item, and `dropout` one for each column of the features.
    """
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(counts))
    candidates = ranges(starts(counts)[order], counts[order])
    candidate_weights = weights.repeat(counts)
    size = max(min(len(candidates) // _BATCHES, _LARGEST_BATCH), _SMALLEST_BATCH, counts.max(initial=0))
    batches = []
    for span, batch_counts in blocks(counts[order], size):
        chosen = candidates[span]
        rows, local = np.unique(table.index.rows(features[chosen]), return_inverse=True)
        batches.append((chosen, batch_counts, rows, local.reshape(len(chosen), -1).astype(np.int32)))
    optimizer = AdaGrad(table.values[:, 0], learn_rate)
    for epoch in epochs(n_epochs, "Learning to choose"):
        optimizer.slow_down(epoch, n_epochs)
        for number in rng.permutation(len(batches)):
            chosen, batch_counts, rows, local = batches[number]
            # The candidates of an item lose the same features, or the noise would swamp their differences.
            kept = (rng.random((len(batch_counts), len(dropout)), np.float32) >= dropout) / (1 - dropout)
            kept = kept.repeat(batch_counts, axis=0)
            scores = offsets[chosen] + np.einsum("ij,ij->i", optimizer.weights[rows].take(local), kept)
            d_scores = (group_softmax(scores, batch_counts) - is_gold[chosen]) * candidate_weights[chosen]
            gradient = np.bincount(local.ravel(), (kept * d_scores[:, None]).ravel(), len(rows))
            optimizer.update((gradient * (rows > 0)).astype(np.float32), rows)
