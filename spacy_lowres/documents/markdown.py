"""Markdown: CommonMark with GitHub's additions, and the commonest syntax of site generators."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.documents import anchors, html
from spacy_lowres.documents.commonmark import events
from spacy_lowres.documents.kinds import MEGABYTE
from spacy_lowres.documents.markup import REFERENCE, TEMPLATE_TAG, text_runs
from spacy_lowres.documents.review import Choices
from spacy_lowres.documents.runs import GAP, NEW_PARAGRAPH, Run
from spacy_lowres.documents.text import TextDocument

if TYPE_CHECKING:
    from spacy_lowres.pipeline.restorer import Restorer

_IN_WORD = {"Emphasis", "Strong", "Strikethrough", "Link"}
_LINKS_WITH_FREE_TEXT = {"Inline", "Reference"}
_REFERENCE = re.compile(rf"(?<!\\){REFERENCE}")
_DEFINED_LABEL = re.compile(r"\[([^\[\]]+)\]:")
_MARGIN = re.compile(r"(?<=[\r\n])[ \t]*>[ \t>]*(?=[^\s>])")
_SIGN = re.compile(r"[\[\]<{$:!\\]")
# What is text to CommonMark, but not to every program that reads Markdown.
_NOT_PROSE = re.compile(
    rf"""\[[\^!@][^\[\]]*\] | \[\[[^\[\]]*\]\]                      # a footnote, alert, citation or wiki link
      | \[(?P<label>[^\[\]]+)\]                                    # what a new spelling could turn into a link
      | \]\([^()\n]*\) | \]\[[^\[\]]+\] | </?\w[^<>\n]*>           # what was meant as a link or a tag
      | {TEMPLATE_TAG} | \{{[\#.:][^{{}}]*\}}                      # attributes
      | (?<!\\)\$\$[^$]+\$\$ | (?<!\\)\$[^\s$\d][^$\n]*(?<!\s)\$   # mathematics
      | \\begin\{{(?P<environment>[\w*]+)\}}(?s:.{{0,5000}}?)\\end\{{(?P=environment)\}}
      | \B:[a-z_]+: | (?::::|!!!)\ ?[\w-]+(?=\ "|[\r\n\[{{])        # an emoji, the class of a box
    """,
    re.VERBOSE,
)


class Markdown(TextDocument):
    limit = 25 * MEGABYTE

    def renamed_anchors(self, restorer: "Restorer", choices: Choices | None = None) -> dict[str, str]:
        return anchors.renamed(self.source, super()._restored(restorer, choices))

    def _runs(self, restorer: "Restorer") -> Iterator[Run]:
        return _Reader(self.source, restorer.vocab.lang).read()

    def _restored(self, restorer: "Restorer", choices: Choices | None) -> str:
        restored = super()._restored(restorer, choices)
        if self.options.anchors is None:
            return restored
        return anchors.relinked(self.source, restored, self.name, self.options.anchors)


class _Reader:
    def __init__(self, source: str, language: str) -> None:
        self._source, self._html = source, html.Reader(source, language)
        self._labels = {_label_key(label[1]) for label in _DEFINED_LABEL.finditer(source)}
        # Text before this offset is not prose.
        self._skip_to = 0

    def read(self) -> Iterator[Run]:
        depth_of_block, is_parted = None, True
        for name, tag, details, start, end in events(self._source):
            if name == "Text":
                yield from self._prose(start, end)
            elif name in ("Html", "InlineHtml"):
                depth_of_block = depth_of_block or (self._html.depth if name == "InlineHtml" else None)
                yield from self._tags(start, end)
            elif name in ("SoftBreak", "HardBreak"):
                yield Run("\n")
            elif name == "Start" and _is_left_whole(tag, details):
                self._skip_to = max(self._skip_to, end)
                yield GAP
            elif not tag:
                yield GAP
            elif tag not in _IN_WORD and tag != "Image":
                if depth_of_block:
                    self._html.close_to(depth_of_block)
                if not is_parted:
                    yield NEW_PARAGRAPH
                depth_of_block, is_parted = None, True
                continue
            is_parted = False

    def _tags(self, start: int, end: int) -> Iterator[Run]:
        # A tag that goes on in the next line of a quotation has that line's > in it.
        for margin in _MARGIN.finditer(self._source, start, end):
            yield from self._html.read(start, margin.start())
            start = margin.end()
        yield from self._html.read(start, end)

    def _prose(self, start: int, end: int) -> Iterator[Run]:
        if not self._html.allows(end - start):
            yield GAP
            return
        start = position = max(start, self._skip_to)
        while sign := _SIGN.search(self._source, position, end):
            found, position = _NOT_PROSE.match(self._source, sign.start()), sign.end()
            if found and (found["label"] is None or _label_key(found["label"]) in self._labels):
                yield from text_runs(self._source, start, found.start(), _REFERENCE)
                yield GAP
                start = position = self._skip_to = found.end()
        if start < end:
            yield from text_runs(self._source, start, end, _REFERENCE)


def _is_left_whole(tag: str, details: dict) -> bool:
    """The text of a link such as [whanau] is also the name of its address."""
    return tag in ("CodeBlock", "Image") or (tag == "Link" and details["link_type"] not in _LINKS_WITH_FREE_TEXT)


def _label_key(label: str) -> str:
    return strip_marks("".join(WORD.findall(label))).casefold()
