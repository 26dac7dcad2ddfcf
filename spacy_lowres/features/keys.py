"""Features as 32-bit keys, combined in arrays. The key 0 stands for a feature that is absent.

Saved weights are looked up by these keys, so a change to any formula here needs a new format version.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
from murmurhash.mrmr import hash_unicode
from numpy.typing import ArrayLike, NDArray

Keys = NDArray[np.uint32]

# numpy turns a scalar into an array at each use, which on one sentence is a third of an operation's cost.
_constant = partial(np.array, dtype=np.uint32)

_GOLDEN = _constant(0x9E3779B1)
_STIR = _constant(0x85EBCA6B)
_SHIFT = _constant(15)
_CONTESTED = _constant(0xFFFFFFFF)
# Up to here, the number of numpy calls counts for more than the work in them.
_FEW_KEYS, _FEW_COLUMNS = 48, 200
_POWERS = np.full(128, _GOLDEN).cumprod(dtype=np.uint32)
_ROW_SALTS = np.arange(1, 65, dtype=np.uint32)[:, None] << np.uint32(21)


def hash_strings(strings: Iterable[str]) -> Keys:
    """One key for each string; the empty string gives 0."""
    return np.fromiter(map(hash_unicode, strings), np.int32).view(np.uint32)


def combine(first: Keys, *others: Keys) -> Keys:
    """The key of a conjunction, element by element with broadcasting. Order matters."""
    keys = first
    for other in others:
        keys = _stirred(keys) + other
        keys *= _STIR
    return keys


def in_slot(keys: Keys, slots: ArrayLike) -> Keys:
    """Make equal keys differ from slot to slot. Absent keys stay absent."""
    return (keys + _stirred(np.array(slots, np.uint32, ndmin=1) + np.uint32(1))) * _STIR * np.sign(keys)


def _stirred(keys: Keys) -> Keys:
    keys = keys * _GOLDEN
    keys ^= keys >> _SHIFT
    return keys


def running_keys(rows: Keys) -> Keys:
    """Sums down a matrix such that `result[b] - result[a]` is a key for rows a to b, at that place, in each column."""
    sums = np.zeros((len(rows) + 1, rows.shape[1]), np.uint32)
    stirred = _stirred(rows + _ROW_SALTS[: len(rows)]) * _STIR
    if rows.shape[1] <= _FEW_COLUMNS:
        np.add.accumulate(stirred, out=sums[1:])
    else:
        for row in range(len(rows)):
            np.add(sums[row], stirred[row], out=sums[row + 1])
    return sums


def code_points(text: str) -> Keys:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def prefix_keys(words: Sequence[str], longest: int) -> Keys:
    """Column n holds the key of each word's first n + 1 letters, absent where the word is shorter."""
    return opening_keys(first_letters(words, longest))


def first_letters(words: Sequence[str], most: int) -> Keys:
    """A row of code points for each word, cut or padded with zeros."""
    return np.array(words, dtype=f"<U{most}").view(np.uint32).reshape(len(words), most)


def opening_keys(letters: Keys) -> Keys:
    """`prefix_keys` from `first_letters`."""
    return (combine(letters, letters) * _POWERS[: letters.shape[1]]).cumsum(axis=1, dtype=np.uint32) * np.sign(letters)


def suffix_keys(words: Sequence[str], longest: int) -> Keys:
    """Column n holds the key of each word's last n + 1 letters, absent where the word is shorter."""
    return prefix_keys([word[: -longest - 1 : -1] for word in words], longest)


def whole_affix_keys(affix_keys: Callable[[Sequence[str], int], Keys], strings: Sequence[str], longest: int) -> Keys:
    """The key that each string has as another word's prefix or suffix."""
    return affix_keys(strings, longest)[np.arange(len(strings)), np.array([len(s) - 1 for s in strings], np.int64)]


class KeyIndex:
    """Finds the rows of many keys at once. Row 0 belongs to every key that is not in the index."""

    def __init__(self, keys: Keys, factor: Keys = _GOLDEN) -> None:
        # Saved keys are in order already, and sorting them again would slow loading.
        is_ready = len(keys) and keys[0] == 0 and (keys[1:] > keys[:-1]).all()
        self.keys = keys if is_ready else np.union1d(keys, np.zeros(1, np.uint32))
        # A scrambled key's high bits pick its slot, and its low bits are kept there above the row. So one read from
        # memory both finds a key and proves it.
        bits = len(self.keys).bit_length() + 2
        self._size, self._bits, self._shift = map(_constant, (len(self.keys), bits, 32 - bits))
        self._factor, scrambled = factor, self.keys * factor
        slots = scrambled >> self._shift
        entries = (scrambled << self._bits) | np.arange(len(self.keys), dtype=np.uint32)
        self._entries = np.zeros(1 << bits, np.uint32)
        self._entries[slots] = entries
        # The few slots that two keys want are marked, and a smaller index with another scrambling tells those apart.
        self._entries[slots[self._entries[slots] != entries]] = _CONTESTED
        self._rival_rows = ((self._entries[slots] == _CONTESTED) | (self.keys == 0)).nonzero()[0].astype(np.uint32)
        if len(self._rival_rows) > 1:
            self._rivals = KeyIndex(self.keys[self._rival_rows], np.multiply(factor, _STIR, out=_constant(0)))

    def __len__(self) -> int:
        return len(self.keys)

    def rows(self, keys: Keys) -> NDArray[np.int32]:
        if keys.size <= _FEW_KEYS:
            places = self.keys[:-1].searchsorted(keys)
            return np.multiply(places, self.keys.take(places) == keys, dtype=np.int32)
        flat = keys.ravel()
        scrambled = flat * self._factor
        # All slots are in range, and this mode is the fastest.
        rows = self._entries.take(scrambled >> self._shift, mode="wrap")
        (contested,) = (rows == _CONTESTED).nonzero()
        scrambled <<= self._bits
        rows ^= scrambled
        rows *= rows < self._size
        if len(contested):
            rows[contested] = self._rival_rows.take(self._rivals.rows(flat.take(contested)))
        return rows.view(np.int32).reshape(keys.shape)


class KeyMap:
    """A value, or a row of them, for each of some keys. Any other key has zeros."""

    def __init__(self, keys: Keys, values: NDArray) -> None:
        self.index = KeyIndex(keys)
        self.values = np.zeros((len(self.index), *values.shape[1:]), values.dtype)
        self.values[self.index.rows(keys)] = values

    def __getitem__(self, keys: Keys) -> NDArray:
        return self.values.take(self.index.rows(keys), axis=0)
