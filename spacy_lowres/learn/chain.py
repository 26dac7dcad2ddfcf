"""Forward-backward over many label chains at once."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.sequences import Floats, Lengths, cut, positions
from spacy_lowres.learn.exercises import possible_labels

# Each step costs a few numpy calls, so one endless chain would be slow; labels this far apart do not interact.
LONGEST_CHAIN = 256
_FLOOR = np.float32(-30)
# The logarithm of the largest float64, less a margin; and the most padded items that are quicker to do in float64.
_RANGE, _FEW_ITEMS = 600, 400


def exponentiate(scores: Floats) -> Floats:
    """Potentials in proportion to exp(scores), row by row, none so small that float32 would lose it."""
    shifted = scores - scores[np.arange(len(scores)), scores.argmax(axis=1), None]  # Faster than `max` on short rows.
    return np.exp(np.maximum(shifted, _FLOOR, out=shifted), out=shifted)


class Chains:
    """Sequences laid out step by step, longest first, so that a step of all of them is one matrix product."""

    def __init__(self, lengths: Lengths) -> None:
        lengths = cut(lengths, LONGEST_CHAIN)
        self._steps = steps = positions(lengths)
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

    def marginals(
        self, potentials: Floats, links: Floats, pairs: Floats | None = None, totals: NDArray | None = None
    ) -> Floats:
        """The probability of each label at each item.

        Adds the expected count of each transition to `pairs`. Fills `totals` with a factor for each item, such that
        their product is the mass of all paths.
        """
        ones = np.ones((len(links), 1), np.float32)
        emitted = potentials.take(self._order, axis=0)
        masses = emitted.dot(ones)
        forward = emitted / masses
        for before, here in self._links:
            step = forward[before].dot(links)
            step *= emitted[here]
            np.divide(step, step.dot(ones, out=masses[here]), out=forward[here])
        backward = np.ones_like(forward)
        reverse = np.ascontiguousarray(links.T)
        for before, here in reversed(self._links):
            ahead = emitted[here] * backward[here]
            ahead /= ahead.dot(ones)
            behind = np.dot(ahead, reverse, out=backward[before])
            if pairs is not None:
                pairs += links * (forward[before] / (forward[before] * behind).dot(ones)).T.dot(ahead)
        if totals is not None:
            totals[:] = masses.take(self._places)
        forward *= backward
        forward /= forward.dot(ones)
        return forward.take(self._places, axis=0)

    def loss(self, potentials: Floats, links: Floats, gold: NDArray) -> tuple[Floats, Floats, Floats]:
        """Each item's share of the gold's negative log likelihood, and the gradients of the scores and transitions."""
        (expected, observed), (everything, right) = np.zeros((2, *links.shape), np.float32), np.ones((2, len(gold)))
        d_scores = self.marginals(potentials, links, expected, everything)
        if gold.ndim == 1 and gold.min() >= 0:
            items, follows = np.arange(len(gold)), np.flatnonzero(self._steps)
            d_scores[items, gold] -= 1
            np.add.at(observed, (gold[follows - 1], gold[follows]), 1)
            right[:] = potentials[items, gold]
            right[follows] *= links[gold[follows - 1], gold[follows]]
        else:  # Where gold is partial, its counts are expectations too.
            d_scores -= self.marginals(potentials * possible_labels(gold, len(links)), links, observed, right)
        return np.log(everything / right), d_scores, expected - observed


class Links:
    """The potential of each label after each other, and the marginals that follow from them."""

    def __init__(self, potentials: Floats) -> None:
        self._potentials = potentials
        both_ways = np.array([potentials, potentials.T], np.float64)
        # One step multiplies the largest message by a factor between these.
        least, most = both_ways.min(), both_ways.sum(axis=2).max()
        self._both_ways = both_ways / np.sqrt(least * most)
        self._safe_steps = min(LONGEST_CHAIN, 2 * _RANGE / np.log(1 + most / least))

    def marginals(self, potentials: Floats, lengths: Lengths) -> Floats:
        """Few short chains need no normalising, and go both ways at once: two numpy calls a step, not ten."""
        longest = max(lengths.tolist(), default=0) if len(lengths) <= _FEW_ITEMS else 0
        if not 0 < longest <= self._safe_steps or longest * len(lengths) > _FEW_ITEMS:
            return Chains(lengths).marginals(potentials, self._potentials)
        forward: tuple = np.s_[:, 0, 0]
        backward: tuple = np.s_[::-1, 1, 0]
        if len(lengths) > 1:
            steps, owners = positions(lengths), np.arange(len(lengths)).repeat(lengths)
            forward, backward = (steps, 0, owners), (lengths[owners] - 1 - steps, 1, owners)
        messages = np.zeros((longest, 2, len(lengths), potentials.shape[1]))
        messages[forward] = messages[backward] = potentials
        for before, here in pairwise(messages):
            here *= before @ self._both_ways
        masses = messages[forward] / potentials * messages[backward]
        return (masses / masses.sum(axis=1, keepdims=True)).astype(np.float32)
