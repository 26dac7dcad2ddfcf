"""Forward-backward over many label chains at once."""

from itertools import pairwise

import numpy as np

from spacy_lowres.features.sequences import Floats, Lengths, cut, positions

# Each step costs a few numpy calls, so one endless chain would be slow; labels this far apart do not interact.
LONGEST_CHAIN = 256
_FLOOR = np.float32(-30)


def exponentiate(scores: Floats) -> Floats:
    """Potentials in proportion to exp(scores), row by row, none so small that float32 would lose it."""
    shifted = scores - scores[np.arange(len(scores)), scores.argmax(axis=1), None]  # Faster than `max` on short rows.
    return np.exp(np.maximum(shifted, _FLOOR, out=shifted), out=shifted)


class Chains:
    """Sequences laid out step by step, longest first, so that a step of all of them is one matrix product."""

    def __init__(self, lengths: Lengths) -> None:
        lengths = cut(lengths, LONGEST_CHAIN)
        steps = positions(lengths)
        widths = np.bincount(steps)
        firsts = widths.cumsum() - widths
        ranks = np.argsort(-lengths, kind="stable").argsort()
        self._places = firsts[steps] + ranks.repeat(lengths)
        self._order = np.empty_like(self._places)
        self._order[self._places] = np.arange(len(steps))
        self._links = [
            (slice(before, before + width), slice(first, first + width))
            for (before, first), width in zip(pairwise(firsts.tolist()), widths[1:].tolist(), strict=True)
        ]

    def marginals(self, potentials: Floats, transitions: Floats, pairs: Floats | None = None) -> Floats:
        """The probability of each label at each item. Adds the expected count of each transition to `pairs`."""
        ones = np.ones((len(transitions), 1), np.float32)
        emitted = potentials.take(self._order, axis=0)
        forward = emitted / emitted.dot(ones)
        for before, here in self._links:
            step = forward[before].dot(transitions)
            step *= emitted[here]
            np.divide(step, step.dot(ones), out=forward[here])
        backward = np.ones_like(forward)
        reverse = np.ascontiguousarray(transitions.T)
        for before, here in reversed(self._links):
            ahead = emitted[here] * backward[here]
            ahead /= ahead.dot(ones)
            behind = np.dot(ahead, reverse, out=backward[before])
            if pairs is not None:
                pairs += transitions * (forward[before] / (forward[before] * behind).dot(ones)).T.dot(ahead)
        forward *= backward
        forward /= forward.dot(ones)
        return forward.take(self._places, axis=0)
