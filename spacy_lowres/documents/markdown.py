"""Markdown: CommonMark with GitHub's additions, and the commonest syntax of site generators."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.documents import anchors, html
from spacy_lowres.documents.commonmark import Event, events
from spacy_lowres.documents.kinds import MEGABYTE
from spacy_lowres.documents.markup import ANY_LANGUAGE, REFERENCE, TEMPLATE_TAG, text_runs
from spacy_lowres.documents.review import Choices, Restorer
from spacy_lowres.documents.runs import GAP, NEW_PARAGRAPH, Run
from spacy_lowres.documents.text import TextDocument

_INLINE = {"", "Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_REFERENCE = re.compile(rf"(?<!\\){REFERENCE}")
_DEFINED_LABEL = re.compile(r"(?<!\*)\[([^\[\]]+)\]:")
_MARGIN = re.compile(r"(?<=[\r\n])[ \t]*>[ \t>]*(?=[^\s>])")
# From a table's first row or a line such as \tx to the end of its paragraph.
_CORPUS = re.compile(r"(?m)^(?: *(?:\||\\[a-zA-Z_])|(?=.*\n[ :]*-+[ :]*\|)).*(?:\n(?!```).+)*")
_SIGN = re.compile(r"[\[\]<{$:!?\\]")
# What is text to CommonMark, but not to every program that reads Markdown.
_NOT_PROSE = re.compile(
    rf"""\[[\^!@][^\[\]]*\] | \[\[[^\[\]]*\]\]                      # a footnote, alert, citation or wiki link
      | \[(?P<label>[^\[\]]+)\]                                    # what a new spelling could turn into a link
      | \]\([^()\n]*\) | \]\[[^\[\]]+\] | </?\w[^<>\n]*>           # what was meant as a link or a tag
      | \{{%-?\s*highlight\b(?s:.{{0,5000}}?)endhighlight\s*-?%\}}  # Jekyll's code
      | {TEMPLATE_TAG} | \{{[\#.:][^{{}}]*\}}                      # attributes
      | (?<!\\)\$\$[^$]+\$\$ | (?<!\\)\$[^\s$\d][^$\n]*(?<!\s)\$   # mathematics
      | \\begin\{{(?P<environment>[\w*]+)\}}(?s:.{{0,5000}}?)\\end\{{(?P=environment)\}}
      | \B:[a-z_]+: | (?::::|!!!|\?\?\?\+?)\ ?[\w-]+(?=\ "|[\r\n\[{{]) # an emoji, the class of a box
    """,
    re.VERBOSE,
)


class Markdown(TextDocument):
    # The parser that Python 3.10 can install holds all its events at once.
    limit = (25 if sys.version_info >= (3, 11) else 2) * MEGABYTE

    def renamed_anchors(self, restorer: Restorer, choices: Choices | None = None) -> dict[str, str]:
        return anchors.renamed(self.source, super()._restored(restorer, choices))

    def prose(self) -> str:
        """Tables and backslash lines stay as they are written, as they may be a corpus."""
        source = re.sub(r"\r\n?", "\n", self.source)
        blocks, pieces, kept_to, is_kept = deque(_CORPUS.finditer(source)), [], 0, False
        for run in chain(_Reader(source, ANY_LANGUAGE).read(), [Run("", (len(source), len(source)))]):
            if run.place:
                while blocks and blocks[0].start() <= run.place[0]:
                    kept_to = blocks[0].end()
                    pieces.append(f"\n\n{blocks.popleft()[0]}\n\n")
                is_kept = run.place[0] <= kept_to > 0
            pieces.append("" if is_kept else run.text)
        return re.sub(r"\n\s*\n", "\n\n", "".join(pieces)).strip()

    def _runs_in(self, language: str) -> Iterator[Run]:
        return _Reader(self.source, language).read()

    def _restored(self, restorer: Restorer, choices: Choices | None) -> str:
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
        for is_inline, stretch in groupby(events(self._source), key=lambda event: event.tag in _INLINE):
            if not is_inline:
                self._skip_to = max([self._skip_to, *(event.end for event in stretch if event.tag == "CodeBlock")])
                yield NEW_PARAGRAPH
                continue
            depth, has_inline_tags = self._html.depth, False
            for event in stretch:
                yield from self._inline(event)
                has_inline_tags |= event.name == "InlineHtml"
            # A tag in a paragraph holds to its end at most, whereas a block of HTML can wrap later paragraphs.
            if has_inline_tags:
                self._html.close_to(depth)

    def _inline(self, event: Event) -> Iterable[Run]:
        name, tag, details, start, end = event
        if name == "Text":
            return self._prose(start, end)
        if name == "Html":
            return self._html.read(start, end)
        if name == "InlineHtml" and not self._source.startswith(("<!", "<?"), start):
            return self._tag(start, end)
        if name in ("SoftBreak", "HardBreak"):
            return [Run("\n")]
        # The text of a link such as [whanau] is also the name of its address.
        is_label = (name, tag) == ("Start", "Link") and details["link_type"] not in ("Inline", "Reference")
        if is_label or tag == "Image":
            self._skip_to = max(self._skip_to, end)
            return [GAP]
        return [] if tag else [GAP]

    def _tag(self, start: int, end: int) -> Iterator[Run]:
        """One that goes on in the next line of a quotation has that line's > in it."""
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


def _label_key(label: str) -> str:
    return strip_marks("".join(WORD.findall(label))).casefold()
