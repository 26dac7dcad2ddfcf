"""The top of a table as people save it: any titles, then perhaps a header, then the data."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

Row = Sequence[str]
#: Titles and the header are looked for in this many rows.
TOP_ROWS = 100
# A title can pass for a row of data, but more such rows than this are the table itself.
_MOST_TITLES_LIKE_DATA = 4
_IGNORED = re.compile(r'[\s_.:"\u0300-\u036f-]')


class Top(NamedTuple):
    #: The header's cells as `heading` spells them, or none where there is no header.
    headings: list[str]
    #: How many rows stand above the data.
    size: int


def heading(cell: str) -> str:
    """A column's name as it is compared: without case, marks, quotes or spacing."""
    return _IGNORED.sub("", unicodedata.normalize("NFD", cell).casefold())


def find_top(
    rows: Iterable[Row],
    is_header: Callable[[list[str]], bool] = lambda headings: False,
    is_data: Callable[[Row], bool] = lambda row: False,
) -> Top | None:
    """What stands above the data: all down to the first header or, without one, all above the first row of data."""
    top = list(islice(rows, TOP_ROWS))
    data_rows: list[int] = []
    for number, row in enumerate(top):
        if is_header(headings := list(map(heading, row))):
            return Top(headings, number + 1)
        if is_data(row):
            data_rows.append(number)
        if len(data_rows) > _MOST_TITLES_LIKE_DATA:
            break
    if not data_rows:
        return None
    first = data_rows[0]
    # One word right above the data is likelier a row that lacks its other cells, which the reader should report.
    return Top([], first - (first > 0 and len(" ".join(top[first - 1]).split()) == 1))
