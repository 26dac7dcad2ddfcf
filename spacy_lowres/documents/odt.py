"""The prose of an OpenDocument file's XML, as runs whose places are an element and "text" or "tail"."""

import re
from collections.abc import Iterator

from lxml.etree import _Element

from spacy_lowres.documents.runs import GAP, NOTE_MARK, Paragraph, Run

PARTS = re.compile(r"(?:content|styles)\.xml")
MAIN_PART = re.compile(r"content\.xml")

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_SIGNS = {"s": GAP, "tab": Run("\t"), "line-break": Run("\n")}
# Inside a paragraph, only these hold prose. The text of any other element is the value of a field.
_PROSE = {"span", "a", "meta", "ruby", "ruby-base", "text-input", "bookmark-ref", "reference-ref", "content-control"}
# These take no room, so they can stand inside a word.
_INVISIBLE = re.compile(r"bookmark|reference-mark|change|annotation|soft-page-break|.*-mark(?:-start|-end)?$")
_RAISED = re.compile(r"super|[2-9]\d")
_CODE_STYLE = re.compile(r"Code|^code|Verbatim|Preformatted|Source_20_Text|Teletype")


def paragraphs(root: _Element) -> Iterator[Paragraph]:
    return _Reader(root).read(root, [], is_prose=False)


class _Reader:
    def __init__(self, root: _Element) -> None:
        styles = list(root.iter(f"{_STYLE}style"))
        self._parents = {style.get(f"{_STYLE}name"): style.get(f"{_STYLE}parent-style-name") for style in styles}
        self._raised = {
            style.get(f"{_STYLE}name")
            for style in styles
            if any(_RAISED.match(setting.get(f"{_STYLE}text-position", "")) for setting in style)
        }

    def read(self, parent: _Element, runs: Paragraph, is_prose: bool) -> Iterator[Paragraph]:
        """Add the text under an element to its paragraph's runs, and yield the paragraphs inside it."""
        if is_prose and parent.text:
            runs.append(Run(parent.text, (parent, "text")))
        for element in parent:
            if isinstance(element.tag, str):
                yield from self._read_child(element, runs, is_prose)
            if is_prose and element.tail:
                runs.append(Run(element.tail, (element, "tail")))

    def _read_child(self, element: _Element, runs: Paragraph, in_prose: bool) -> Iterator[Paragraph]:
        name = element.tag.rpartition("}")[2]
        style = element.get(f"{_TEXT}style-name", "")
        is_note_mark = name == "span" and style in self._raised and len("".join(element.itertext())) <= NOTE_MARK
        if name == "tracked-changes":
            runs.append(GAP)
        elif is_note_mark or _CODE_STYLE.search(f"{style} {self._parents.get(style)}"):
            runs.append(GAP._replace(hidden="".join(element.itertext())))
        elif name in ("p", "h"):
            own: Paragraph = []
            yield from self.read(element, own, is_prose=True)
            yield own
        elif name in _PROSE:
            yield from self.read(element, runs, in_prose)
        else:
            if not _INVISIBLE.match(name):
                runs.append(_SIGNS.get(name, GAP))
            yield from self.read(element, runs, is_prose=False)
