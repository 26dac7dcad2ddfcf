"""One form for a word in capitals or lower case, and another for it with or without accents."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_MARKS = re.compile("[\u0300-\u036f]")
_DIGITS = re.compile(r"\d\d*")
_APOSTROPHES = re.compile("[’ʼ᾽΄´]")
_INVISIBLE = re.compile("[\u00ad\u200c\u200d\ufeff]")
_LONGEST = 200


class Spellings(NamedTuple):
    written: list[str]
    bare: list[str]


def spellings(words: Sequence[str]) -> Spellings:
    """The words are worked on as one string, which is several times as fast as one by one."""
    text = "".join([word[:_LONGEST].replace("\n", " ") + "\n" for word in words])
    text = _APOSTROPHES.sub("'", _DIGITS.sub("0", _INVISIBLE.sub("", text)))
    written = unicodedata.normalize("NFD", text).casefold()
    return Spellings(written.split("\n")[:-1], _MARKS.sub("", written).split("\n")[:-1])
