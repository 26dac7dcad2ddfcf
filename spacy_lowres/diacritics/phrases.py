"""Words and phrases with a fixed spelling, found in a text whatever its marks and letter case."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, count, pairwise
from typing import NamedTuple

from spacy_lowres.diacritics.marks import WORD, strip_marks

# A phrase runs on across spaces, a hyphen or a wrapped line, but not into the next paragraph or cell.
_JOINS = re.compile(r"[^\S\t\n\r\u2029]*(?:[-‐‑]|\r\n|[\n\r])?[^\S\t\n\r\u2029]*").fullmatch
_PARTS = re.compile(r"\t|\u2029|\n\s*\n|\r\s*\r").search


#: Its words.
Entry = tuple[str, ...]


class Match(NamedTuple):
    #: The number of the first word.
    first: int
    #: Each entry that has these letters.
    entries: list[Entry]


def key_of(text: str) -> str:
    return strip_marks(text.replace("\u00ad", "")).lower()


class Phrases:
    def __init__(self, entries: Iterable[str]) -> None:
        self._entries: dict[tuple[str, ...], tuple[str, ...]] = {}
        #: For the first two words of any entry, or its only one, the numbers of words that such entries have.
        self._sizes: dict[tuple[str, ...], set[int]] = {}
        for entry in entries:
            if key := tuple(WORD.findall(key_of(entry))):
                self._entries[key] = (*self._entries.get(key, ()), entry)
                self._sizes.setdefault(key[:2], set()).add(len(key))

    def __bool__(self) -> bool:
        return bool(self._entries)

    def find(self, keys: Sequence[str], gaps: Sequence[str]) -> list[Match]:
        """Shortest first, so that a longer match can overrule. `keys` are the words by `key_of`, each after its gap."""
        found = []
        for openings in (zip(keys), pairwise(keys)):
            sizes = list(map(self._sizes.get, openings))
            for first in compress(count(), sizes):
                for size in sizes[first] or ():
                    if first + size <= len(keys) and (listed := self._entries.get(tuple(keys[first : first + size]))):
                        found.append((size, -first, _fitting(listed, tuple(gaps[first + 1 : first + size]))))
        return [Match(-first, entries) for _, first, entries in sorted(found) if entries]


@lru_cache(maxsize=4096)
def _fitting(entries: tuple[str, ...], gaps: tuple[str, ...]) -> list[Entry]:
    """Punctuation may come between two words only where the entry has some too."""
    return [
        tuple(parts[1::2])
        for parts in map(WORD.split, entries)
        if all(
            _JOINS(typed) or not (_JOINS(own) or _PARTS(typed)) for typed, own in zip(gaps, parts[2::2], strict=False)
        )
    ]
