"""Tracked changes and comments in a Word file."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import cached_property
from itertools import count

from lxml.etree import QName, SubElement, _Element

from spacy_lowres.documents.office.document import name_of
from spacy_lowres.documents.office.package import Package, relationships_of
from spacy_lowres.documents.office.revisions import AUTHOR, Action, Reviser, Step
from spacy_lowres.documents.runs import Run

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TRANSITIONAL = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_KEEP_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


class WordReviser(Reviser):
    def __init__(
        self, package: Package, main: str, twins: Mapping[_Element, _Element], is_bound: Callable[[_Element], bool]
    ) -> None:
        super().__init__(package)
        self._main, self._twins, self._is_bound = main, twins, is_bound
        self._namespace = QName(package.xml(main)).namespace
        self._w = f"{{{self._namespace}}}" if self._namespace else ""
        # Quicker than making each element in a document of its own.
        self._element = package.xml(main).makeelement
        self._comment_id = ""

    def can_track(self, run: Run) -> bool:
        """Word overwrites a bound control from its property on opening."""
        text = run.place[0]
        in_comment = name_of(text.getroottree().getroot()) == "comments"
        is_bound = any(map(self._is_bound, text.iterancestors(f"{self._w}sdt")))
        return text.getparent().tag == f"{self._w}r" and not in_comment and not is_bound

    def can_comment(self, run: Run) -> bool:
        """Word allows none in a header or a text box, and LibreOffice will not open a file with one in a note."""
        text = run.place[0]
        in_body = name_of(text.getroottree().getroot()) == "document"
        return in_body and self.can_track(run) and next(text.iterancestors("{*}txbxContent"), None) is None

    def comment_at_start(self, lines: list[str]) -> None:
        paragraphs = self._package.xml(self._main).iter(f"{self._w}p")
        outside_controls = (p for p in paragraphs if next(p.iterancestors("{*}sdt", "{*}txbxContent"), None) is None)
        if (first := next(outside_controls, None)) is not None:
            for step in (Step(Action.OPEN_COMMENT, "\n".join(lines)), Step(Action.CLOSE_COMMENT)):
                first.extend(list(self._nodes(step, first)))

    def rewrite(self, element: _Element, slot: str, steps: list[Step]) -> None:
        if (twin := self._twins.get(element)) is not None:
            self.rewrite(twin, slot, steps)
        run = element.getparent()
        nodes = [node for step in steps for node in self._nodes(step, run)]
        if following := list(element.itersiblings()):
            nodes.append(self._run_like(run, following))
        run.remove(element)
        for node in reversed(nodes):
            run.addnext(node)
        if all(name_of(child) == "rPr" for child in run):
            run.getparent().remove(run)
        for node in nodes:
            if name_of(node) == "ins":
                self._lift_out_of_insertion(node)

    def _nodes(self, step: Step, run: _Element) -> Iterator[_Element]:
        w = self._w
        if step.action is Action.KEEP:
            yield self._run_like(run, [self._text("t", step.text)])
        elif step.action in (Action.DELETE, Action.INSERT):
            name, text = ("del", "delText") if step.action is Action.DELETE else ("ins", "t")
            revision = self._signed(name)
            revision.append(self._run_like(run, [self._text(text, step.text)]))
            yield revision
        elif step.action is Action.OPEN_COMMENT:
            self._comments.append(comment := self._signed("comment"))
            for line in step.text.splitlines():
                SubElement(SubElement(comment, f"{w}p"), f"{w}r").append(self._text("t", line))
            self._comment_id = comment.get(f"{w}id")
            yield self._element(f"{w}commentRangeStart", {f"{w}id": self._comment_id})
        else:
            yield self._element(f"{w}commentRangeEnd", {f"{w}id": self._comment_id})
            SubElement(reference := self._element(f"{w}r"), f"{w}commentReference", {f"{w}id": self._comment_id})
            yield reference

    def _lift_out_of_insertion(self, insertion: _Element) -> None:
        """One insertion may not lie in another, so someone else's is split around it."""
        theirs = insertion.getparent()
        if name_of(theirs) in ("ins", "moveTo"):
            rest = self._element(theirs.tag, {**theirs.attrib, f"{self._w}id": next(self._ids)})
            rest.extend(list(insertion.itersiblings()))
            theirs.addnext(insertion)
            if len(rest):
                insertion.addnext(rest)

    def _run_like(self, run: _Element, content: Iterable[_Element]) -> _Element:
        new = self._element(run.tag, run.attrib)
        new.extend(map(copy, run.iterchildren("{*}rPr")))
        for earlier_change in new.iter("{*}rPrChange"):
            earlier_change.set(f"{self._w}id", next(self._ids))
        new.extend(content)
        return new

    def _text(self, name: str, text: str) -> _Element:
        element = self._element(self._w + name, _KEEP_SPACE)
        element.text = text
        return element

    def _signed(self, name: str) -> _Element:
        w = self._w
        return self._element(w + name, {f"{w}id": next(self._ids), f"{w}author": AUTHOR, f"{w}date": self.date})

    @cached_property
    def _ids(self) -> Iterator[str]:
        roots = self._package.roots(r"word/(?:document|header|footer|\w+notes|comments)\d*\.xml")
        taken = {element.get(f"{self._w}id") for root in roots for element in root.iterfind(f".//*[@{self._w}id]")}
        return (number for number in map(str, count(1)) if number not in taken)

    @cached_property
    def _comments(self) -> _Element:
        package = self._package
        for kind, name in package.relationships(self._main).values():
            if kind == "comments":
                return package.xml(name)
        name = "word/comments.xml"
        links = package.xml_or_new(relationships_of(self._main), f'<Relationships xmlns="{_PACKAGE}/relationships"/>')
        kind = f"{_STRICT if 'purl.oclc.org' in self._w else _TRANSITIONAL}/comments"
        link = {"Id": "rIdDoubts", "Type": kind, "Target": posixpath.basename(name)}
        SubElement(links, f"{{{_PACKAGE}/relationships}}Relationship", link)
        types = package.xml_or_new("[Content_Types].xml", f'<Types xmlns="{_PACKAGE}/content-types"/>')
        if all(entry.get("PartName") != f"/{name}" for entry in types):
            SubElement(types, f"{{{_PACKAGE}/content-types}}Override", PartName=f"/{name}", ContentType=_COMMENTS_TYPE)
        return package.xml_or_new(name, f'<w:comments xmlns:w="{self._namespace}"/>')
