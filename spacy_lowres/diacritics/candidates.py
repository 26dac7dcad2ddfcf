"""The spellings that a speller chooses among."""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import eq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.sequences import Floats, Lengths, flatten, pick
from spacy_lowres.features.templates import Atoms


class Candidates(NamedTuple):
    """Rows for the possible spellings of some words, and how many each word has: at least one."""

    spellings: list[str]
    counts: Lengths
    #: The probability of each out of context.
    chances: Floats
    #: Whatever else the speller wants to be handed with them in a sentence.
    notes: Atoms

    @classmethod
    def of(cls, words: Sequence[Mapping[str, float]]) -> "Candidates":
        chances = np.fromiter(chain.from_iterable(word.values() for word in words), np.float32)
        return cls(*flatten(map(list, words)), chances, {})

    def among(self, is_theirs: NDArray[np.bool_], others: Sequence[str]) -> "Candidates":
        """For a longer list of words, in which the rest have one spelling each, the `others`."""
        if not others:
            return self
        counts = np.ones(len(is_theirs), np.int64)
        counts[is_theirs] = self.counts
        rows = is_theirs.repeat(counts)
        order = np.empty(len(rows), np.int64)
        order[(~rows).argsort(kind="stable")] = np.arange(len(rows))

        def spread(column: NDArray, rest: int) -> NDArray:
            result = np.empty((len(rows), *column.shape[1:]), column.dtype)
            result[:], result[rows] = rest, column
            return result

        notes = {name: spread(column, 0) for name, column in self.notes.items()}
        return Candidates(pick([*self.spellings, *others], order), counts, spread(self.chances, 1), notes)


def rows_of(wanted: Sequence[str], spellings: Sequence[str], owners: Lengths) -> Lengths:
    """For each word, the row in which its own spellings have the wanted one, or else -1."""
    (found,) = np.fromiter(map(eq, spellings, pick(wanted, owners)), np.bool_, len(owners)).nonzero()
    rows = np.full(len(wanted), -1)
    rows[owners[found]] = found
    return rows
