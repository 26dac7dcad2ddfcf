"""The letters of many words in one array, with a key for any run of them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys, code_points, combine
from spacy_lowres.features.sequences import sizes_of, starts

_BASE = 0x01000193
_POWERS = np.array([[_BASE], [pow(_BASE, -1, 2**32)]], np.uint32)
Places = NDArray[np.int64]


class Letters:
    """Each word stands between two edge marks, which count as letters in a run but have no row of their own."""

    def __init__(self, forms: Sequence[str]) -> None:
        self.lengths = sizes_of(forms)
        self.starts = starts(self.lengths)
        #: For each letter: the number of its word, its place in the array, and where its word begins and ends there.
        self.word = np.arange(len(forms)).repeat(self.lengths)
        self.here = np.arange(len(self.word)) + 2 * self.word + 1
        self.begin = self.here[self.starts][self.word]
        self.end = self.begin + self.lengths[self.word]
        codes = code_points("\x02" + "\x03\x02".join(forms) + "\x03\x03")
        powers, self._inverses = _POWERS.repeat(len(codes), axis=1).cumprod(axis=1, dtype=np.uint32)
        terms = combine(codes, codes) * powers
        self._sums = terms.cumsum(dtype=np.uint32) - terms

    def keys(self, begin: Places, end: Places) -> Keys:
        """The keys of runs. Equal runs have equal keys wherever they stand."""
        return (self._sums.take(end) - self._sums.take(begin)) * self._inverses.take(begin)

    def runs(self, starts: Places, ends: Places) -> Keys:
        """For each pair of offsets, the run that each letter has between them. It stops at the word's edge marks."""
        return self.keys(
            *(np.minimum(np.maximum(self.here + at, self.begin - 1), self.end + 1) for at in (starts, ends))
        )

    def whole(self) -> Keys:
        """The key of each word, without its edge marks."""
        return self.keys(self.begin[self.starts], self.end[self.starts])
