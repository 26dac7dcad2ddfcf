"""Finding a table's header, and the columns that a user has named."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy_lowres.errors import LowresError
from spacy_lowres.headers import find_top, heading

#: The text of each cell that has any, by the number of its column.
Row = dict[int, str]
#: A cell such as TAUPO-01, by which other tables know its row.
CODE = re.compile(r"[A-Z]+(?:-[A-Z]+)*(?:-\d+)+")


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
    """The first row that is fuller than a title is. A header may lack a name or two."""
    widest = max(map(len, top), default=0)
    return next((list(row.values()) for row in top if len(row) > widest / 2), [])


def no_such_columns(names: Iterable[str], header: Iterable[str]) -> LowresError:
    found = ", ".join(header)[:200]
    return LowresError(f"no row at the top has the column names {', '.join(names)}. The header seems to be: {found!r}.")
