"""A row of weights for each feature key."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import NumpyOps

from spacy_lowres.learn.hashing import KeyIndex, Keys
from spacy_lowres.learn.sequences import Floats

OPS = NumpyOps()


class Table:
    def __init__(self, keys: Keys, width: int) -> None:
        self.index = KeyIndex(keys)
        self.weights = np.zeros((len(self.index), width), np.float32)
        self.step = 0.0

    @classmethod
    def for_features(cls, features: Keys, width: int, min_count: int, start: "Table | None" = None) -> "Table":
        """A table for the features seen often enough, holding the weights of `start` in its first columns."""
        keys, counts = np.unique(features, return_counts=True)
        keys = keys[counts >= min_count]
        if start is None:
            return cls(keys, width)
        table = cls(np.concatenate([keys, start.index.keys]), width)
        table.weights[table.index.rows(start.index.keys), : start.weights.shape[1]] = start.weights
        return table

    def sum(self, features: Keys) -> Floats:
        """The sum of the rows of each item's features."""
        return add_rows(self.weights, self.index.rows(features))

    def rounded(self, step: float, prune: float) -> "Table":
        """The table as it is saved: weights in whole steps that fit a byte, less the rows that stay below `prune`."""
        sizes = np.abs(self.weights).max(axis=1)
        step = max(step, float(sizes.max()) / 127)
        kept = sizes >= max(prune, step / 2)
        kept[0] = True
        steps = np.rint(self.weights[kept] / step).astype(np.int8)
        return Table.from_state({"keys": self.index.keys[kept], "steps": steps, "step": step})

    def to_state(self) -> dict[str, Any]:
        return {"keys": self.index.keys, "steps": np.rint(self.weights / self.step).astype(np.int8), "step": self.step}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Table":
        table = cls(state["keys"], state["steps"].shape[1])
        table.step = state["step"]
        np.multiply(state["steps"], np.float32(table.step), out=table.weights)
        return table


def add_rows(weights: Floats, rows: NDArray[np.int32]) -> Floats:
    if not rows.size:
        return np.zeros((len(rows), weights.shape[1]), np.float32)
    return OPS.gather_add(weights, rows)


class AdaGrad:
    """Updates weights in place, only in the rows that a batch touched."""

    def __init__(self, weights: Floats, rate: float) -> None:
        self.weights = weights
        self.rate = np.float32(rate)
        self._squares = np.full_like(weights, 0.1)

    def update(self, gradient: Floats, rows: NDArray[np.integer] | slice = slice(None)) -> None:
        squares = self._squares[rows] + np.square(gradient)
        self._squares[rows] = squares
        self.weights[rows] -= self.rate * gradient / np.sqrt(squares, out=squares)


class Touched:
    """The distinct rows that a batch uses, so that a step costs no more in a large table."""

    def __init__(self, rows: NDArray[np.int32]) -> None:
        self.rows, local = np.unique(np.append(0, rows), return_inverse=True)
        self._local = local[1:].reshape(rows.shape).astype(np.int32)
        self._kept = self._local
        self._scale = np.float32(1)

    def forward(self, weights: Floats, dropout: float, rng: np.random.Generator) -> Floats:
        self._kept = self._local * (rng.random(self._local.shape, np.float32) >= dropout)
        self._scale = np.float32(1 / (1 - dropout))
        return add_rows(weights[self.rows], self._kept) * self._scale

    def backward(self, d_sums: Floats, optimizer: AdaGrad) -> None:
        d_sums = d_sums * self._scale
        gradient = np.zeros((len(self.rows), d_sums.shape[1]), np.float32)
        for column in np.ascontiguousarray(self._kept.T):
            OPS.scatter_add(gradient, column, d_sums)
        optimizer.update(gradient[1:], self.rows[1:])
