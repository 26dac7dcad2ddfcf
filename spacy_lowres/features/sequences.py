"""Many sequences held as one flat array and their lengths."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, count, pairwise

import numpy as np
from numpy.typing import NDArray

Lengths = NDArray[np.int64]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


def flatten(sequences: Iterable[Sequence]) -> tuple[list, Lengths]:
    sequences = list(sequences)
    return list(chain.from_iterable(sequences)), sizes_of(sequences)


def split(items: Sequence | NDArray, lengths: Lengths) -> list:
    """The reverse of `flatten`."""
    return [items[start:end] for start, end in pairwise(accumulate(lengths.tolist(), initial=0))]


def pick(items: Sequence, places: NDArray[np.integer]) -> list:
    return list(map(items.__getitem__, places.tolist()))


def numbered(items: Sequence) -> tuple[list, Lengths]:
    """The distinct items, and each item's place among them: the reverse of `pick`."""
    places: dict = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, items), np.int64, len(items))
    return list(places), numbers


def sizes_of(items: Sequence) -> Lengths:
    return np.fromiter(map(len, items), np.int64, len(items))


def starts(lengths: Lengths) -> Lengths:
    return np.add.accumulate(lengths) - lengths


def positions(lengths: Lengths) -> Lengths:
    """Each item's place in its own sequence."""
    firsts = starts(lengths).repeat(lengths)
    return np.arange(len(firsts)) - firsts


def ranges(firsts: NDArray[np.integer], lengths: Lengths) -> Lengths:
    """The ranges that start at `firsts`, joined."""
    shifts = (firsts - starts(lengths)).repeat(lengths)
    return np.arange(len(shifts)) + shifts


def spaced_places(n_items: int, lengths: Lengths, margin: int) -> Lengths:
    """Where each item lies once there are `margin` empty places around every sequence."""
    places = np.arange(margin, margin + n_items)
    if len(lengths) > 1:
        places += (np.arange(len(lengths)) * margin).repeat(lengths)
    return places


def window(
    values: NDArray, lengths: Lengths, offsets: Sequence[int], edge: int = 1, at: Lengths | slice = slice(None)
) -> NDArray:
    """`result[k, i]` is the value (or row) `offsets[k]` places from item `at[i]`, or `edge` beyond its sequence."""
    reach = max(map(abs, offsets))
    places = spaced_places(len(values), lengths, reach)
    padded = np.empty((len(values) + (len(lengths) + 1) * reach, *values.shape[1:]), values.dtype)
    padded.fill(edge)
    padded[places] = values
    return padded.take(np.add.outer(offsets, places[at]), axis=0)


def nonzero_before(values: NDArray, lengths: Lengths, most: int) -> NDArray:
    """For each item, the last `most` nonzero values before it in its sequence, nearest first, padded with 0."""
    is_nonzero = values != 0
    seen = is_nonzero.cumsum() - is_nonzero
    numbers = seen[:, None] - np.arange(most)
    is_in_sequence = numbers > seen[starts(lengths)].repeat(lengths)[:, None]
    return np.append(np.uint32(0), values[is_nonzero])[numbers * is_in_sequence]


def cut(lengths: Lengths, longest: int) -> Lengths:
    """Lengths with the empty sequences dropped and the overlong ones cut into pieces."""
    if not len(lengths) or (lengths.max() <= longest and lengths.all()):
        return lengths
    pieces = -(-lengths // longest)
    return np.minimum(lengths.repeat(pieces) - positions(pieces) * longest, longest)


def blocks(lengths: Lengths, size: int) -> Iterator[tuple[slice, Lengths]]:
    """Runs of whole sequences with about `size` items, which keep memory flat: the items' slice, and the lengths."""
    if len(lengths) == 1 and 0 < lengths.item() <= size:
        yield slice(0, lengths.item()), lengths
        return
    lengths = cut(lengths, size)
    ends = lengths.cumsum()
    first = start = 0
    while first < len(lengths):
        last = int(ends.searchsorted(start + size, "right"))
        end = int(ends[last - 1])
        yield slice(start, end), lengths[first:last]
        first, start = last, end
