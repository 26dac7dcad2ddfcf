"""The prose in Microsoft Office's XML: Word's own, a cell's, and that of slides, charts and other drawings."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from lxml.etree import _Element

from spacy_lowres.documents.markup import is_other_language
from spacy_lowres.documents.office.document import own_text
from spacy_lowres.documents.office.styles import is_code_style
from spacy_lowres.documents.runs import GAP, NOTE_MARK, Paragraph, Run

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_SIGNS = {"tab": Run("\t"), "br": Run("\n"), "cr": Run("\n"), "noBreakHyphen": Run("-")}
_GAPS = {"drawing", "pict", "object", "sym", "ptab", "footnoteReference", "endnoteReference", "footnoteRef"}
_NOT_PROSE = {"oMath", "fld", "rt"}
_NOT_SHOWN = {"pPr", "tblPr", "tcPr", "sectPr", "del", "moveFrom", "rPh", "sdtPr"}
# What these fields show was typed as prose, here or in a heading. Other fields show a computed value.
_PROSE_FIELD = re.compile(r"\s*(?:HYPERLINK|TOC|REF|STYLEREF|FORMTEXT)\b", re.IGNORECASE)


def paragraphs(root: _Element, is_left: Callable[[_Element], bool] = lambda _: False) -> Iterator[Paragraph]:
    """`is_left` is asked of each content control and each fallback, which is then no prose."""
    return _Reader(is_left).read(root, [])


def notes(root: _Element) -> Iterator[Paragraph]:
    """The comments on cells or slides that are not saved as paragraphs."""
    for text in root.iter("{*}text"):
        yield rich_text(text) if len(text) else own_text(text)


def rich_text(element: _Element) -> Paragraph:
    """All the runs of a cell, a note or a content control."""
    runs: Paragraph = []
    for paragraph in _Reader(lambda _: False).read(element, runs):
        runs += (*paragraph, GAP)
    return runs


def in_other_language(roots: Iterable[_Element], language: str) -> Iterator[_Element]:
    """The texts of the runs that are marked as being in a kindred language."""
    for root in roots:
        marks = ((mark.getparent(), attribute(mark, "val")) for mark in root.iter("{*}lang"))
        on_slides = ((settings, settings.get("lang", "")) for settings in root.iter(f"{_DRAWING}rPr"))
        for settings, tag in chain(marks, on_slides):
            if is_other_language(tag, language, is_from_office=True):
                yield from settings.itersiblings("{*}t")


class _Reader:
    def __init__(self, is_left: Callable[[_Element], bool]) -> None:
        self._is_left, self._in_left_control = is_left, False
        # The instructions of the fields that are open, which can span paragraphs.
        self._fields: list[str] = []

    def read(self, parent: _Element, runs: Paragraph, is_code: bool = False) -> Iterator[Paragraph]:
        """Add the text under an element to its paragraph's runs, and yield the paragraphs inside it."""
        for element in parent.iterchildren("*"):
            name = element.tag.rpartition("}")[2]
            if name == "t" and not element.tag.endswith("/diagram}t"):  # a diagram's "t" holds paragraphs
                is_prose = not (is_code or self._in_left_control) and all(map(_PROSE_FIELD.match, self._fields))
                text = element.text or ""
                runs.append(Run(text, (element, "text")) if is_prose else GAP._replace(hidden=text))
            elif name == "rPr":
                settings = element.iterchildren("{*}rStyle", "{*}vertAlign", "{*}position")
                for setting in (element,) if element.get("baseline") else settings:
                    is_note_mark = _is_raised(setting) and len(parent.findtext("{*}t", "")) <= NOTE_MARK
                    is_code = is_code or is_note_mark or is_code_style(attribute(setting, "val"))
            elif name == "p":
                own: Paragraph = []
                style = element.find("{*}pPr/{*}pStyle")
                has_code_style = style is not None and is_code_style(attribute(style, "val"))
                yield from self.read(element, own, has_code_style)
                yield own
            elif name == "sdt":
                outside, self._in_left_control = self._in_left_control, self._in_left_control or self._is_left(element)
                yield from self.read(element, runs, is_code)
                self._in_left_control = outside
            elif name == "Fallback" and self._is_left(element):
                continue
            elif name in _SIGNS:
                runs.append(_SIGNS[name])
            elif name in ("fldChar", "instrText"):
                self._follow_field(element)
            elif name in _NOT_PROSE or (name == "fldSimple" and not _PROSE_FIELD.match(attribute(element, "instr"))):
                runs.append(GAP)
            elif name not in _NOT_SHOWN:
                if name in _GAPS:
                    runs.append(GAP)
                yield from self.read(element, runs, is_code)

    def _follow_field(self, element: _Element) -> None:
        step = attribute(element, "fldCharType")
        if step == "begin":
            self._fields.append("")
        elif self._fields and step == "end":
            self._fields.pop()
        elif self._fields and not step:
            self._fields[-1] += element.text or ""


def _is_raised(setting: _Element) -> bool:
    """Word's position is in half points, and converters from PDF shift whole words by one or two."""
    value = attribute(setting, "val") or setting.get("baseline", "")
    return value == "superscript" or (not setting.tag.endswith("}rStyle") and value.isdecimal() and int(value) >= 4)


def attribute(element: _Element, name: str) -> str:
    """Strict and transitional files use the same names in different namespaces, and a sheet's are in none."""
    return element.get(element.tag.rpartition("}")[0] + "}" + name) or element.get(name, "")


def relationship_id(element: _Element) -> str:
    return next((value for name, value in element.items() if name.endswith("relationships}id")), "")
