"""OpenDocument spreadsheets."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cached_property

from lxml.etree import _Element

from spacy_lowres.documents.office import odf
from spacy_lowres.documents.office.document import as_it_is_now, as_read, name_of
from spacy_lowres.documents.office.formulas import Formulas
from spacy_lowres.documents.office.odf import OFFICE, TABLE, TEXT
from spacy_lowres.documents.office.spreadsheet import Cell, Spreadsheet
from spacy_lowres.documents.runs import Paragraph, Run, text_of

_CELLS = (f"{TABLE}table-cell", f"{TABLE}covered-table-cell")
_HOLD_CELL_TEXT = ("table-cell", "covered-table-cell", "change-track-table-cell")
_VALUE = f"{OFFICE}string-value"
_FORMULAS = ".//@*[local-name()='formula' or local-name()='condition' or local-name()='expression']"


class OpenSpreadsheet(Spreadsheet):
    def _read_cells(self) -> Iterator[Cell]:
        for sheet in self._root.iterfind(f".//{OFFICE}spreadsheet/{TABLE}table"):
            for row, cells in self._spread(sheet.iter(f"{TABLE}table-row"), f"{TABLE}number-rows-repeated"):
                for column, cell in self._spread(cells.iterchildren(*_CELLS), f"{TABLE}number-columns-repeated"):
                    runs = [Run(text_of(self._text(cell)))] if odf.is_computed(cell) else self._text(cell)
                    yield Cell(sheet.get(f"{TABLE}name", ""), row, column, runs, cell)

    def _spread(self, elements: Iterable[_Element], repeated: str) -> Iterator[tuple[int, _Element]]:
        """The rows or cells with text, by number. Equal neighbours are saved as one, but may be restored apart."""
        start = 0
        for element in list(elements):
            stated = element.get(repeated, "")
            repeats = int(stated) if stated.isdecimal() else 1
            if next(element.iter(f"{TEXT}p"), None) is not None:
                if repeats > 1:
                    self.package.count_nodes(repeats * sum(2 + len(inner.attrib) for inner in element.iter("*")))
                    del element.attrib[repeated]
                yield start, element
                for number in range(start + 1, start + repeats):
                    element.addnext(copy := deepcopy(element))
                    yield number, (element := copy)
            start += repeats

    def _text(self, cell: _Element) -> Paragraph:
        lines = map(self._reader.paragraph, cell.iterchildren(f"{TEXT}p"))
        return [run for line in lines for run in (Run("\n"), *line)][1:]

    def _read_formulas(self) -> Formulas:
        formulas, root = Formulas(), self._root
        conditions = [_attribute(rule, "value") for rule in root.iter("{*}condition")]
        formulas.add(formula.partition(":=")[2] or formula for formula in map(str, root.xpath(_FORMULAS)))
        formulas.add(conditions)
        searches = (
            condition for condition in conditions if condition.startswith(("contains", "not-cont", "begins", "ends"))
        )
        formulas.name((condition.partition("(")[2].strip('")') for condition in searches), in_part=True)
        for rule in root.iter(f"{TABLE}filter-condition", f"{TABLE}filter-set-item"):
            formulas.name([_attribute(rule, "value")], in_part=_attribute(rule, "operator") not in ("", "=", "!="))
        fields = [_attribute(field, "source-field-name") for field in root.iter(f"{TABLE}data-pilot-field")]
        members = root.iterfind(f".//{TABLE}data-pilot-member[@{TABLE}display='false']")
        formulas.name([*fields, *(_attribute(member, "name") for member in members)])
        rules = (_attribute(rule, "condition") for rule in root.iter(f"{TABLE}content-validation"))
        formulas.compare_cells |= bool(fields) or any("in-list(" in rule and '"' not in rule for rule in rules)
        return formulas

    def _defined_names(self) -> Iterable[str]:
        named = self._root.iter(
            *(TABLE + name for name in ("table", "named-range", "named-expression", "database-range"))
        )
        return (_attribute(element, "name") for element in named)

    def _outside_cells(self) -> Iterator[tuple[str, Paragraph]]:
        styles = list(self.package.roots(odf.STYLES))
        for part, roots in (("note", [self._root]), ("header or footer", styles), ("chart", odf.charts(self.package))):
            for root in roots:
                reader = odf.Reader(root)
                for element in root.iter(f"{TEXT}p"):
                    if name_of(element.getparent()) not in _HOLD_CELL_TEXT:
                        yield part, reader.paragraph(element)

    def follow_changes(self) -> None:
        super().follow_changes()
        roots = [self._root, *odf.charts(self.package)]
        cells = (cell for root in roots for cell in root.iter(*_CELLS) if cell.get(f"{OFFICE}value-type") == "string")
        results = [cell for cell in cells if odf.is_computed(cell) or cell.getroottree().getroot() is not self._root]
        texts = {cell: self._text(cell) for cell in results}
        self.follow_in(texts.values())
        texts |= {cell.element: cell.runs for cell in self._cells}
        for cell, runs in texts.items():
            if _VALUE in cell.attrib and cell.get(_VALUE) == as_read(runs):
                cell.set(_VALUE, as_it_is_now(runs))

    @cached_property
    def _root(self) -> _Element:
        return self.package.xml(odf.CONTENT)

    @cached_property
    def _reader(self) -> odf.Reader:
        return odf.Reader(self._root)


def _attribute(element: _Element, name: str) -> str:
    return element.get(element.tag.removesuffix(name_of(element)) + name, "")
