"""The prose of a Word file's XML, as runs whose places are an element and "text"."""

import re
from collections.abc import Iterable, Iterator

from lxml.etree import _Element

from spacy_lowres.documents.runs import GAP, NOTE_MARK, Paragraph, Run

PARTS = re.compile(
    r"word/(?:(?:document|header|footer|footnotes|endnotes|comments)|charts/chart|diagrams/(?:data|drawing))\d*\.xml"
)
MAIN_PART = re.compile(r"word/document\d*\.xml")

_SIGNS = {"tab": Run("\t"), "br": Run("\n"), "cr": Run("\n"), "noBreakHyphen": Run("-")}
_GAPS = {"drawing", "pict", "object", "sym", "ptab", "footnoteReference", "endnoteReference", "footnoteRef"}
_NOT_PROSE = {"oMath", "fld", "rt"}
_NOT_SHOWN = {"pPr", "tblPr", "tcPr", "sectPr", "del", "moveFrom"}
_CODE_STYLE = re.compile(r"Code|^code|Verbatim|Preformatted|SourceText|Teletype|HTML(?:Keyboard|Sample|Typewriter)")
# What these fields show was typed as prose, here or in a heading. Other fields show a computed value.
_PROSE_FIELD = re.compile(r"\s*(?:HYPERLINK|TOC|REF|STYLEREF|FORMTEXT)\b", re.IGNORECASE)


def paragraphs(root: _Element) -> Iterator[Paragraph]:
    return _Reader().read(root, [])


class _Reader:
    def __init__(self) -> None:
        # The instructions of the fields that are open, which can span paragraphs.
        self._fields: list[str] = []

    def read(self, parent: _Element, runs: Paragraph, is_code: bool = False) -> Iterator[Paragraph]:
        """Add the text under an element to its paragraph's runs, and yield the paragraphs inside it."""
        for element in parent.iterchildren("*"):
            name = element.tag.rpartition("}")[2]
            if name == "t" and not element.tag.endswith("/diagram}t"):  # a diagram's "t" holds paragraphs
                is_prose = not is_code and all(map(_PROSE_FIELD.match, self._fields))
                text = element.text or ""
                runs.append(Run(text, (element, "text")) if is_prose else GAP._replace(hidden=text))
            elif name == "rPr":
                for setting in element.iterchildren("{*}rStyle", "{*}vertAlign", "{*}position"):
                    is_note_mark = _is_raised(setting) and len(parent.findtext("{*}t", "")) <= NOTE_MARK
                    is_code = is_code or is_note_mark or _has_code_style([setting])
            elif name == "p":
                own: Paragraph = []
                yield from self.read(element, own, _has_code_style(element.iterfind("{*}pPr/{*}pStyle")))
                yield own
            elif name in _SIGNS:
                runs.append(_SIGNS[name])
            elif name in ("fldChar", "instrText"):
                self._follow_field(element)
            elif name in _NOT_PROSE or (name == "fldSimple" and not _PROSE_FIELD.match(_attribute(element, "instr"))):
                runs.append(GAP)
            elif name not in _NOT_SHOWN:
                if name in _GAPS:
                    runs.append(GAP)
                yield from self.read(element, runs, is_code)

    def _follow_field(self, element: _Element) -> None:
        step = _attribute(element, "fldCharType")
        if step == "begin":
            self._fields.append("")
        elif self._fields and step == "end":
            self._fields.pop()
        elif self._fields and not step:
            self._fields[-1] += element.text or ""


def _has_code_style(styles: Iterable[_Element]) -> bool:
    return any(_CODE_STYLE.search(_attribute(style, "val")) for style in styles)


def _is_raised(setting: _Element) -> bool:
    """A position is in half points. Converters from PDF shift whole words by one or two."""
    value = _attribute(setting, "val")
    return value == "superscript" or (setting.tag.endswith("}position") and value.isdecimal() and int(value) >= 4)


def _attribute(element: _Element, name: str) -> str:
    """Strict and transitional Word files use the same names in different namespaces."""
    return element.get(element.tag.rpartition("}")[0] + "}" + name, "")
