"""Label chains with hundreds of labels, in a number of array operations that does not grow with their length.

Each item keeps its few best labels, and hears from the few items on either side.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.learn.sequences import Floats, Lengths

SHORTLIST = 8
REACH = 2
_STEP = 1 / 256
_FLOOR = -12


class Shortlists(NamedTuple):
    """Both arrays have a column for each item."""

    labels: NDArray[np.int32]
    probabilities: Floats


def shortlists(scores: Floats, potentials: Floats, lengths: Lengths) -> Shortlists:
    """From `scores[item, label]`, and `potentials[label, next_label]`, which are positive."""
    n_labels = scores.shape[1]
    bits = n_labels.bit_length()
    # With the label in the low bits of its score, a partition does the work of the far slower argpartition.
    packed = (scores / _STEP).astype(np.int32)
    packed <<= bits
    packed |= np.arange(n_labels, dtype=np.int32)
    first = max(n_labels - SHORTLIST, 0)
    packed.partition(first)
    best = packed[:, first:].T.copy()
    labels = best & ((1 << bits) - 1)
    emitted = np.exp(np.maximum((best - best.max(axis=0)) * (_STEP / (1 << bits)), _FLOOR), dtype=np.float32)

    links = potentials.take(labels[:, None, :-1] * n_labels + labels[:, 1:])
    links[:, :, lengths.cumsum()[:-1] - 1] = 1
    # The backward direction is the forward one of the text reversed, so one product serves both.
    steps = np.array([links * emitted[:, None, :-1], (links * emitted[:, 1:]).transpose(1, 0, 2)[:, :, ::-1]])
    heard = np.ones((2, *emitted.shape), np.float32)
    senders, receivers = heard[:, :, :-1], heard[:, :, 1:]
    for _ in range(REACH):
        receivers[:] = np.einsum("dijn,din->djn", steps, senders)
    heard /= heard.sum(axis=1, keepdims=True)
    emitted *= heard[0] * heard[1, :, ::-1]
    return Shortlists(labels, emitted / emitted.sum(axis=0))
