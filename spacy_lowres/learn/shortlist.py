"""Label chains with hundreds of labels, in a number of array operations that does not grow with their length.

Each item keeps its few best labels, and hears from the few items on either side.
"""

from typing import NamedTuple

import numpy as np

from spacy_lowres.features.sequences import Floats, Lengths

SHORTLIST = 8
REACH = 2
_STEPS = 256
_FLOOR = -12


class Shortlists(NamedTuple):
    """Both arrays have a column for each item."""

    labels: Lengths
    probabilities: Floats


def shortlists(scores: Floats, potentials: Floats, lengths: Lengths) -> Shortlists:
    """From `scores[item, label]`, and `potentials[label, next_label]`, which are positive."""
    n_labels = scores.shape[1]
    bits = n_labels.bit_length()
    # With the label in the low bits of its score, a partition does the work of the far slower argpartition.
    packed = (scores * _STEPS).astype(np.int32)
    packed <<= bits
    packed |= np.arange(n_labels, dtype=np.int32)
    first = max(n_labels - SHORTLIST, 0)
    packed.partition(first)
    best = packed[:, first:].T.copy()
    labels = (best & ((1 << bits) - 1)).astype(np.int64)
    emitted = (best - best.max(axis=0)).astype(np.float32)
    emitted *= 1 / (_STEPS << bits)
    np.exp(np.maximum(emitted, _FLOOR, out=emitted), out=emitted)

    links = potentials.take((labels * n_labels)[:, None, :-1] + labels[:, 1:])
    if len(lengths) > 1:
        links[:, :, lengths.cumsum()[:-1] - 1] = 1
    # Without normalising, as so few factors cannot leave the range of float32.
    forward, backward = emitted.copy(), emitted.copy()
    for step, sent, own, heard in (
        ("ijn,in->jn", forward[:, :-1], emitted[:, 1:], forward[:, 1:]),
        ("ijn,jn->in", backward[:, 1:], emitted[:, :-1], backward[:, :-1]),
    ):
        for _ in range(REACH):
            np.multiply(np.einsum(step, links, sent), own, out=heard)
    forward *= backward / emitted
    return Shortlists(labels, forward / forward.sum(axis=0))
