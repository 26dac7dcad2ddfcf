"""What a word shows by itself."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from spacy_lowres.features.keys import Keys, first_letters, hash_strings, opening_keys, suffix_keys
from spacy_lowres.features.sequences import Lengths, sizes_of
from spacy_lowres.features.templates import Atoms

_INVISIBLE = re.compile("[\u00ad\u200c\u200d\ufeff]")
_APOSTROPHES = re.compile("[’ʼ᾽΄´]")
_DIGITS = re.compile(r"\d\d*")
_NUKTA = "\u093c"
# Letters and signs that normalising cannot change.
_is_plain = re.compile("[ँ-नप-रलळव-हा-्]+").fullmatch
_AFFIX = 6


def normalised(text: str) -> str:
    """Without what changes how words are drawn but not which they are. Marks stand apart, and any number is 0."""
    return unicodedata.normalize("NFD", _APOSTROPHES.sub("'", _DIGITS.sub("0", _INVISIBLE.sub("", text))))


def normal_form(word: str) -> str:
    """A normalised word in lower case and composed. Devanagari loses its nukta, and a colon in it is a visarga."""
    if word.isascii() and word.isalpha():
        return word.lower()
    if _is_plain(word):
        return word
    word = unicodedata.normalize("NFC", normalised(word).replace(_NUKTA, "")) or word
    return (word.replace(":", "ः") if "\u0900" <= word[:1] <= "\u097f" else word).lower()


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
    def of(cls, words: Sequence[str], longest_prefix: int = _AFFIX, longest_suffix: int = _AFFIX) -> "Forms":
        forms = list(map(normal_form, words))
        sizes, letters = sizes_of(forms), first_letters(forms, longest_prefix)
        return cls(
            forms, sizes, hash_strings(forms), letters, opening_keys(letters), suffix_keys(forms, longest_suffix)
        )

    def atoms(self, words: Sequence[str]) -> Atoms:
        """`form`, `shape`, `length`, and `prefix1` and `suffix1` to `prefix6` and `suffix6`."""
        own = {"form": self.keys, "shape": hash_strings(map(shape, words)), "length": capped(self.sizes, 12)}
        return own | series("prefix", self.prefixes[:, :_AFFIX]) | series("suffix", self.suffixes[:, :_AFFIX])


def series(name: str, columns: Keys, first: int = 1) -> Atoms:
    """An atom for each column, such as `suffix1`, `suffix2` and so on."""
    return dict(zip(_numbered_names(name, first, columns.shape[1]), columns.T, strict=False))


@cache
def _numbered_names(name: str, first: int, count: int) -> list[str]:
    return [f"{name}{number}" for number in range(first, first + count)]


def string_atoms(names: Sequence[str], rows: Sequence[Sequence[str]]) -> Atoms:
    """From a few strings for each item, in the order of the names. One that is empty or left out is absent."""
    size = len(names)
    keys = hash_strings(chain.from_iterable([row if len(row) == size else [*row, *[""] * size][:size] for row in rows]))
    return dict(zip(names, keys.reshape(len(rows), size).T, strict=True))


def capped(numbers: np.ndarray, most: int) -> Keys:
    return np.minimum(numbers, most).astype(np.uint32)
