"""What depends on a word alone is worked out once, for a bounded number of words."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Value = TypeVar("Value")
CAPACITY = 100_000


class WordCache(Generic[Value]):
    """Memoises a function from a list of words to a list of values. Safe to share between threads."""

    def __init__(self, compute: Callable[[list[str]], Sequence[Value]], capacity: int = CAPACITY) -> None:
        self._compute = compute
        self._capacity = capacity
        self._values: dict[str, Value] = {}

    def __call__(self, words: Sequence[str]) -> list[Value]:
        # A full cache is replaced, never emptied: another thread may be reading it.
        if len(self._values) > self._capacity:
            self._values = {}
        values = self._values
        try:
            return list(map(values.__getitem__, words))
        except KeyError:
            new = [word for word in dict.fromkeys(words) if word not in values]
        values.update(zip(new, self._compute(new) if new else [], strict=True))
        return list(map(values.__getitem__, words))


class RowCache:
    """Memoises a function from a list of words to a matrix with one row for each."""

    def __init__(self, compute: Callable[[list[str]], NDArray], capacity: int = CAPACITY) -> None:
        def as_bytes(words: list[str]) -> list[bytes]:
            rows = np.ascontiguousarray(compute(words))
            return rows.view(f"V{rows[0].nbytes}").ravel().tolist()

        sample = compute(["a"])
        self._dtype, self._width = sample.dtype, sample.shape[1]
        self._rows = WordCache(as_bytes, capacity)

    def __call__(self, words: Sequence[str]) -> NDArray:
        return np.frombuffer(b"".join(self._rows(words)), self._dtype).reshape(-1, self._width)
