"""CSV and TSV files. The csv module gives no offsets, and writing through it would change the quoting."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from spacy_lowres.documents import columns
from spacy_lowres.documents.kinds import MEGABYTE, Kind
from spacy_lowres.documents.office.formulas import Formulas
from spacy_lowres.documents.review import Restorer
from spacy_lowres.documents.runs import NEW_PARAGRAPH, Run
from spacy_lowres.documents.text import TextDocument
from spacy_lowres.headers import TOP_ROWS

_LETTER = re.compile(r"[^\W\d_]")
_FORMULA = re.compile(r'"?(?:=|[+@-]\w+\()')
_FORMULA_WITH_TEXT = re.compile(r'=[A-Z][^"=\r\n]*=?"', re.IGNORECASE)
_STATED_SEPARATOR = re.compile(r'(?i)"?sep=([^\r\n"])"?\1*[\r\n]+')
# The top of a table is judged by this many characters at most.
_TOP_SIZE = 1 << 20
_MOST_NOTED = 100_000


class Table(TextDocument):
    limit = 200 * MEGABYTE
    has_columns = True

    def _declared_encoding(self) -> str | None:
        """Excel takes UTF-8 without a byte-order mark for a code page."""
        return "ascii" if self._data.isascii() else None

    def _can_stay_in_its_encoding(self, text: str) -> bool:
        """After a sep= line, Excel ignores UTF-8's byte-order mark too."""
        is_misread = self.encoding == "utf-8" and self._mark and _STATED_SEPARATOR.match(text)
        return not is_misread and super()._can_stay_in_its_encoding(text)

    def _as_unicode(self, text: str) -> tuple[str, str]:
        if not _STATED_SEPARATOR.match(text):
            return super()._as_unicode(text)
        self._note("starts with a sep= line, after which Excel does not recognise UTF-8.")
        return text, "utf-16"

    def headers(self) -> list[str]:
        return columns.likely_header(self._top(self._separators[0]))

    def _runs(self, restorer: Restorer) -> Iterator[Run]:
        formulas, relied_on = Formulas(), dict[str, None]()
        if _FORMULA_WITH_TEXT.search(self.source):
            cells = self._cells(self._separators[0], len(self.source))
            formulas.add(_text(cell) for *_, cell in cells if _FORMULA.match(cell[1]))
        for run in super()._runs(restorer):
            if formulas.strings and run.place and formulas.mention(run.text):
                relied_on[run.text] = None
            else:
                yield run
        self._note(columns.note_on(list(relied_on), columns.RELIED_ON, restorer))
        self._note(columns.note_on(list(self._identifiers), columns.IDENTIFIES, restorer))

    def _runs_in(self, language: str) -> Iterator[Run]:
        separator, selection = self._selection() if self.options.columns else (self._separators[0], None)
        identifiers = columns.Identifiers([] if selection else self._top(separator))
        for row, column, cell in self._cells(separator, len(self.source)):
            if (not selection or selection.has(row, column)) and _LETTER.search(cell[1]):
                start, end = cell.span(1)
                if cell[1][0] == cell[1][-1] == '"':
                    start, end = start + 1, end - 1
                if identifiers.has(row, column, cell[1]):
                    if len(self._identifiers) < _MOST_NOTED:
                        self._identifiers[self.source[start:end]] = None
                elif not (_FORMULA.match(cell[1]) or columns.CODE.fullmatch(self.source, start, end)):
                    yield NEW_PARAGRAPH
                    yield Run(self.source[start:end], (start, end))

    @cached_property
    def _identifiers(self) -> dict[str, None]:
        """The first of those that have been passed over."""
        return {}

    def _selection(self) -> tuple[str, columns.Selection]:
        for separator in self._separators:
            if selection := columns.select(self._top(separator), self.options.columns):
                return separator, selection
        raise columns.no_such_columns(self.options.columns, self.headers())

    @cached_property
    def _separators(self) -> list[str]:
        """Likeliest first."""
        if stated := _STATED_SEPARATOR.match(self.source):
            return [stated[1]]
        return sorted("\t;,|" if self.kind is Kind.TSV else ";,\t|", key=self._regularity, reverse=True)

    def _regularity(self, separator: str) -> tuple[bool, int]:
        """Whether a formula follows this separator, and how many of the top rows it cuts into as many cells."""
        last_columns = {row: column for row, column, _ in self._top_cells(separator) if column}
        has_formula = re.search(rf'{re.escape(separator)}"?=[A-Z]+[(\d]', self.source[:_TOP_SIZE]) is not None
        return has_formula, max(Counter(last_columns.values()).values(), default=0)

    def _top(self, separator: str) -> list[columns.Row]:
        rows: list[columns.Row] = [{} for _ in range(TOP_ROWS)]
        for row, column, cell in self._top_cells(separator):
            if text := _text(cell):
                rows[row][column] = text
        return rows

    def _top_cells(self, separator: str) -> Iterator[tuple[int, int, re.Match[str]]]:
        return takewhile(lambda cell: cell[0] < TOP_ROWS, self._cells(separator, _TOP_SIZE))

    def _cells(self, separator: str, end: int) -> Iterator[tuple[int, int, re.Match[str]]]:
        between, stated = re.escape(separator), _STATED_SEPARATOR.match(self.source)
        pattern = re.compile(rf'( *"[^"]*(?:""[^"]*)*" *|[^{between}\r\n]*)({between}|\r\n?|\n|\Z)')
        row = column = 0
        for cell in pattern.finditer(self.source, stated.end() if stated else 0, end):
            yield row, column, cell
            row, column = (row, column + 1) if cell[2] == separator else (row + 1, 0)


def _text(cell: re.Match[str]) -> str:
    text = cell[1].strip()
    return text[1:].removesuffix('"').replace('""', '"').strip() if text.startswith('"') else text
