"""Word documents."""

import re
from collections.abc import Iterator
from functools import cached_property

from lxml.etree import SubElement, _Element

from spacy_lowres.documents.office import ooxml
from spacy_lowres.documents.office.charts import Chart
from spacy_lowres.documents.office.document import OfficeDocument, name_of, row_of
from spacy_lowres.documents.office.docx_revisions import WordReviser
from spacy_lowres.documents.runs import Paragraph, text_of

MAIN_PART = r"word/document\d*\.xml"
_OTHER_PARTS = re.compile(r"word/(?:(header|footer|footnotes|endnotes|comments)|(diagram)s/(?:data|drawing))\d*\.xml")
# The stores of a document's properties: the core ones, the application's and a cover page's.
_PROPERTIES = re.compile(r"(?i)6C3C8BC8-F283|6668398D-A668|55AF091B-3C7A|(?:core|extended)-properties|coverPageProps")
_PROPERTY_PARTS = r"docProps/(?:core|app)\.xml|customXml/item\d+\.xml"
_PROPERTY_ROOTS = ("coreProperties", "Properties", "CoverPageProperties")


class WordDocument(OfficeDocument):
    tracks_changes = True

    def paragraphs(self) -> Iterator[tuple[str, Paragraph]]:
        controls = (control for root in self._roots for control in root.iter("{*}sdt"))
        self._bound = [(control, _shown_in(control)) for control in controls if _binding(control) is not None]
        for root, part in self._roots.items():
            for paragraph in ooxml.paragraphs(root, self._is_left):
                yield part, paragraph
        for chart in self._charts:
            for paragraph in chart.paragraphs():
                yield "chart", paragraph

    def rows(self) -> Iterator[str]:
        for row in reversed([row for root in self._roots for row in root.iter("{*}tr")]):
            text = row_of(map(ooxml.rich_text, row.iter("{*}tc")))
            row.clear()
            SubElement(SubElement(row, "p"), "t").text = text
        return self.lines()

    def _in_other_language(self, language: str) -> Iterator[_Element]:
        return ooxml.in_other_language(self._roots, language)

    def follow_changes(self) -> None:
        for text, twin in self._twins.items():
            twin.text = text.text
        for chart in self._charts:
            chart.follow_changes()
        for control, old in self._bound:
            if (new := _shown_in(control)) != old:
                self._set_property(ooxml.attribute(_binding(control), "xpath"), old, new)

    def _set_property(self, path: str, old: list[str], new: list[str]) -> None:
        """On opening a file, Word fills each bound control from its property."""
        name = re.sub(r"\[.*|.*:", "", path.rpartition("/")[2])
        stores = self.package.roots(_PROPERTY_PARTS)
        for value in (value for root in stores if name_of(root) in _PROPERTY_ROOTS for value in root):
            if name_of(value) == name and (value.text or "").split() == old:
                spaces = re.split(r"\S+", value.text)
                value.text = "".join(space + word for space, word in zip(spaces, [*new, ""], strict=False))

    def _is_left(self, element: _Element) -> bool:
        """A form's answers and other data are read by programs, and a twin follows its original."""
        if name_of(element) == "Fallback":
            return next(element.getparent().iter("{*}t"), None) in self._twins
        binding = _binding(element)
        is_data = binding is not None and not _PROPERTIES.search(" ".join(binding.values()))
        return is_data or any(
            element.find(f"{{*}}sdtPr/{{*}}{name}") is not None for name in ("dropDownList", "comboBox", "date")
        )

    def _reviser(self) -> WordReviser:
        main = self.package.matching(MAIN_PART)[0]
        return WordReviser(self.package, main, self._twins, lambda control: _binding(control) is not None)

    @cached_property
    def _roots(self) -> dict[_Element, str]:
        """Each with the name of its part."""
        parts = dict.fromkeys(self.package.matching(MAIN_PART), "")
        parts |= {part[0]: part[1] or part[2] for part in map(_OTHER_PARTS.fullmatch, self.package.names) if part}
        return {self.package.xml(name): part for name, part in parts.items()}

    @cached_property
    def _charts(self) -> list[Chart]:
        return [Chart(self.package, name) for name in self.package.matching(r"word/charts/chart\d*\.xml")]

    @cached_property
    def _twins(self) -> dict[_Element, _Element]:
        """A text box is saved a second time for older programs. For each text in the first, that in the second."""
        twins: dict[_Element, _Element] = {}
        for pair in (pair for root in self._roots for pair in root.iter("{*}AlternateContent")):
            if len(pair) == 2 and pair.find(".//{*}AlternateContent") is None:
                first, second = (list(version.iter("{*}t")) for version in pair)
                if [text.text for text in first] == [text.text for text in second]:
                    twins.update(zip(first, second, strict=True))
        return twins


def _binding(control: _Element) -> _Element | None:
    return control.find("{*}sdtPr/{*}dataBinding")


def _shown_in(control: _Element) -> list[str]:
    return text_of(ooxml.rich_text(control)).split()
