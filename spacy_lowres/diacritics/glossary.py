"""Spellings that overrule the rules: a restorer's own names and set phrases, and a user's glossary."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.glossary_file import read_glossary
from spacy_lowres.diacritics.glottal_stop import as_marks
from spacy_lowres.diacritics.marks import spelling_of, spelt_as, strip_marks
from spacy_lowres.diacritics.names import Names
from spacy_lowres.diacritics.phrases import Entry, Phrases, key_of
from spacy_lowres.diacritics.rules import Restored
from spacy_lowres.errors import LowresError
from spacy_lowres.features.sequences import numbered, pick

#: Entries, or the file that has them.
Glossary = Iterable[str] | str | PathLike
_LISTED = 0.99


def entries_of(glossary: Glossary | None) -> tuple[str, ...]:
    if isinstance(glossary, str | PathLike):
        glossary = read_glossary(glossary)
    entries = () if glossary is None else tuple(glossary)
    if odd := [entry for entry in entries if not isinstance(entry, str)]:
        raise LowresError(f"A glossary holds words and phrases as strings, not {odd[0]!r}.")
    return entries


@lru_cache(maxsize=4)
def indexed(entries: tuple[str, ...], has_glottal_stop: bool) -> Phrases:
    return Phrases(map(as_marks, entries) if has_glottal_stop else entries)


def spell_phrases(restored: Restored, names: Names, keys: Sequence[str], is_free: NDArray[np.bool_]) -> None:
    """The words of a known name or set phrase are spelt as one, as far as they are free to change."""
    reading = restored.reading
    spellings: dict[int, str] = {}
    for first, listed in names.phrases_in(reading.words, keys, reading.parts[::2]):
        spellings.update(enumerate(listed, first))
    if places := [place for place in spellings if is_free[place]]:
        _put(restored, places, list(map(spelt_as, restored.words[places], map(spellings.__getitem__, places))), _LISTED)


def obey_glossary(restored: Restored, glossary: Phrases, typed: Sequence[str], *, preserve: bool) -> None:
    """An entry wins over everything but an address. One without marks leaves the words as they are `typed`."""
    distinct, numbers = numbered(typed)
    keys, in_address = pick(list(map(key_of, distinct)), numbers), restored.reading.in_address
    spellings = {}
    for first, entries in glossary.find(keys, restored.reading.parts[::2]):
        words = typed[first : first + len(entries[0])]
        if not in_address[first : first + len(words)].any():
            entry = _likeliest(entries, words)
            is_left = preserve and not _is_marked(entry)
            for place, (word, spelling) in enumerate(zip(words, entry, strict=True), first):
                spellings[place] = word if is_left else spelt_as(word, spelling)
    _put(restored, list(spellings), list(spellings.values()), 1)


def _likeliest(entries: list[Entry], words: Sequence[str]) -> Entry:
    """Of entries with the same letters: the one whose marks were typed, then whose capitals were, then the last."""

    def fit(entry: Entry) -> tuple[bool, bool]:
        has_marks = _is_marked(entry) and list(map(spelling_of, entry)) == list(map(spelling_of, words))
        return has_marks, [word[0].isupper() for word in entry] == [word[0].isupper() for word in words]

    return max(reversed(entries), key=fit) if len(entries) > 1 else entries[0]


def _is_marked(words: Sequence[str]) -> bool:
    return any(strip_marks(word) != word for word in words)


def _put(restored: Restored, places: list[int], words: list[str], confidence: float) -> None:
    restored.words[places], restored.confidences[places] = words, confidence
    for place in places:
        restored.alternatives[place] = ()
