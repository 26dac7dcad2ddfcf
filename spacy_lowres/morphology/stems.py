"""Known stems inside new words: most words that a corpus lacks are built on a stem that it has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from spacy_lowres.features.keys import KeyIndex, Keys, combine, hash_strings
from spacy_lowres.morphology.letters import Letters

_SIZES = np.arange(2, 14)
_SPAN = np.arange(_SIZES[-1] + 1)


class StringTable:
    """A key for each of some strings, found from the keys of runs of letters. Other runs give 0."""

    def __init__(self, values: Mapping[str, str]) -> None:
        keys = Letters(list(values)).whole() if values else np.zeros(0, np.uint32)
        self._index = KeyIndex(keys)
        self._values = np.zeros(len(self._index), np.uint32)
        self._values[self._index.rows(keys)] = hash_strings(values.values())
        self._values[0] = 0

    def __getitem__(self, keys: Keys) -> Keys:
        return self._values.take(self._index.rows(keys))


def describe(entries: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From (string, kind) pairs: each string's commonest kind, and roughly how often it was seen."""
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (string, kind), count in Counter(entries).items():
        kinds[string][kind] = count
    return {
        string: f"{max(counts, key=counts.__getitem__)} {min(counts.total().bit_length(), 3)}"
        for string, counts in kinds.items()
    }


def stem_features(stems: StringTable, letters: Letters, head: Keys, tail: Keys) -> Keys:
    """For each letter: the longest known stem that starts with it, that ends before it, and that runs across it.

    `head` and `tail` say of each letter whether what stands before it is a known run of prefixes, and whether what
    starts with it is a known run of suffixes.
    """
    here, count = letters.here[:, None], len(letters.here)
    ends = np.minimum(here + _SIZES, letters.end[:, None] + 1)
    found = stems[letters.keys(here, ends)]
    first, column = np.nonzero(found)
    size, kind = _SIZES[column], found[first, column]
    is_last = ends[first, column] == letters.end[first]
    after = np.minimum(first + size, count - 1)
    fits = (head[first] != 0) * 2 + (is_last | (tail[after] != 0))
    described = combine(kind, np.minimum(size, 7).astype(np.uint32), fits.astype(np.uint32))
    # Later assignments win, so the best match comes last: one with known affixes around it, and then the longest.
    order = np.argsort((fits == 3) * 100 + size, kind="stable")
    first, size, described, is_last, after = first[order], size[order], described[order], is_last[order], after[order]
    best = np.zeros(len(letters.lengths), np.int64)
    best[letters.word[first]] = np.arange(len(first))
    is_best = best[letters.word[first]] == np.arange(len(first))
    ranked = described + is_best

    features = np.zeros((count, 6), np.uint32)
    features[first, 0] = ranked
    features[first, 1] = combine(ranked, np.where(is_last, 1, tail[after]).astype(np.uint32))
    features[after[~is_last], 2] = ranked[~is_last]
    features[after[~is_last], 3] = combine(kind[order], tail[after])[~is_last]
    match, step = np.nonzero(_SPAN[1:] < size[:, None])
    inside = first[match] + step + 1
    features[inside, 4] = ranked[match] + (np.minimum(size[match] - step, 4) * 2).astype(np.uint32)
    features[inside, 5] = ranked[match] + (np.minimum(step, 3) * 2).astype(np.uint32)
    return features
