"""Letters and their marks."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

# The combining marks of alphabets. The vowel signs of other scripts are letters in their own right.
_MARKS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"
_MARK = re.compile(f"[{_MARKS}]")
_LETTER = re.compile(f".[{_MARKS}]*", re.DOTALL)
# Unicode counts two apostrophes as letters, and `\w` takes in footnote numbers.
_ALPHABETIC = r"[^\W\d_ʻʼ¹²³⁰⁴-⁹]"
#: A run of letters. A soft hyphen is part of the word. For speed, the loop is skipped where ASCII follows.
WORD = re.compile(rf"({_ALPHABETIC}[A-Za-z]*(?:(?![^\0-\x7f])|(?:(?:{_ALPHABETIC}|[{_MARKS}\u00ad])[A-Za-z]*)*))")
SOFT_HYPHENS = re.compile(rf"(\u00ad+)(?={_ALPHABETIC})")
# Unicode gives letters with a stroke or a hook no decomposition, though they are typed as the plain letter.
_UNDECOMPOSED = dict(zip("đĐłŁøØħĦŧŦɨƗʉɄɓƁɗƊƙƘƴƳ", "dDlLoOhHtTiIuUbBdDkKyY", strict=True))


class _BareLetters(dict):
    def __missing__(self, code: int) -> str:
        base = _MARK.sub("", unicodedata.normalize("NFD", chr(code)))
        bare = base if not base or (len(base) == 1 and base.isalpha()) else chr(code)
        self[code] = bare = _UNDECOMPOSED.get(bare, bare)
        return bare


_BARE = _BareLetters()


def strip_marks(text: str) -> str:
    """The text as typed on a keyboard without marks: one character for each letter."""
    return text if text.isascii() else text.translate(_BARE)


def spelling_of(word: str) -> str:
    """The form in which words are counted and compared: lower case, composed."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", word.lower())


def letters(word: str) -> Sequence[str]:
    """Each letter with the marks that follow it."""
    return _LETTER.findall(word) if _MARK.search(word) else word


def marks_of(letter: str) -> str:
    """What sets a letter apart from its bare form: its combining marks, after its base if that has a stroke."""
    parts = unicodedata.normalize("NFD", letter)
    return parts if parts[0] in _UNDECOMPOSED else parts[1:]


def keeps_marks(typed: str, spelling: str) -> bool:
    """Whether a spelling has every mark that was typed."""
    pairs = zip(letters(typed), letters(spelling), strict=True)
    return all(old == new or set(marks_of(old)) <= set(marks_of(new)) for old, new in pairs)


def respell(word: str, spelling: str) -> str:
    """The word in another spelling, with its case kept, and its unchanged letters exactly as they were."""
    if word.isascii() and word[1:].islower():
        return spelling if word.islower() else unicodedata.normalize("NFC", spelling.capitalize())
    return "".join(
        old if spelling_of(old) == new else new if old[0].islower() else unicodedata.normalize("NFC", new.upper())
        for old, new in zip(letters(word), letters(spelling), strict=True)
    )


def hyphenated_like(word: str, spelling: str) -> str:
    """The spelling with the word's soft hyphens."""
    parts, remaining = SOFT_HYPHENS.split(word), iter(letters(spelling))
    parts[::2] = ["".join(islice(remaining, len(letters(part)))) for part in parts[::2]]
    return "".join(parts)


@lru_cache(maxsize=4096)
def spelt_as(word: str, listed: str) -> str:
    """The word with the marks of a listed one, and with its own capitals and soft hyphens."""
    whole, spelling = SOFT_HYPHENS.sub("", word), spelling_of(listed.replace("\u00ad", ""))
    return hyphenated_like(word, respell(whole, spelling)) if len(letters(whole)) == len(letters(spelling)) else word
