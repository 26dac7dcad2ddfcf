"""Letters that stand for themselves: a grade, a list marker, a speaker, a block of a building."""

import re
from collections.abc import Sequence

from spacy_lowres.diacritics.marks import strip_marks

# Only the near end of a gap is read, however long it is.
_NEAR = 40
_OPENS_LINE = re.compile(r"""[\n\r\t|][ \d.*•#>"“(\[-]*\Z""").search
_ENDS_LINE = re.compile(r"""[+*"” -]*[\n\r\t|]""").match
_ENDS_MARKER = re.compile(r"[.:)\]]\s").match
_ENDS_PHRASE = re.compile(r"\s*[\n\r]|\s?[^\s\w'’“\"(-]|-\s").match


def is_label(parts: list[str], place: int) -> bool:
    """Whether the one-letter word `parts[place]` is a label. Parts are gaps and words by turns."""
    before, after = parts[place - 1][-_NEAR:], parts[place + 1][:_NEAR]
    if _OPENS_LINE(before) and (_ENDS_LINE(after) or _ENDS_MARKER(after)):
        return True
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        return True
    if before == " " and parts[place].isupper() and not parts[place - 2].isupper() and _ENDS_PHRASE(after):
        return True
    if not any(map(_is_letter, parts[max(place - 2, 1) : place : 2] + parts[place + 2 : place + 3])):
        return False
    return any(_is_list(parts[first : first + 5]) for first in range(max(place - 4, 1), place + 1, 2))


def _is_list(parts: Sequence[str]) -> bool:
    """Three letters with commas between."""
    return len(parts) == 5 and parts[1].strip() == parts[3].strip() == "," and all(map(_is_letter, parts[::2]))


def _is_letter(word: str) -> bool:
    return len(strip_marks(word)) == 1
