"""PowerPoint presentations."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from lxml.etree import _Element

from spacy_lowres.documents.office import ooxml
from spacy_lowres.documents.office.charts import Chart
from spacy_lowres.documents.office.document import OfficeDocument
from spacy_lowres.documents.runs import Paragraph

MAIN_PART = r"ppt/presentation\.xml"
_WITH_A_SLIDE = {
    "notesSlide": "notes",
    "comments": "comments",
    "chart": "chart",
    "diagramData": "diagram",
    "diagramDrawing": "diagram",
}
_LAYOUTS = r"ppt/(?:slideLayouts|slideMasters|notesMasters|handoutMasters)/\w+\.xml"


class Presentation(OfficeDocument):
    def paragraphs(self) -> Iterator[tuple[str, Paragraph]]:
        for name, part in self._parts.items():
            root, chart = self.package.xml(name), self._charts.get(name)
            for paragraph in chart.paragraphs() if chart else chain(ooxml.paragraphs(root), ooxml.notes(root)):
                yield part, paragraph

    def _in_other_language(self, language: str) -> Iterator[_Element]:
        return ooxml.in_other_language(map(self.package.xml, self._parts), language)

    def follow_changes(self) -> None:
        for chart in self._charts.values():
            chart.follow_changes()

    @cached_property
    def _parts(self) -> dict[str, str]:
        """Those with text, in the order of the slides, each with what a user calls it."""
        (main,) = self.package.matching(MAIN_PART)
        links = self.package.relationships(main)
        listed = map(ooxml.relationship_id, self.package.xml(main).iterfind("{*}sldIdLst/{*}sldId"))
        slides = [links[key].target for key in listed if key in links] + self.package.matching(r"ppt/slides/\w+\.xml")
        parts = {}
        for number, slide in enumerate(dict.fromkeys(slides), 1):
            parts[slide] = f"slide {number}"
            for kind, name in self.package.relationships(slide).values():
                if kind in _WITH_A_SLIDE:
                    parts[name] = f"slide {number} {_WITH_A_SLIDE[kind]}"
        return parts | dict.fromkeys(self.package.matching(_LAYOUTS), "layout")

    @cached_property
    def _charts(self) -> dict[str, Chart]:
        return {name: Chart(self.package, name) for name, part in self._parts.items() if part.endswith("chart")}
