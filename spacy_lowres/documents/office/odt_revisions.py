"""Tracked changes and comments in an OpenDocument text."""

from collections.abc import Iterator
from itertools import takewhile
from secrets import token_hex

from lxml.etree import Element, SubElement, _Element

from spacy_lowres.documents.office.document import name_of
from spacy_lowres.documents.office.odf import CONTENT, OFFICE, STYLE, TEXT
from spacy_lowres.documents.office.revisions import AUTHOR, Action, Reviser, Step
from spacy_lowres.documents.runs import Run

_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_HOLDS_ELEMENTS = {"p", "h", "span", "a", "meta", "ruby-base", "content-control"}


class TextReviser(Reviser):
    _comment_name = ""

    def can_track(self, run: Run) -> bool:
        holder = _holder(*run.place)
        return name_of(holder) in _HOLDS_ELEMENTS and _story(holder) is not None

    def comment_at_start(self, lines: list[str]) -> None:
        paragraphs = self._package.xml(CONTENT).iter(f"{TEXT}p", f"{TEXT}h")
        if (first := next((p for p in paragraphs if _story(p) is not None), None)) is not None:
            first.append(self._comment(lines))

    def rewrite(self, element: _Element, slot: str, steps: list[Step]) -> None:
        holder, last = _holder(element, slot), element if slot == "tail" else None
        setattr(element, slot, None)
        for node in (node for step in steps for node in self._nodes(step, holder)):
            if not isinstance(node, str):
                holder.insert(0, node) if last is None else last.addnext(node)
                last = node
            elif last is None:
                holder.text = (holder.text or "") + node
            else:
                last.tail = (last.tail or "") + node

    def _nodes(self, step: Step, holder: _Element) -> Iterator[_Element | str]:
        if step.action is Action.KEEP:
            yield step.text
        elif step.action is Action.DELETE:
            change, name = self._change("deletion", holder)
            # What is deleted is kept apart, in the formatting that it gets back if the change is rejected.
            inner = SubElement(change, f"{TEXT}p")
            around = takewhile(lambda outer: name_of(outer) not in ("p", "h"), [holder, *holder.iterancestors()])
            for outer in reversed([outer for outer in around if name_of(outer) in ("span", "a")]):
                inner = SubElement(inner, outer.tag, outer.attrib)
            inner.text = step.text
            yield Element(f"{TEXT}change", {f"{TEXT}change-id": name})
        elif step.action is Action.INSERT:
            link = {f"{TEXT}change-id": self._change("insertion", holder)[1]}
            yield from (Element(f"{TEXT}change-start", link), step.text, Element(f"{TEXT}change-end", link))
        elif step.action is Action.OPEN_COMMENT:
            comment, self._comment_name = self._comment([step.text]), _new_name()
            comment.set(f"{OFFICE}name", self._comment_name)
            yield comment
        else:
            yield Element(f"{OFFICE}annotation-end", {f"{OFFICE}name": self._comment_name})

    def _comment(self, lines: list[str]) -> _Element:
        self._sign(comment := Element(f"{OFFICE}annotation"))
        for line in lines:
            SubElement(comment, f"{TEXT}p").text = line
        return comment

    def _change(self, kind: str, holder: _Element) -> tuple[_Element, str]:
        story, name = _story(holder), _new_name()
        assert story is not None
        if (changes := next(story.iterchildren(f"{TEXT}tracked-changes"), None)) is None:
            changes = Element(f"{TEXT}tracked-changes", {f"{TEXT}track-changes": "false"})
            story.insert(len(story.findall(f"{OFFICE}forms")), changes)
        region = SubElement(changes, f"{TEXT}changed-region", {_XML_ID: name, f"{TEXT}id": name})
        change = SubElement(region, TEXT + kind)
        self._sign(SubElement(change, f"{OFFICE}change-info"))
        return change, name

    def _sign(self, element: _Element) -> None:
        for name, value in (("creator", AUTHOR), ("date", self.date)):
            SubElement(element, f"{{{_DUBLIN_CORE}}}{name}", nsmap={"dc": _DUBLIN_CORE}).text = value


def _holder(element: _Element, slot: str) -> _Element:
    return element.getparent() if slot == "tail" else element


def _story(element: _Element) -> _Element | None:
    """The body, header or footer that lists the changes made here. Comments, shapes and charts can have none."""
    for outer in element.iterancestors():
        if outer.tag == f"{OFFICE}text" or outer.tag.startswith((f"{STYLE}header", f"{STYLE}footer")):
            return outer
        is_shape = ":drawing:" in outer.tag and name_of(outer) not in ("frame", "text-box", "a")
        if is_shape or outer.tag in (f"{OFFICE}annotation", f"{TEXT}tracked-changes"):
            break
    return None


def _new_name() -> str:
    return f"lowres{token_hex(8)}"
