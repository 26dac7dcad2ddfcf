"""OpenDocument texts and presentations."""

import re
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import quote, unquote

from lxml.etree import _Element

from spacy_lowres.documents.office import odf
from spacy_lowres.documents.office.document import OfficeDocument, as_it_is_now, as_read, name_of, row_of
from spacy_lowres.documents.office.odt_revisions import TextReviser
from spacy_lowres.documents.runs import GAP, Paragraph

_ADDRESS = "{http://www.w3.org/1999/xlink}href"
_LINK_TO_HEADING = re.compile(r"(#[\d.]*)(.*)(\|outline)", re.DOTALL)
_PARTS = {"annotation": "comment", "note": "note", "notes": "notes", "header": "header", "footer": "footer"}


class OpenDocument(OfficeDocument):
    """A presentation has nothing more than this."""

    def paragraphs(self) -> Iterator[tuple[str, Paragraph]]:
        slides = {page: f"slide {number}" for number, page in enumerate(self._roots[0].iter("{*}page"), 1)}
        for root in self._roots:
            for element, paragraph in odf.Reader(root).paragraphs(root):
                if name_of(element) == "h":
                    self._headings.append(paragraph)
                names = (slides.get(outer) or _part_name(outer) for outer in element.iterancestors())
                yield " ".join(reversed(list(filter(None, names)))), paragraph
        for chart in odf.charts(self.package):
            for _, paragraph in odf.Reader(chart).paragraphs(chart):
                yield "chart", paragraph

    def rows(self) -> Iterator[str]:
        reader = odf.Reader(self._roots[0])
        for row in reversed(list(self._roots[0].iter("{*}table-row"))):
            text = row_of([run for _, line in reader.paragraphs(cell) for run in (*line, GAP)] for cell in row)
            row.clear()
            row.tag, row.text = f"{odf.TEXT}p", text
        return self.lines()

    def follow_changes(self) -> None:
        """A link to a heading names it by its text."""
        renamed = {as_read(heading): as_it_is_now(heading) for heading in reversed(self._headings)}
        for link in (link for root in self._roots for link in root.iterfind(f".//*[@{_ADDRESS}]")):
            if found := _LINK_TO_HEADING.fullmatch(unquote(address := link.get(_ADDRESS))):
                start, old, end = found.groups()
                # The heading may itself start with a number.
                for cut in range(len(start), 0, -1):
                    if (new := renamed.get(text := start[cut:] + old, text)) != text:
                        new = start[:cut] + new + end
                        link.set(_ADDRESS, quote(new, safe="#|") if address != found[0] else new)
                        break

    @cached_property
    def _roots(self) -> list[_Element]:
        return [self.package.xml(name) for name in (odf.CONTENT, odf.STYLES) if name in self.package.names]

    @cached_property
    def _headings(self) -> list[Paragraph]:
        return []


class OpenText(OpenDocument):
    tracks_changes = True

    def _reviser(self) -> TextReviser:
        return TextReviser(self.package)


def _part_name(element: _Element) -> str | None:
    return _PARTS.get(name_of(element).removesuffix("-left").removesuffix("-first"))
