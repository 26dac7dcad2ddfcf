"""What depends on a word alone is worked out once, for a bounded number of words."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import compress
from operator import itemgetter, not_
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
        self._layout: _Layout

    def __call__(self, words: Sequence[Hashable]) -> Columns:
        """The columns for one word or more. Their arrays are read-only."""
        # A full cache is replaced, never emptied: another thread may be reading it.
        if len(self._entries) > self._capacity:
            self._entries = {}
        entries = self._entries
        if not all(found := list(map(entries.get, words))):
            new = list(dict.fromkeys(compress(words, map(not_, found))))
            columns = self._describe(new)
            if not entries:
                self._layout = _Layout(columns)
            entries.update(zip(new, self._layout.pack(columns), strict=True))
            found = list(map(entries.__getitem__, words))
        return self._layout.unpack(found)  # type: ignore[arg-type]


class _Layout:
    """A word's entry holds its item of each list, its rows of each `Parts`, and last its row of all the arrays."""

    def __init__(self, columns: Columns) -> None:
        arrays = {name: column for name, column in columns.items() if isinstance(column, np.ndarray)}
        self._parts = {name: _Rows(column.columns) for name, column in columns.items() if isinstance(column, Parts)}
        self._lists = [name for name in columns if name not in arrays and name not in self._parts]
        self._arrays = _Rows(arrays) if arrays else None

    def pack(self, columns: Columns) -> zip:
        packed = [columns[name] for name in self._lists]
        for name, rows in self._parts.items():
            sizes, arrays = columns[name]
            packed.append(split(rows.pack(arrays).tobytes(), sizes * rows.size))
        if self._arrays:
            packed.append(self._arrays.pack(columns).view(f"V{self._arrays.size}").tolist())
        return zip(*packed, strict=True)

    def unpack(self, entries: list[tuple]) -> Columns:
        fields = (list(map(itemgetter(place), entries)) for place in range(len(entries[0])))
        columns: Columns = dict(zip(self._lists, fields, strict=False))
        for (name, rows), packed in zip(self._parts.items(), fields, strict=False):
            columns[name] = Parts(sizes_of(packed) // rows.size, rows.unpack(packed))
        return columns | self._arrays.unpack(next(fields)) if self._arrays else columns


class _Rows:
    def __init__(self, arrays: Mapping[str, NDArray]) -> None:
        self._names = list(arrays)
        self._type = np.dtype([(name, array.dtype, array.shape[1:]) for name, array in arrays.items()], align=True)
        self.size = self._type.itemsize

    def pack(self, arrays: Mapping[str, NDArray]) -> NDArray:
        rows = np.zeros(len(arrays[self._names[0]]), self._type)
        for name in self._names:
            rows[name] = arrays[name]
        return rows

    def unpack(self, packed: Sequence[bytes]) -> dict[str, NDArray]:
        rows = np.frombuffer(b"".join(packed), self._type)
        return dict(zip(self._names, map(rows.__getitem__, self._names), strict=True))
