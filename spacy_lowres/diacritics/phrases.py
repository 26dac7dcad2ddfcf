"""Words and phrases with a fixed spelling, found in a text whatever its marks and letter case."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, pairwise
from typing import NamedTuple

from spacy_lowres.diacritics.marks import WORD, strip_marks

# A phrase runs on across spaces, a hyphen or a wrapped line, but not into the next paragraph or cell.
_JOINS = re.compile(r"[^\S\t\n\r\u2029]*(?:[-‐‑]|\r\n|[\n\r])?[^\S\t\n\r\u2029]*").fullmatch
_PARTS = re.compile(r"\t|\u2029|\n\s*\n|\r\s*\r").search


class Match(NamedTuple):
    #: The number of the first word.
    first: int
    #: The words of each entry that has these letters.
    entries: list[list[str]]


def key_of(text: str) -> str:
    return strip_marks(text.replace("\u00ad", "")).lower()


class Phrases:
    def __init__(self, entries: Iterable[str]) -> None:
        self._entries: dict[tuple[str, ...], list[str]] = {}
        #: For the first two words of any entry, or its only one, the numbers of words that such entries have.
        self._sizes: dict[tuple[str, ...], set[int]] = {}
        for entry in entries:
            if key := tuple(WORD.findall(key_of(entry))):
                self._entries.setdefault(key, []).append(entry)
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
                    if entries := list(self._fitting(keys[first : first + size], gaps[first + 1 : first + size])):
                        found.append(Match(first, entries))
        return sorted(found, key=lambda match: (len(match.entries[0]), -match.first))

    def _fitting(self, keys: Sequence[str], gaps: Sequence[str]) -> Iterator[list[str]]:
        """Punctuation may come between two words only where the entry has some too."""
        for entry in self._entries.get(tuple(keys), ()):
            parts = WORD.split(entry)
            pairs = zip(gaps, parts[2::2], strict=False)
            if all(_JOINS(typed) or not (_JOINS(listed) or _PARTS(typed)) for typed, listed in pairs):
                yield parts[1::2]
