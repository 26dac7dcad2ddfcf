"""What depends on a word alone is worked out once, for a bounded number of words."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.sequences import Lengths, sizes_of, split

CAPACITY = 100_000
#: Named columns. Each is an array or a list with an item for each word, or else `Parts`.
Columns = dict[str, Any]


class Parts(NamedTuple):
    """Named arrays with several rows for each word, such as one for each of its morphemes."""

    sizes: Lengths
    columns: dict[str, NDArray]


class WordCache:
    """Memoises a function from a list of words to named columns. Safe to share between threads.

    A word's numbers are kept as one string of bytes, since joining those is the quickest way back to arrays.
    """

    def __init__(self, describe: Callable[[list], Columns], capacity: int = CAPACITY) -> None:
        self._describe, self._capacity = describe, capacity
        self._entries: dict[Hashable, tuple] = {}
        self._unpackers: list[Callable[[Sequence], Columns]] = []

    def __call__(self, words: Sequence[Hashable]) -> Columns:
        """The columns for one word or more. Their arrays are read-only."""
        # A full cache is replaced, never emptied: another thread may be reading it.
        if len(self._entries) > self._capacity:
            self._entries = {}
        entries = self._entries
        try:
            found = list(map(entries.__getitem__, words))
        except KeyError:
            found = []
        if not found:
            new = [word for word in dict.fromkeys(words) if word not in entries]
            entries.update(zip(new, self._pack(self._describe(new)) if new else (), strict=True))
            found = list(map(entries.__getitem__, words))
        columns: Columns = {}
        for unpack, values in zip(self._unpackers, zip(*found, strict=True), strict=True):
            columns |= unpack(values)
        return columns

    def _pack(self, columns: Columns) -> zip:
        packed = [_packed(name, column) for name, column in columns.items() if not isinstance(column, np.ndarray)]
        if arrays := {name: column for name, column in columns.items() if isinstance(column, np.ndarray)}:
            rows = _rows(arrays)
            dtype = rows.dtype
            packed.append((rows.view(f"V{rows.itemsize}").tolist(), lambda values: _arrays(values, dtype)))
        self._unpackers = self._unpackers or [unpack for _, unpack in packed]
        return zip(*(values for values, _ in packed), strict=True)


def _packed(name: str, column: Parts | Sequence) -> tuple[Sequence, Callable[[Sequence], Columns]]:
    """A value for each word, and the way back from any words' values to the column."""
    if not isinstance(column, Parts):
        return column, lambda values: {name: values}
    rows = _rows(column.columns)
    dtype = rows.dtype
    return (
        split(rows.tobytes(), column.sizes * dtype.itemsize),
        lambda values: {name: Parts(sizes_of(values) // dtype.itemsize, _arrays(values, dtype))},
    )


def _rows(arrays: Mapping[str, NDArray]) -> NDArray:
    dtype = np.dtype([(name, array.dtype, array.shape[1:]) for name, array in arrays.items()], align=True)
    rows = np.zeros(len(next(iter(arrays.values()))), dtype)
    for name, array in arrays.items():
        rows[name] = array
    return rows


def _arrays(packed: Sequence[bytes], dtype: np.dtype) -> dict[str, NDArray]:
    rows = np.frombuffer(b"".join(packed), dtype)
    return {name: rows[name] for name in dtype.names or ()}
