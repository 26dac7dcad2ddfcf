"""Letters and their marks."""

import unicodedata

#: The combining marks of alphabets. The vowel signs of other scripts are letters in their own right.
MARKS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"
# Unicode gives letters with a stroke or a hook no decomposition, though they are typed as the plain letter.
_UNDECOMPOSED = dict(zip("đĐłŁøØħĦŧŦɨƗʉɄɓƁɗƊƙƘƴƳı", "dDlLoOhHtTiIuUbBdDkKyYi", strict=True))


def is_mark(character: str) -> bool:
    return "\u0300" <= character <= "\u036f" or "\u1ab0" <= character <= "\u1aff" or "\u1dc0" <= character <= "\u1dff"


class _BareLetters(dict):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFD", chr(code))
        if is_mark(parts[0]):
            bare = ""
        elif parts[0].isalpha() and len(parts) > 1 and all(map(is_mark, parts[1:])):
            bare = parts[0]
        else:
            bare = chr(code)
        self[code] = bare = _UNDECOMPOSED.get(bare, bare)
        return bare


_BARE = _BareLetters()


def strip_marks(text: str) -> str:
    """The text as typed on a keyboard without marks: one character for each letter."""
    return text if text.isascii() else text.translate(_BARE)
