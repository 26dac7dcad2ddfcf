"""Finding a table's header, the columns that a user has named, and those that programs read."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy_lowres.documents.review import Restorer
from spacy_lowres.errors import LowresError
from spacy_lowres.headers import find_top, heading

#: The text of each cell that has any, by the number of its column.
Row = dict[int, str]
#: A cell such as TAUPO-01, by which other tables know its row.
CODE = re.compile(r"[A-Z]+(?:-[A-Z]+)*(?:-\d+)+")
_HEADS_IDENTIFIERS = re.compile(
    r"(?i:(?:.*[\s_-])?(?:id|key|slug|handle|sku|code|user.?name|login|password|permalink))|.*[a-z]I[Dd]"
)

#: The reasons for which a cell is left.
RELIED_ON, IDENTIFIES = "formulas or filters rely on it", "it identifies its row (to change that, name its column)"
_EXAMPLES = 3


class Selection(NamedTuple):
    header_row: int
    columns: set[int]

    def has(self, row: int, column: int) -> bool:
        return row > self.header_row and column in self.columns


def select(top: Sequence[Row], names: Iterable[str]) -> Selection | None:
    """The first row that has all these names, whatever their case and marks."""
    wanted = set(map(heading, names))
    if not (found := find_top((list(row.values()) for row in top), is_header=wanted.issubset)):
        return None
    header = zip(top[found.size - 1], found.headings, strict=True)
    return Selection(found.size - 1, {column for column, name in header if name in wanted})


def likely_header(top: Sequence[Row]) -> list[str]:
    return list(_header(top)[1].values())


class Identifiers:
    """The cells by which programs know a row: those with no space in them, under a heading such as id or slug."""

    def __init__(self, top: Sequence[Row]) -> None:
        number, header = _header(top)
        self._cells = Selection(number, {key for key, name in header.items() if _HEADS_IDENTIFIERS.fullmatch(name)})

    def has(self, row: int, column: int, text: str) -> bool:
        return self._cells.has(row, column) and " " not in text.strip()


def _header(top: Sequence[Row]) -> tuple[int, Row]:
    """The first row that is fuller than a title is, with its number. A header may lack a name or two."""
    widest = max(map(len, top), default=0)
    return next(((number, row) for number, row in enumerate(top) if len(row) > widest / 2), (0, {}))


def note_on(texts: Sequence[str], reason: str, restorer: Restorer) -> str | None:
    """What to tell the user, if any of these texts that are left would have changed."""
    reviews = zip(texts, restorer.review(texts), strict=True) if texts else ()
    if not (left := [text for text, words in reviews if any(word.restored != word.original for word in words)]):
        return None
    more = f" and {len(left) - _EXAMPLES:,} more" if len(left) > _EXAMPLES else ""
    examples = ", ".join(repr(text[:40]) for text in left[:_EXAMPLES])
    return f"has text that is left as typed, because {reason}: {examples}{more}."


def no_such_columns(names: Iterable[str], header: Iterable[str]) -> LowresError:
    found = ", ".join(header)[:200]
    return LowresError(f"no row at the top has the column names {', '.join(names)}. The header seems to be: {found!r}.")
