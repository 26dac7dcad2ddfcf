"""The cells of a CSV or TSV file, as runs whose places are offsets in its source.

The csv module gives no offsets, and writing through it would change the quoting.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents.runs import Paragraph, Run
from spacy_lowres.errors import LowresError

# The separator and the header are looked for in this many rows.
_TOP_ROWS = 100
_LETTER = re.compile(r"[^\W\d_]")
_FORMULA = re.compile(r'"?(?:=|[+@-]\w+\()')


def paragraphs(source: str, separators: str, columns: Sequence[str] = ()) -> Iterator[Paragraph]:
    """Every cell with text, or those under the named columns. `separators` are the possible ones, likeliest first."""
    ranked = sorted(separators, key=lambda separator: -_regularity(source, separator))
    rows, wanted = _below_header(source, ranked, columns) if columns else (_rows(source, ranked[0]), None)
    for row in rows:
        for number, cell in enumerate(row):
            if (wanted is None or number in wanted) and _LETTER.search(cell.text) and not _FORMULA.match(cell.text):
                yield [cell]


def _rows(source: str, separator: str) -> Iterator[list[Run]]:
    between = re.escape(separator)
    row = []
    for cell in re.finditer(rf'( *"[^"]*(?:""[^"]*)*" *|[^{between}\r\n]*)({between}|\r\n?|\n|\Z)', source):
        row.append(Run(cell[1], cell.span(1)))
        if cell[2] != separator:
            yield row
            row = []


def _regularity(source: str, separator: str) -> int:
    """How many of the top rows this separator cuts into the same number of cells."""
    widths = Counter(len(row) for row in islice(_rows(source, separator), _TOP_ROWS) if len(row) > 1)
    return max(widths.values(), default=0)


def _below_header(source: str, separators: list[str], columns: Sequence[str]) -> tuple[Iterator[list[Run]], set[int]]:
    names = set(map(_name, columns))
    for separator in separators:
        rows = _rows(source, separator)
        for row in islice(rows, _TOP_ROWS):
            header = [_name(cell.text) for cell in row]
            if names <= set(header):
                return rows, {number for number, name in enumerate(header) if name in names}
    top = ([cell.text for cell in row if cell.text] for row in islice(_rows(source, separators[0]), _TOP_ROWS))
    widest = max(top, key=len)
    found = ", ".join(widest)[:200]
    raise LowresError(
        f"no row at the top has the column names {', '.join(columns)}. The header seems to be: {found!r}."
    )


def _name(text: str) -> str:
    return " ".join(strip_marks(text).casefold().strip().strip('"').split())
