"""Which written words a restorer may change at all."""

import re

from spacy_lowres.diacritics.marks import letters, spelling_of, strip_marks
from spacy_lowres.diacritics.speller import Speller

_ROMAN_NUMERAL = re.compile("[IVX]{2,}")
_HUMP = re.compile("[a-z]{3}[A-Z][a-z]")


def is_eligible(word: str, bare: str, speller: Speller) -> bool:
    """Whether the word has only letters, none but the language's marks, and is no identifier."""
    if not bare.isalpha() or (not bare.islower() and _is_identifier(bare, speller)):
        return False
    if word.isascii():
        return True
    spelt, key = letters(spelling_of(word)), bare.lower()
    return len(spelt) == len(key) == len(letters(word)) and all(
        letter == plain or letter in speller.marked_letters for letter, plain in zip(spelt, key, strict=True)
    )


def _is_identifier(bare: str, speller: Speller) -> bool:
    """A Roman numeral, or camelCase as against a word whose typist had only the capitals of the marked letters."""
    if bare.istitle() or bare.isupper():
        return _ROMAN_NUMERAL.fullmatch(bare) is not None
    markable = strip_marks("".join(speller.marked_letters))
    if any(letter.isupper() and letter.lower() not in markable for letter in bare[1:]):
        return True
    return _HUMP.search(bare) is not None and bare.lower() not in speller.lexicon
