"""The ʻokina, and any glottal stop that is written like it. People leave it out as they do a macron.

So it is read as a mark of the vowel after it, and learned like any other. That keeps a text's length and offsets.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from spacy_lowres.diacritics.marks import WORD, letters, strip_marks

MARK = "\u0312"
OKINA = "ʻ"
_LETTERS = "ʻʼʽꞌꞋ"
#: What keyboards and word processors give instead.
_STAND_INS = "'‘’`´‛′"
# Markup and code read these, so a restorer never adds one.
_SYNTAX = "'`"
_SIGN = f"[{_LETTERS}{_STAND_INS}]"
_NO_SIGNS = str.maketrans("", "", _LETTERS + _STAND_INS)
_VOWELS = "".join(letter for letter in map(chr, range(0x250)) if strip_marks(letter).lower() in tuple("aeiou"))
# After a consonant, the sign is an apostrophe: l'eau, ng'ombe.
_STOP = re.compile(rf"({_SIGN})(?<![b-df-hj-np-tv-zB-DF-HJ-NP-TV-Z].)([{_VOWELS}][\u0300-\u036f]*)")
_INSIDE_WORD = re.compile(rf"{_SIGN}(?<=[\w\u0300-\u036f].)\w")
# A language has the letter if this share of its words show it inside them, and few of its signs there are apostrophes.
_OF_WORDS, _OF_SIGNS = 0.005, 0.8


class GlottalStop(NamedTuple):
    """How a text writes it at the start of a word, and inside one."""

    opening: str = OKINA
    inner: str = OKINA
    #: Whether that is with the letter itself, which then replaces what was typed for it.
    is_proper: bool = True

    @classmethod
    def found_in(cls, texts: Iterable[str]) -> "GlottalStop | None":
        text = "\n".join(texts)
        opening: Counter[str] = Counter()
        inner: Counter[str] = Counter()
        for stop in _STOP.finditer(text):
            (inner if _INSIDE_WORD.match(text, stop.start()) else opening)[stop[1]] += 1
        if inner.total() < max(2, _OF_WORDS * text.count(" "), _OF_SIGNS * len(_INSIDE_WORD.findall(text))):
            return None
        if (usual := inner.most_common(1)[0][0]) in _LETTERS + _SYNTAX:
            return cls(usual, usual) if usual in _LETTERS else cls(is_proper=False)
        first = next((sign for sign, _ in opening.most_common() if sign not in _SYNTAX), usual)
        return cls(first, usual, is_proper=False)

    def is_from_any_keyboard(self, typed: str) -> bool:
        """Whether a word has neither marks nor the proper letter, and so does not show a writer who uses marks."""
        return strip_marks(typed) == typed and not (self.inner in _LETTERS and self.inner in typed)

    def written(self, spelling: str, typed: str = "", *, mends: bool = False, may_be_quoted: bool = False) -> str:
        """From `as_marks` back to letters. A sign that was typed is never lost, as it may be a quotation mark."""
        signs = (stop[1] for stop in _STOP.finditer(typed))
        parts: list[str] = []
        for new, old in zip_longest(letters(spelling), letters(as_marks(typed)), fillvalue=""):
            sign = (self.inner if parts else self.opening) * (MARK in new)
            if MARK in old:
                given = next(signs, "")
                sign = sign if sign and mends and self.is_proper and (parts or not may_be_quoted) else given
            parts.append(sign + new.replace(MARK, ""))
        return "".join(parts)


def as_marks(text: str) -> str:
    return _STOP.sub(rf"\2{MARK}", text)


def as_learned(texts: Sequence[str]) -> Sequence[str]:
    """Correctly spelt texts, with their glottal stops as marks if their language has that letter."""
    return list(map(as_marks, texts)) if GlottalStop.found_in(texts) else texts


def without_stops(text: str) -> str:
    """And without any other marks."""
    return strip_marks(text.translate(_NO_SIGNS))


def paired_words(typed: str, restored: str) -> Iterator[tuple[str, str]]:
    """Each word of a text, and what it has become."""
    has_gained = len(_STOP.findall(restored)) > len(_STOP.findall(typed))
    old, new = (
        [text[slice(*word.span())] for word in WORD.finditer(as_marks(text) if has_gained else text)]
        for text in (typed, restored)
    )
    return zip(old, new, strict=False)
