"""A chart in a Word or PowerPoint file. Its labels are copies of cells in a workbook, which is embedded with it."""

from collections.abc import Iterator
from io import BytesIO
from zipfile import is_zipfile

from spacy_lowres.documents.document import Options
from spacy_lowres.documents.kinds import Kind
from spacy_lowres.documents.office import ooxml
from spacy_lowres.documents.office.document import as_read, own_text
from spacy_lowres.documents.office.package import Package
from spacy_lowres.documents.office.xlsx import Workbook, chart_labels
from spacy_lowres.documents.runs import Paragraph


class Chart:
    def __init__(self, package: Package, name: str) -> None:
        self._package, self._root = package, package.xml(name)
        self._workbook = None
        for _, target in package.relationships(name).values():
            if target.endswith(".xlsx") and is_zipfile(data := BytesIO(package.read(target))):
                self._workbook = Workbook(Package(data, outer=package), Kind.XLSX, target, Options())

    def paragraphs(self) -> Iterator[Paragraph]:
        yield from ooxml.paragraphs(self._root)
        labels = list(map(own_text, chart_labels(self._root)))
        if not self._workbook:
            yield from labels
            return
        # The workbook may hold much that the chart does not show.
        shown = set(map(as_read, labels))
        yield from (paragraph for _, paragraph in self._workbook.paragraphs() if as_read(paragraph) in shown)

    def follow_changes(self) -> None:
        if self._workbook and self._workbook.respellings():
            self._workbook.follow_changes()
            self._workbook.follow_in(map(own_text, chart_labels(self._root)))
            self._workbook.package.save(saved := BytesIO())
            self._package.replace(self._workbook.name, saved.getvalue())
