"""Excel workbooks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cached_property

from lxml.etree import _Element

from spacy_lowres.documents.office import ooxml
from spacy_lowres.documents.office.document import own_text
from spacy_lowres.documents.office.formulas import Formulas, key_of
from spacy_lowres.documents.office.package import damaged
from spacy_lowres.documents.office.spreadsheet import Cell, Spreadsheet
from spacy_lowres.documents.runs import Paragraph, Run
from spacy_lowres.errors import LowresError

MAIN_PART = "xl/workbook.xml"
_WITH_FORMULAS = r"xl/(?:workbook|(?:worksheets|tables)/\w+)\.xml"
_FORMULAS = ("f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula", "totalsRowFormula")
_TABLES, _PIVOTS, _CHARTS = (rf"xl/{folder}/\w+\.xml" for folder in ("tables", "pivotCache", "charts"))
_OUTSIDE_CELLS = {
    "note": r"xl/(?:comments\d*|(?:comments|threadedComments)/\w+)\.xml",
    "shape": r"xl/(?:drawings/drawing|diagrams/(?:data|drawing))\d*\.xml",
    "chart": r"xl/charts/chart\d*\.xml",
}
_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")


class Workbook(Spreadsheet):
    def _read_cells(self) -> Iterator[Cell]:
        if "xl/vbaProject.bin" in self.package.names:
            raise LowresError("its macros may rely on the text of its cells. Save a copy as .xlsx, which has none.")
        shared = list(map(ooxml.rich_text, self._shared_strings))
        for sheet, root in self._sheets.items():
            for row, column, cell in _positions(root):
                if cell.get("t") == "s" and (number := cell.findtext("{*}v")):
                    if not number.isdecimal() or int(number) >= len(shared):
                        raise damaged("a cell's text is missing")
                    yield Cell(sheet, row, column, shared[int(number)], cell)
                elif cell.get("t") == "inlineStr" and cell.find("{*}f") is None:
                    yield Cell(sheet, row, column, ooxml.rich_text(cell), cell)
                elif (value := cell.find("{*}v")) is not None and value.text:
                    is_typed = cell.get("t") == "str" and cell.find("{*}f") is None
                    yield Cell(sheet, row, column, own_text(value) if is_typed else [Run(value.text)], cell)

    def _on_its_own(self, cell: Cell) -> Cell:
        if cell.element.get("t") != "s":
            return cell
        number = cell.element.find("{*}v")
        if number.text not in self._copies:
            original = self._shared_strings[int(number.text)]
            original.getparent().append(copy := deepcopy(original))
            original.getparent().set("uniqueCount", str(len(self._shared_strings) + 1))
            self._copies[number.text] = str(len(self._shared_strings)), ooxml.rich_text(copy)
            self._shared_strings.append(copy)
        number.text, runs = self._copies[number.text]
        return cell._replace(runs=runs)

    def _read_formulas(self) -> Formulas:
        formulas = Formulas()
        formulas.add(element.text or "" for element in self._elements(_WITH_FORMULAS, *_FORMULAS))
        formulas.name(element.get("val", "") for element in self._elements(_WITH_FORMULAS, "filter", "customFilter"))
        formulas.name(field.get("name", "") for field in self._elements(_PIVOTS, "cacheField"))
        # A table's columns are named after its header's cells, and no two may become the same.
        names = {column.get("name", "") for column in self._elements(_TABLES, "tableColumn")}
        alike = Counter(map(key_of, names))
        formulas.name(name for name in names if alike[key_of(name)] > 1 or self.options.columns)
        lists = (rule for rule in self._elements(_WITH_FORMULAS, "dataValidation") if rule.get("type") == "list")
        has_list_in_cells = any('"' not in "".join(rule.itertext()) for rule in lists)
        formulas.compare_cells |= has_list_in_cells or bool(self.package.matching(_PIVOTS))
        return formulas

    def _defined_names(self) -> Iterable[str]:
        return (element.get("name", "") for element in self._elements(_WITH_FORMULAS, "sheet", "definedName", "table"))

    def _outside_cells(self) -> Iterator[tuple[str, Paragraph]]:
        for part, pattern in _OUTSIDE_CELLS.items():
            for root in self.package.roots(pattern):
                for paragraph in ooxml.notes(root) if part == "note" else ooxml.paragraphs(root):
                    yield part, paragraph

    def follow_changes(self) -> None:
        super().follow_changes()
        respellings = self.respellings()
        for pattern, name, attribute in ((_TABLES, "tableColumn", "name"), (_PIVOTS, "s", "v")):
            for element in self._elements(pattern, name):
                if new := respellings.get(element.get(attribute, "")):
                    element.set(attribute, new)
        cells = (formula.getparent() for root in self._sheets.values() for formula in root.iter("{*}f"))
        results = [value for cell in cells if cell.get("t") == "str" for value in cell.iter("{*}v")]
        labels = [label for chart in self.package.roots(_CHARTS) for label in chart_labels(chart)]
        self.follow_in(map(own_text, results + labels))
        for calculation in self._elements(MAIN_PART, "calcPr") if results else ():
            calculation.set("fullCalcOnLoad", "1")

    def _elements(self, parts: str, *names: str) -> Iterator[_Element]:
        for root in self.package.roots(parts):
            yield from root.iter(*(f"{{*}}{name}" for name in names))

    @cached_property
    def _sheets(self) -> dict[str, _Element]:
        links = self.package.relationships(MAIN_PART)
        listed = {ooxml.relationship_id(sheet): sheet.get("name", "") for sheet in self._elements(MAIN_PART, "sheet")}
        return {name: self.package.xml(links[key].target) for key, name in listed.items() if key in links}

    @cached_property
    def _shared_strings(self) -> list[_Element]:
        return list(self._elements(r"(?i)xl/sharedStrings\d*\.xml", "si"))

    @cached_property
    def _copies(self) -> dict[str, tuple[str, Paragraph]]:
        """For a shared string's number, that of its copy and the copy's runs."""
        return {}


def chart_labels(chart: _Element) -> Iterator[_Element]:
    """The names of a chart's series and categories, as it has saved them."""
    for texts in chart.iter("{*}strCache", "{*}multiLvlStrCache", "{*}strLit"):
        yield from texts.iter("{*}v")


def _positions(sheet: _Element) -> Iterator[tuple[int, int, _Element]]:
    """A row or a cell that does not state its position follows the one before."""
    row = -1
    for cells in sheet.iterfind("{*}sheetData/{*}row"):
        stated = cells.get("r", "")
        row, column = max(int(stated) - 1, 0) if stated.isdecimal() else row + 1, -1
        for cell in cells.iterchildren("{*}c"):
            if address := _ADDRESS.fullmatch(cell.get("r", "")):
                column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(address[1][::-1])) - 1
            else:
                column += 1
            yield row, column, cell
