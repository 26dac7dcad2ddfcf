"""A row of weights for each feature key."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model, NumpyOps

from spacy_lowres.features.keys import KeyIndex, Keys
from spacy_lowres.features.sequences import Floats
from spacy_lowres.learn.saved import Saved, saved_as

Steps = NDArray[np.signedinteger]

OPS = NumpyOps()
# Rows are gathered a few items at a time, so that they are still in the processor's cache when they are summed.
_CACHE_BYTES = 500_000


class Table(Saved):
    """Trained weights, in whole steps that fit a byte: a quarter of the memory, and several times as fast to sum."""

    saved = saved_as("keys", "steps", "step")

    def __init__(self, keys: Keys, steps: NDArray[np.int8], step: float) -> None:
        self.keys, self.index, self.steps, self.step = keys, KeyIndex(keys), steps, step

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


class SparseTable(Model[Keys, Floats]):
    """A thinc layer that sums the rows of each item's features. A step changes only the rows that were used.

    It predicts from the rounded `Table` that is saved, so a pipeline gives the same results before and after saving.
    """

    def __init__(self) -> None:
        super().__init__("sparse_table", _sum_rows, params={"W": None}, ops=OPS)
        #: Weights are rounded to multiples of `precision`, and the rows that stay below `prune` are dropped.
        self.precision = self.prune = 0.0
        self.pending: list[tuple[NDArray[np.int32], Floats]] = []
        self._rounded: Table | None = Table(np.zeros(1, np.uint32), np.zeros((1, 1), np.int8), 0.0)

    @property
    def rounded(self) -> Table:
        if self._rounded is None:
            weights = self.get_param("W")
            sizes = np.abs(weights).max(axis=1)[self._places]
            step = max(self.precision, float(sizes.max()) / 127, 1e-6)
            kept = sizes >= max(self.prune, step / 2)
            kept[0] = True
            steps = np.rint(weights[self._places[kept]] / step).astype(np.int8)
            self._rounded = Table(self._index.keys[kept], steps, step)
        return self._rounded

    def load(self, table: Table) -> None:
        self._rounded, self.precision = table, table.step

    def thaw(self, inertia: float = 0) -> None:
        """Make the rounded weights trainable. They move as if their squared gradients had added up to `inertia`."""
        table = self.rounded
        self._index, self._places = table.index, np.arange(len(table.index), dtype=np.int32)
        self.set_param("W", table.steps * np.float32(table.step))
        self._squares = np.full(table.steps.shape, inertia, np.float32)

    def admit(self, features: Keys, width: int, min_count: int) -> tuple[NDArray, NDArray]:
        """Give rows to the new features that occur often enough. Returns those rows, and their features' counts."""
        if not self.has_param("W"):
            self.thaw()
        keys, counts = np.unique(features, return_counts=True)
        is_new = (counts >= min_count) & (self._index.rows(keys) == 0) & (keys != 0)
        rows = len(self._index) + np.arange(is_new.sum(), dtype=np.int32)
        if len(rows):
            keys = np.append(self._index.keys, keys[is_new])
            order = keys.argsort(kind="stable")
            self._index, self._places = KeyIndex(keys[order]), np.append(self._places, rows)[order]
        # Room is made for more, or a stream of small batches would copy the table at each.
        room = len(self.get_param("W"))
        shape = room if len(self._index) <= room else max(len(self._index), room * 5 // 4), width
        self.set_param("W", padded(self.get_param("W"), shape))
        self._squares, self._rounded = padded(self._squares, shape), None
        return rows, counts[is_new]

    def hold(self, features: Keys) -> None:
        """Their weights take no more steps."""
        self._squares[self.rows(features)] = np.inf

    def rows(self, features: Keys) -> NDArray[np.int32]:
        return self._places.take(self._index.rows(features))

    def step(self, rate: float) -> None:
        if not self.pending:
            return
        weights, used = self.get_param("W"), np.concatenate([rows.ravel() for rows, _ in self.pending])
        # The distinct rows, several times as fast as by sorting: each keeps the number of its last use.
        numbers, places = np.arange(len(used), dtype=np.int32), np.empty(len(weights), np.int32)
        places[used] = numbers
        touched = used[places.take(used) == numbers]
        places[touched] = numbers[: len(touched)]
        gradient = np.zeros((len(touched), weights.shape[1]), np.float32)
        for rows, d_sums in self.pending:
            d_sums = padded(d_sums, (len(d_sums), weights.shape[1]))
            for column in places.take(rows.T):
                OPS.scatter_add(gradient, column, d_sums)
        gradient[touched == 0] = 0  # The row of absent and unknown features.
        adagrad(weights, self._squares, gradient, rate, touched)
        self.pending, self._rounded = [], None


def _sum_rows(table: SparseTable, features: Keys, is_train: bool) -> tuple[Floats, Callable]:
    if not is_train:
        return table.rounded.sum(features), lambda _: None
    rows = table.rows(features)
    return (
        OPS.gather_add(table.get_param("W"), rows),
        lambda d_sums: table.pending.append((rows, np.ascontiguousarray(d_sums, np.float32))),
    )


def adagrad(weights: Floats, squares: Floats, gradient: Floats, rate: float, rows: NDArray | slice) -> None:
    """Each weight's steps shrink as its gradients add up, so rare features learn as much as common ones."""
    totals = squares[rows] + np.square(gradient)
    squares[rows] = totals
    totals += np.float32(0.1)
    weights[rows] -= np.float32(rate) * gradient / np.sqrt(totals, out=totals)


def padded(array: NDArray, shape: tuple[int, ...]) -> NDArray:
    """With zeros added, as for new features or labels."""
    if array.shape == shape:
        return array
    larger = np.zeros(shape, array.dtype)
    larger[tuple(map(slice, array.shape))] = array
    return larger
