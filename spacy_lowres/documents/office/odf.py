"""The prose in OpenDocument's XML."""

import re
from collections.abc import Iterator

from lxml.etree import _Element

from spacy_lowres.documents.office.package import Package
from spacy_lowres.documents.office.styles import is_code_style
from spacy_lowres.documents.runs import GAP, NOTE_MARK, Paragraph, Run

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
CONTENT, STYLES = "content.xml", "styles.xml"
_SIGNS = {"s": GAP, "tab": Run("\t"), "line-break": Run("\n")}
# Inside a paragraph, only these hold prose. The text of any other element is the value of a field.
_PROSE = {"span", "a", "meta", "ruby", "ruby-base", "text-input", "bookmark-ref", "reference-ref", "content-control"}
# These take no room, so they can stand inside a word.
_INVISIBLE = re.compile(r"bookmark|reference-mark|change|annotation|soft-page-break|.*-mark(?:-start|-end)?$")
_RAISED = re.compile(r"super|[2-9]\d")


def charts(package: Package) -> list[_Element]:
    objects = package.roots(r"[^/]+/content\.xml")
    return [root for root in objects if root.find(f"{OFFICE}body/{OFFICE}chart") is not None]


def is_computed(cell: _Element) -> bool:
    """Whether a cell shows a number, a date or a formula's result, in place of what was typed."""
    return cell.get(f"{OFFICE}value-type", "string") != "string" or f"{TABLE}formula" in cell.attrib


class Reader:
    """For one part, whose styles it knows."""

    def __init__(self, root: _Element) -> None:
        styles = list(root.iter(f"{STYLE}style"))
        self._parents = {style.get(f"{STYLE}name"): style.get(f"{STYLE}parent-style-name") for style in styles}
        self._raised = {
            style.get(f"{STYLE}name")
            for style in styles
            if any(_RAISED.match(setting.get(f"{STYLE}text-position", "")) for setting in style)
        }

    def paragraphs(self, parent: _Element) -> Iterator[tuple[_Element, Paragraph]]:
        return self._read(parent, [], is_prose=False)

    def paragraph(self, element: _Element) -> Paragraph:
        """Without those inside it."""
        return next((runs for own, runs in self._read_child(element, [], False) if own is element), [])

    def _read(self, parent: _Element, runs: Paragraph, is_prose: bool) -> Iterator[tuple[_Element, Paragraph]]:
        """Add the text under an element to its paragraph's runs, and yield the paragraphs inside it."""
        if is_prose and parent.text:
            runs.append(Run(parent.text, (parent, "text")))
        for element in parent:
            if isinstance(element.tag, str):
                yield from self._read_child(element, runs, is_prose)
            if is_prose and element.tail:
                runs.append(Run(element.tail, (element, "tail")))

    def _read_child(self, element: _Element, runs: Paragraph, in_prose: bool) -> Iterator[tuple[_Element, Paragraph]]:
        name = element.tag.rpartition("}")[2]
        style = element.get(f"{TEXT}style-name", "")
        is_note_mark = name == "span" and style in self._raised and len("".join(element.itertext())) <= NOTE_MARK
        is_pick_list = name == "content-control" and element.find("{*}list-item") is not None
        if name == "tracked-changes" or (name == "table-cell" and is_computed(element)):
            runs.append(GAP)
        elif is_note_mark or is_pick_list or is_code_style(style) or is_code_style(self._parents.get(style) or ""):
            runs.append(GAP._replace(hidden="".join(element.itertext())))
        elif name in ("p", "h"):
            own: Paragraph = []
            yield from self._read(element, own, is_prose=True)
            yield element, own
        elif name in _PROSE:
            yield from self._read(element, runs, in_prose)
        elif _INVISIBLE.match(name):
            yield from self._read(element, [], is_prose=False)
        else:
            runs.append(_SIGNS.get(name, GAP))
            yield from self._read(element, runs, is_prose=False)
