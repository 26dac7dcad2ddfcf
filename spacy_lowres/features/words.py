"""What a word shows by itself."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from spacy_lowres.features.keys import Keys, first_letters, hash_strings, opening_keys, suffix_keys
from spacy_lowres.features.sequences import Lengths, sizes_of

# Joiners, soft hyphens and the nukta change how a word is drawn, not which word it is.
_SAME_WORD = str.maketrans({**dict.fromkeys("\u200c\u200d\u00ad\u093c\ufeff"), "’": "'", "ʼ": "'"})
# Letters and signs that neither normalising nor the table above can change.
_is_plain = re.compile("[ँ-नप-रलळव-हा-्]+").fullmatch
_DIGITS = re.compile(r"\d+")


def normal_form(word: str) -> str:
    """One form for the ways of writing a word: lower case, composed, and with 0 for any run of digits."""
    if not word.isascii():
        if _is_plain(word):
            return word
        word = unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).translate(_SAME_WORD)) or word
        if "\u0900" <= word[0] <= "\u097f":
            word = word.replace(":", "ः")
    word = word.lower()
    return word if word.isalpha() else _DIGITS.sub("0", word)


def shape(word: str) -> str:
    """The kind of its first and last characters, and of its capitals."""
    if word.isalpha() and word.islower():
        return "aLL"
    if _is_plain(word):
        return "LL"
    word = unicodedata.normalize("NFC", word)  # A combining mark would start a new word for `istitle`.
    case = "A" if word.isupper() else "a" if word.islower() else "Aa" if word.istitle() else "aA"
    first, last = word[0], word[-1]
    kinds = unicodedata.category(first)[0] + ("L" if last.isalpha() else unicodedata.category(last)[0])
    return f"{case if word.lower() != word.upper() else ''}{kinds.replace('M', 'L')}{'-' * ('-' in word)}"


class Forms(NamedTuple):
    """The normal forms of some words: their lengths, keys and first letters, and the keys of their affixes."""

    strings: list[str]
    sizes: Lengths
    keys: Keys
    letters: Keys
    prefixes: Keys
    suffixes: Keys

    @classmethod
    def of(cls, words: Sequence[str], longest_prefix: int, longest_suffix: int) -> "Forms":
        forms = list(map(normal_form, words))
        sizes, letters = sizes_of(forms), first_letters(forms, longest_prefix)
        return cls(
            forms, sizes, hash_strings(forms), letters, opening_keys(letters), suffix_keys(forms, longest_suffix)
        )


def string_keys(rows: Sequence[Sequence[str]], width: int) -> Keys:
    """A matrix of keys from a few strings for each word, cut or padded to `width`."""
    padding = [""] * width
    return hash_strings(string for row in rows for string in [*row, *padding][:width]).reshape(len(rows), width)
