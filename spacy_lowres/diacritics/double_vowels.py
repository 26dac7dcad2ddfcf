"""Reading doubled vowels as long ones, where the word is not really spelt with two."""

import re
import unicodedata
from itertools import combinations

from spacy_lowres.diacritics.lexicon import Lexicon
from spacy_lowres.diacritics.marks import keeps_marks, spelling_of, strip_marks

_MOST_DOUBLES = 5
_MACRON = "\u0304"


def with_macrons(word: str, doubled: re.Pattern, lexicon: Lexicon) -> tuple[str, bool]:
    """The likeliest reading of a word's doubled vowels, and whether the lexicon bears it out."""
    places = [match.start() for match in doubled.finditer(word.lower())] if len(word.lower()) == len(word) else []
    if not places or len(places) > _MOST_DOUBLES:
        return word, False
    readings = [_shorten(word, some) for size in range(len(places) + 1) for some in combinations(places, size)]
    support = [_support(reading, lexicon) for reading in readings]
    if max(support) > 0:
        return readings[support.index(max(support))], True
    return readings[-1], False


def _shorten(word: str, places: tuple[int, ...]) -> str:
    for place in reversed(places):
        word = word[:place] + unicodedata.normalize("NFC", word[place] + _MACRON) + word[place + 2 :]
    return word


def _support(reading: str, lexicon: Lexicon) -> float:
    typed = spelling_of(reading)
    attested = lexicon.attested(strip_marks(typed))
    return sum(evidence for spelling, evidence in attested.items() if keeps_marks(typed, spelling))
