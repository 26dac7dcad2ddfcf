"""Known stems inside new words: most words that a corpus lacks are built on a stem that it has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from spacy_lowres.features.keys import KeyMap, Keys, combine, hash_strings
from spacy_lowres.features.templates import Atoms
from spacy_lowres.features.words import capped
from spacy_lowres.morphology.letters import Letters

_SIZES = np.arange(2, 14)
_SPAN = np.arange(_SIZES[-1] + 1)


def run_table(values: Mapping[str, str]) -> KeyMap:
    """A key for each of some strings, found from the keys of runs of letters. Other runs give 0."""
    keys = Letters(list(values)).whole() if values else np.zeros(0, np.uint32)
    return KeyMap(keys, hash_strings(values.values()) * (keys != 0))


def describe(entries: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From (string, kind) pairs: each string's commonest kind, and roughly how often it was seen."""
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (string, kind), count in Counter(entries).items():
        kinds[string][kind] = count
    return {
        string: f"{max(counts, key=counts.__getitem__)} {min(counts.total().bit_length(), 3)}"
        for string, counts in kinds.items()
    }


def stem_atoms(stems: KeyMap, letters: Letters, head: Keys, tail: Keys) -> Atoms:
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

    match, step = np.nonzero(_SPAN[1:] < size[:, None])
    inside = first[match] + step + 1
    found_at = {
        "starts": (first, ranked),
        "starts_with_tail": (first, combine(ranked, np.where(is_last, 1, tail[after]).astype(np.uint32))),
        "ends": (after[~is_last], ranked[~is_last]),
        "ends_with_tail": (after[~is_last], combine(kind[order], tail[after])[~is_last]),
        "goes_on": (inside, ranked[match] + 2 * capped(size[match] - step, 4)),
        "began": (inside, ranked[match] + 2 * capped(step, 3)),
    }
    atoms = dict(zip(found_at, np.zeros((len(found_at), count), np.uint32), strict=True))
    for name, (places, keys) in found_at.items():
        atoms[name][places] = keys
    return atoms
