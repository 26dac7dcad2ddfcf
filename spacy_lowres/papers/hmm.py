"""Hidden Markov models of order two or less: smoothed transitions, and Viterbi decoding.

`transitions[a, b, c]` is the log probability of label c after a and b. The last label is the edge of a sequence.
"""

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.errors import LowresError
from spacy_lowres.features.sequences import Floats, Lengths, positions, split, window
from spacy_lowres.learn.chain import exponentiate

# The table grows with the cube of this.
MOST_LABELS = 250


def fit_transitions(labels: Lengths, lengths: Lengths, weights: Floats, n_labels: int, order: int) -> Floats:
    """Mixes the estimates of each order by deleted interpolation (Brants 2000). A label of -1 is unknown."""
    if n_labels > MOST_LABELS:
        raise LowresError(f"An HMM takes {MOST_LABELS} tags at most, and the training data has {n_labels:,}.")
    size = n_labels + 1
    closed = np.insert(labels, lengths.cumsum(), n_labels)
    triples = window(closed, lengths + 1, [-2, -1, 0], edge=n_labels)
    is_known = (triples >= 0).all(axis=0)
    counts = np.zeros((size, size, size))
    np.add.at(counts, tuple(triples[:, is_known]), weights.repeat(lengths + 1)[is_known])
    tables = [counts.sum(axis=(0, 1), keepdims=True) + 1, counts.sum(axis=0, keepdims=True), counts][: order + 1]
    totals = [table.sum(axis=2, keepdims=True) for table in tables]
    deleted = [(table - 1) / np.maximum(total - 1, 1) for table, total in zip(tables, totals, strict=True)]
    winners = np.argmax(np.broadcast_arrays(counts, *deleted)[1:], axis=0)
    shares = np.bincount(winners.ravel(), counts.ravel(), len(tables)) + 1
    mixed = np.zeros_like(counts)
    for share, table, total in zip(shares, tables, totals, strict=True):
        mixed += share * table / np.maximum(total, 1e-9)
    return np.log(mixed / mixed.sum(axis=2, keepdims=True)).astype(np.float32)


def viterbi(emissions: Floats, lengths: Lengths, transitions: Floats) -> Lengths:
    """The best labels of each sequence. An emission is a log probability, and -inf rules the label out."""
    paths = [_best_path(scores, transitions) for scores in split(emissions, lengths)]  # type: ignore[arg-type]
    return np.array([label for path in paths for label in path], np.int64)


def _best_path(emissions: Floats, transitions: Floats) -> list[int]:
    edge = np.array([len(transitions) - 1])
    choices: list[NDArray] = [edge, edge, *(np.flatnonzero(row > -np.inf) for row in emissions)]
    best, pointers = np.zeros((1, 1)), []
    for emitted, far, near, here in zip(emissions, choices, choices[1:], choices[2:], strict=False):
        scores = best[:, :, None] + transitions[far[:, None, None], near[:, None], here]
        pointers.append(scores.argmax(axis=0))
        best = scores.max(axis=0) + emitted[here]
    best += transitions[choices[-2][:, None], choices[-1], edge]
    before, last = np.unravel_index(best.argmax(), best.shape)
    path = []
    for labels, pointer in zip(choices[:1:-1], reversed(pointers), strict=True):
        path.append(labels[last])
        before, last = pointer[before, last], before
    return path[::-1]


def local_confidences(path: Lengths, emissions: Floats, lengths: Lengths, transitions: Floats) -> Floats:
    """The probability of each label on a path, given the rest of the path."""
    far, near, following, beyond = window(path, lengths, [-2, -1, 1, 2], edge=len(transitions) - 1)
    goes_on = positions(lengths) < (lengths - 1).repeat(lengths)
    scores = emissions + transitions[far, near, :-1] + transitions[near, :-1, following]
    chances = exponentiate(scores + transitions[:-1, following, beyond].T * goes_on[:, None])
    return chances[np.arange(len(path)), path] / chances.sum(axis=1)
