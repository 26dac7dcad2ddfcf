"""Many sequences held as one flat array and their lengths."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

Lengths = NDArray[np.int64]
Floats = NDArray[np.float32]


def flatten(sequences: Iterable[Sequence]) -> tuple[list, Lengths]:
    sequences = list(sequences)
    return list(chain.from_iterable(sequences)), np.fromiter(map(len, sequences), np.int64, len(sequences))


def split(items: Sequence, lengths: Lengths) -> list:
    """The reverse of `flatten`."""
    return [items[start:end] for start, end in pairwise([0, *lengths.cumsum().tolist()])]


def pick(items: Sequence, places: NDArray[np.integer]) -> list:
    return list(map(items.__getitem__, places.tolist()))


def starts(lengths: Lengths) -> Lengths:
    return lengths.cumsum() - lengths


def positions(lengths: Lengths) -> Lengths:
    """Each item's place in its own sequence."""
    return np.arange(lengths.sum()) - starts(lengths).repeat(lengths)


def ranges(firsts: NDArray[np.integer], lengths: Lengths) -> Lengths:
    """The ranges that start at `firsts`, joined."""
    return np.arange(lengths.sum()) + (firsts - starts(lengths)).repeat(lengths)


def window(
    values: NDArray, lengths: Lengths, offsets: Sequence[int], edge: int = 1, at: Lengths | slice = slice(None)
) -> NDArray:
    """`result[k, i]` is the value (or row) `offsets[k]` places from item `at[i]`, or `edge` beyond its sequence."""
    reach = max(map(abs, offsets))
    places = np.arange(reach, len(values) + reach)
    if len(lengths) > 1:
        places += (np.arange(len(lengths)) * reach).repeat(lengths)
    padded = np.empty((len(values) + (len(lengths) + 1) * reach, *values.shape[1:]), values.dtype)
    padded.fill(edge)
    padded[places] = values
    return padded.take(np.add.outer(offsets, places[at]), axis=0)


def cut(lengths: Lengths, longest: int) -> Lengths:
    """Lengths with the empty sequences dropped and the overlong ones cut into pieces."""
    if not len(lengths) or (lengths.max() <= longest and lengths.all()):
        return lengths
    pieces = -(-lengths // longest)
    return np.minimum(lengths.repeat(pieces) - positions(pieces) * longest, longest)


def blocks(lengths: Lengths, size: int) -> Iterator[tuple[slice, Lengths]]:
    """Runs of whole sequences with about `size` items, which keep memory flat: the items' slice, and the lengths."""
    if len(lengths) == 1 and 0 < lengths[0] <= size:
        yield slice(0, int(lengths[0])), lengths
        return
    lengths = cut(lengths, size)
    ends = lengths.cumsum()
    first = start = 0
    while first < len(lengths):
        last = int(ends.searchsorted(start + size, "right"))
        end = int(ends[last - 1])
        yield slice(start, end), lengths[first:last]
        first, start = last, end
