"""What Excel's and OpenDocument's spreadsheets have in common.

Cells with the same text are restored as one, so that they stay equal. A text that formulas rely on is left alone.
"""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, pairwise, product
from string import digits
from typing import NamedTuple

from lxml.etree import _Element

from spacy_lowres.diacritics.glottal_stop import paired_words
from spacy_lowres.diacritics.marks import WORD
from spacy_lowres.documents import columns
from spacy_lowres.documents.office.document import OfficeDocument, as_it_is_now, as_read, retype
from spacy_lowres.documents.office.formulas import Formulas, key_of
from spacy_lowres.documents.review import Restorer, Word
from spacy_lowres.documents.runs import Paragraph, Run, text_of
from spacy_lowres.headers import TOP_ROWS

# A sheet may claim a cell a billion rows down.
_WIDEST_GAP = 1000


class Cell(NamedTuple):
    sheet: str
    #: Both count from 0.
    row: int
    column: int
    runs: Paragraph
    element: _Element

    @property
    def address(self) -> str:
        letters, number = "", self.column + 1
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"

    @property
    def name(self) -> str:
        return f"{self.sheet}!{self.address}"


class Spreadsheet(OfficeDocument):
    has_columns = True

    @abstractmethod
    def _read_cells(self) -> Iterator[Cell]:
        """Those that are not empty, in order. Runs with no place show a number or a formula's result."""

    @abstractmethod
    def _read_formulas(self) -> Formulas:
        """With all else that names or compares cells: filters, conditions, lists of allowed values and pivots."""

    @abstractmethod
    def _defined_names(self) -> Iterable[str]:
        """Those of sheets and ranges."""

    @abstractmethod
    def _outside_cells(self) -> Iterator[tuple[str, Paragraph]]:
        """The paragraphs of notes, shapes and charts."""

    def _on_its_own(self, cell: Cell) -> Cell:
        """The cell with runs that it does not share with any cell outside the named columns."""
        return cell

    def headers(self) -> list[str]:
        return list(dict.fromkeys(name for top in self._tops.values() for name in columns.likely_header(top)))

    def rows(self) -> Iterator[str]:
        """The sheets as lines of tab-separated cells, with their empty rows, and one more between sheets."""
        last_sheet, last_row = None, -1
        for (sheet, row), cells in groupby(self._read_cells(), key=lambda cell: cell[:2]):
            gap = row - last_row - 1 if sheet == last_sheet else row + (last_sheet is not None)
            yield from ["\n"] * min(gap, _WIDEST_GAP)
            texts = {cell.column: " ".join(text_of(cell.runs).split()) for cell in cells}
            tabs = ("\t" * min(column - before, _WIDEST_GAP) for before, column in pairwise([0, *texts]))
            yield "".join(map(str.__add__, tabs, texts.values())) + "\n"
            last_sheet, last_row = sheet, row

    def lines(self) -> Iterator[str]:
        yield from self.rows()
        for _, paragraph in self._outside_cells():
            yield text_of(paragraph).replace("\n", " ") + "\n"

    def paragraphs(self) -> Iterator[tuple[str, Paragraph]]:
        for first, *_ in self._groups.values():
            yield first.name, first.runs
        if not self.options.columns:
            yield from self._outside_cells()

    def _runs(self, restorer: Restorer) -> Iterator[Run]:
        yield from super()._runs(restorer)
        self._note(columns.note_on(self._relied_on, columns.RELIED_ON, restorer))
        identifiers = dict.fromkeys(as_read(cell.runs) for cell in self._cells if self._is_identifier(cell))
        self._note(columns.note_on(list(identifiers), columns.IDENTIFIES, restorer))

    def _position(self, word: Word) -> tuple[int, int]:
        cell = self._first_cells.get(word.part)
        return (cell.row + 1, cell.column + 1) if cell else super()._position(word)

    @cached_property
    def _first_cells(self) -> dict[str, Cell]:
        return {cells[0].name: cells[0] for cells in self._groups.values()}

    def respellings(self) -> dict[str, str]:
        """The texts of cells that have changed."""
        return {old: new for old, cells in self._groups.items() if (new := as_it_is_now(cells[0].runs)) != old}

    def follow_changes(self) -> None:
        for old, new in self.respellings().items():
            first, *others = self._groups[old]
            for cell in others:
                if cell.runs is not first.runs:
                    retype(cell.runs, new)

    def follow_in(self, results: Iterable[Paragraph]) -> None:
        """Respell saved results of formulas and charts, which may be a cell's text or be put together from several."""
        texts = {old: new for old, new in self.respellings().items() if old not in self._staying}
        for result in results:
            old = as_read(result)
            new = texts.get(old) or WORD.sub(lambda word: self._unanimous_words.get(word[0], word[0]), old)
            if new != old and old not in self._staying:
                retype(result, new)

    @cached_property
    def _unanimous_words(self) -> dict[str, str]:
        """The words that have become the same wherever they stood."""
        spellings = defaultdict(set)
        pairs = [(old, as_it_is_now(cells[0].runs)) for old, cells in self._groups.items()]
        for old, new in pairs + [(text, text) for text in self._staying | self._formulas.strings]:
            for before, after in paired_words(old, new):
                spellings[before].add(after)
        recased: defaultdict[str, set[str]] = defaultdict(set)  # as by UPPER, LOWER and PROPER
        for (word, found), case in product(spellings.items(), (str.upper, str.lower, str.title)):
            recased[case(word)].update(map(case, found))
        return {word: found.pop() for word, found in (recased | spellings).items() if len(found) == 1}

    @cached_property
    def _cells(self) -> list[Cell]:
        return [cell for cell in self._read_cells() if any(run.place for run in cell.runs)]

    @cached_property
    def _formulas(self) -> Formulas:
        formulas = self._read_formulas()
        if formulas.take_names:
            formulas.name(self._defined_names())
        if sought := formulas.sought_cells:
            formulas.name((as_read(cell.runs) for cell in self._cells if cell.address in sought), in_part=True)
        if linked := formulas.linked_columns:
            formulas.name(as_read(cell.runs) for cell in self._cells if cell.address.rstrip(digits) in linked)
        return formulas

    @cached_property
    def _tops(self) -> dict[str, list[columns.Row]]:
        tops: dict[str, list[columns.Row]] = defaultdict(lambda: [{} for _ in range(TOP_ROWS)])
        for cell in self._cells:
            if cell.row < TOP_ROWS and (text := text_of(cell.runs).strip()):
                tops[cell.sheet][cell.row][cell.column] = text
        return tops

    @cached_property
    def _division(self) -> tuple[dict[str, list[Cell]], set[str]]:
        """The cells to restore, by their text, and the texts of the others."""
        selections = self._selections()
        inside, outside = defaultdict(list), set()
        for cell in self._cells:
            text = as_read(cell.runs)
            is_named = not selections or any(s.has(cell.row, cell.column) for s in selections.get(cell.sheet, ()))
            if is_named and not (columns.CODE.fullmatch(text) or self._is_identifier(cell)):
                inside[text].append(cell)
            else:
                outside.add(text)
        return inside, outside

    def _is_identifier(self, cell: Cell) -> bool:
        found = self._identifiers.get(cell.sheet)
        return found is not None and found.has(cell.row, cell.column, as_read(cell.runs))

    @cached_property
    def _identifiers(self) -> dict[str, columns.Identifiers]:
        return {} if self.options.columns else {sheet: columns.Identifiers(top) for sheet, top in self._tops.items()}

    def _selections(self) -> dict[str, list[columns.Selection]]:
        """Each name may be on any of the sheets."""
        selections = defaultdict(list)
        for name in self.options.columns:
            found = {sheet: one for sheet, top in self._tops.items() if (one := columns.select(top, [name]))}
            if not found:
                raise columns.no_such_columns([name], self.headers())
            for sheet, selection in found.items():
                selections[sheet].append(selection)
        return selections

    @cached_property
    def _relied_on(self) -> list[str]:
        """Where cells are compared, a text may change only if all that could be taken for it change with it."""
        inside, outside = self._division
        alike = Counter(map(key_of, [*inside, *outside]) if self._formulas.compare_cells else ())
        return [text for text in inside if self._formulas.mention(text) or alike[key_of(text)] > 1]

    @cached_property
    def _staying(self) -> set[str]:
        return self._division[1].union(self._relied_on)

    @cached_property
    def _groups(self) -> dict[str, list[Cell]]:
        (inside, outside), relied_on = self._division, set(self._relied_on)
        return {
            text: list(map(self._on_its_own, cells)) if text in outside else cells
            for text, cells in inside.items()
            if text not in relied_on
        }
