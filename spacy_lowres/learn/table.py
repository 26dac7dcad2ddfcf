"""A row of weights for each feature key."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import NumpyOps

from spacy_lowres.features.keys import KeyIndex, Keys
from spacy_lowres.features.sequences import Floats

Steps = NDArray[np.signedinteger]

_OPS = NumpyOps()
# Rows are gathered a few items at a time, so that they are still in the processor's cache when they are summed.
_CACHE_BYTES = 500_000


class Table:
    """Trained weights, in whole steps that fit a byte: a quarter of the memory, and several times as fast to sum."""

    def __init__(self, keys: Keys, steps: NDArray[np.int8], step: float) -> None:
        self.index, self.steps, self.step = KeyIndex(keys), steps, step

    @classmethod
    def empty(cls) -> "Table":
        return cls(np.zeros(1, np.uint32), np.zeros((1, 1), np.int8), 1)

    def sum(self, features: Keys, earlier: Steps | None = None) -> Floats:
        """The sum of the rows of each item's features, and of others whose `sum_steps` is `earlier`."""
        sums = self.sum_steps(features)
        return (sums if earlier is None else np.add(sums, earlier, dtype=np.float32)) * np.float32(self.step)

    def sum_steps(self, features: Keys) -> Steps:
        rows = self.index.rows(features.T)
        sums = np.empty((len(features), self.steps.shape[1]), np.int16 if len(rows) <= 256 else np.int32)
        size = max(1, _CACHE_BYTES // (len(rows) * self.steps.shape[1]))
        for start in range(0, len(features), size):
            items = slice(start, start + size)
            np.add.reduce(self.steps.take(rows[:, items], axis=0), axis=0, dtype=sums.dtype, out=sums[items])
        return sums

    def to_state(self) -> dict[str, Any]:
        return {"keys": self.index.keys, "steps": self.steps, "step": self.step}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Table":
        return cls(**state)


class Weights:
    """A table while it is being trained: for the features seen often enough, and those of the table it starts from."""

    def __init__(self, features: Keys, width: int, min_count: int, start: Table | None = None) -> None:
        keys, counts = np.unique(features, return_counts=True)
        keys = keys[counts >= min_count]
        self.index = KeyIndex(keys if start is None else np.concatenate([keys, start.index.keys]))
        self.values = np.zeros((len(self.index), width), np.float32)
        if start is not None:
            self.values[self.index.rows(start.index.keys), : start.steps.shape[1]] = start.steps * start.step

    def rounded(self, step: float, prune: float) -> Table:
        """The finished table, less the rows that stay below `prune`."""
        sizes = np.abs(self.values).max(axis=1)
        step = max(step, float(sizes.max()) / 127)
        kept = sizes >= max(prune, step / 2)
        kept[0] = True
        return Table(self.index.keys[kept], np.rint(self.values[kept] / step).astype(np.int8), step)


class AdaGrad:
    """Updates weights in place, only in the rows that a batch touched."""

    def __init__(self, weights: Floats, rate: float) -> None:
        self.weights = weights
        self._full_rate = self._rate = rate
        self._squares = np.full_like(weights, 0.1)

    def slow_down(self, epoch: int, epochs: int) -> None:
        """Smaller steps at the end settle the weights, which makes them both better and fewer."""
        self._rate = self._full_rate * min(1, 1.6 * (epochs - epoch - 0.5) / epochs)

    def update(self, gradient: Floats, rows: NDArray[np.integer] | slice = slice(None)) -> None:
        squares = self._squares[rows] + np.square(gradient)
        self._squares[rows] = squares
        self.weights[rows] -= np.float32(self._rate) * gradient / np.sqrt(squares, out=squares)


class Touched:
    """The distinct rows that a batch uses, so that a step costs no more in a large table."""

    def __init__(self, rows: NDArray[np.int32]) -> None:
        self.rows, local = np.unique(np.insert(rows.astype(np.int64), 0, 0), return_inverse=True)
        self._local = np.ascontiguousarray(local[1:].reshape(rows.shape).T, np.int32)
        self._kept = self._local
        self._scale = np.float32(1)

    def forward(self, weights: Floats, dropout: float, rng: np.random.Generator) -> Floats:
        self._kept = self._local * (rng.random(self._local.shape, np.float32) >= dropout)
        self._scale = np.float32(1 / (1 - dropout))
        return weights[self.rows].take(self._kept, axis=0).sum(axis=0) * self._scale

    def backward(self, d_sums: Floats, optimizer: AdaGrad) -> None:
        d_sums = d_sums * self._scale
        gradient = np.zeros((len(self.rows), d_sums.shape[1]), np.float32)
        for column in self._kept:
            _OPS.scatter_add(gradient, column, d_sums)
        optimizer.update(gradient[1:], self.rows[1:])
