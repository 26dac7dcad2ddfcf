"""HTML and XHTML pages."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import groupby
from typing import NamedTuple

import webencodings

from spacy_lowres.documents import anchors
from spacy_lowres.documents.kinds import MEGABYTE
from spacy_lowres.documents.markup import (
    ANY_LANGUAGE,
    REFERENCE,
    TEMPLATE_TAG,
    body_start,
    is_other_language,
    text_runs,
)
from spacy_lowres.documents.review import Choices, Restorer
from spacy_lowres.documents.runs import GAP, NEW_PARAGRAPH, NOTE_MARK, Run, text_of
from spacy_lowres.documents.streams import BLOCK
from spacy_lowres.documents.text import TextDocument
from spacy_lowres.errors import LowresError


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These can stand inside a word. Every other element parts words, and all but the next two kinds part paragraphs.
_IN_WORD = _names("a abbr b bdi bdo big cite dfn em font i ins mark s small span strike strong u wbr")
_CODE = _names("code kbd math samp tt var")
_IN_SENTENCE = _CODE | _names("br del img input q sub sup time")
_NOT_PROSE = _CODE | _names("iframe listing noembed noframes plaintext pre script style textarea xmp")
_EMPTY = _names("area base br col embed hr img input link meta param source track wbr")
# The elements whose end tag may be left out, each with the start tags that then end it.
_ROWS = _names("tr tbody tfoot thead")
_CELLS = _ROWS | {"td", "th"}
_BLOCKS = _CELLS | _names(
    "address article aside blockquote dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 "
    "header hr li main menu nav ol p pre section table ul"
)
_ENDED_BY = {
    "p": _BLOCKS,
    "li": _CELLS | {"li"},
    **dict.fromkeys(["dd", "dt"], _CELLS | {"dd", "dt"}),
    **dict.fromkeys(["td", "th", "caption"], _CELLS),
    **dict.fromkeys(["tbody", "thead", "tfoot"], _ROWS - {"tr"}),
    "tr": _ROWS,
    "option": {"option", "optgroup"},
    "optgroup": {"optgroup"},
    "head": _BLOCKS | {"body"},
}

# Far beyond what a browser follows, as old pages leave many elements open.
_MAX_DEPTH = 100_000
# A template's tags are code, and a name after "&" may be a character reference that lacks its semicolon.
_NOT_LITERAL = re.compile(
    rf"""{REFERENCE} | {TEMPLATE_TAG} | (?P<fixed>&\w+)
      | \$\{{[^{{}}]{{1,200}}\}} | \[\[[^\[\]]{{1,200}}\]\]                   # a value in JSP, Thymeleaf or Polymer
      | @(?:if|elseif|unless|for|foreach|while|switch)\s*\([^\r\n{{]{{1,200}}\)     # a condition in Razor or Blade
      | \[/[\w-]+\] | \[[\w-]+\s+[\w-]+=[^\[\]]{{1,200}}\]                       # a shortcode in WordPress
      | \[(?P<shortcode>[\w-]+)\](?=(?s:.{{0,2000}}?)\[/(?P=shortcode)\])
    """,
    re.VERBOSE,
)
_DECLARATION = re.compile(
    r"""<!--.*?(?:-->|\Z)|(?:<meta\b(?![^<>]*\bname\s*=)[^<>]*?charset|<\?xml\b[^<>]*?encoding)\s*=\s*["']?([\w:.-]+)""",
    re.IGNORECASE | re.DOTALL,
)


class Page(TextDocument):
    limit = 50 * MEGABYTE

    def _declared_encoding(self) -> str | None:
        source = self._data.decode("latin-1")
        labels = (found[1] for found in _DECLARATION.finditer(source[:BLOCK]) if found[1])
        if declared := next(filter(None, map(webencodings.lookup, labels)), None):
            return None if declared.name.startswith(("utf", "x-user", "replacement")) else declared.codec_info.name
        # A template takes its declaration from its layout, and a byte-order mark would end up in mid-page.
        is_template = body_start(source) or re.search(r"\{\{|\{%|<%|<\?(?!xml)", source)
        return "ascii" if source.isascii() and not is_template else None

    def _as_unicode(self, text: str) -> tuple[str, str]:
        def declare(found: re.Match[str]) -> str:
            return found[0].removesuffix(found[1]) + "UTF-8" if found[1] else found[0]

        return super()._as_unicode(_DECLARATION.sub(declare, text[:BLOCK]) + text[BLOCK:])

    def _can_stay_in_its_encoding(self, text: str) -> bool:
        """A browser believes an outdated declaration."""
        is_misread = (
            self.encoding == "utf-8" and not (self._mark or self.options.encoding) and self._declared_encoding()
        )
        return not is_misread and super()._can_stay_in_its_encoding(text)

    def prose(self) -> str:
        paragraphs = groupby(self._runs_in(ANY_LANGUAGE), key=lambda run: run is NEW_PARAGRAPH)
        return "\n\n".join(filter(None, (" ".join(text_of(runs).split()) for _, runs in paragraphs)))

    def _restored(self, restorer: Restorer, choices: Choices | None) -> str:
        return anchors.relinked_page(super()._restored(restorer, choices), self.name, self.options.anchors or {})

    def _runs_in(self, language: str) -> Iterator[Run]:
        reader = Reader(self.source, language)
        yield from reader.read(body_start(self.source), len(self.source))
        if reader.is_set_aside:
            self._note('is marked as being in another language, or with translate="no", so text under that is left.')


class _Element(NamedTuple):
    tag: str
    is_code: bool = False
    is_foreign: bool = False
    is_fixed: bool = False
    #: The depth of the nearest block, which may be itself.
    block: int = 0


class Reader(HTMLParser):
    """Reads stretches of a source in order, and keeps track of the elements that are open between them."""

    CDATA_CONTENT_ELEMENTS = ("script", "style", "textarea", "xmp", "iframe", "noembed", "noframes")  # type: ignore[misc]

    def __init__(self, source: str, language: str) -> None:
        super().__init__()
        self._source, self._language = source, language
        self._is_from_office = "urn:schemas-microsoft-com:office" in source[:BLOCK]
        self._open = [_Element("")]
        self._depths: defaultdict[str, list[int]] = defaultdict(list)
        self._is_raised = False
        self._found: list[Run] = []
        # For each stretch that the parser has been given: where it ends there, and its start and end in the source.
        self._stretches: deque[tuple[int, int, int]] = deque([(0, 0, 0)])
        #: Whether the page as a whole is not to be restored.
        self.is_set_aside = False

    def read(self, start: int, end: int) -> Iterator[Run]:
        text = re.sub(TEMPLATE_TAG, lambda code: " " * len(code[0]), self._source[start:end])
        # Without "&" and line ends, the parser hands text over as it is and its column is an offset. It would raise
        # on a "<![" that it does not know, which browsers take for a comment.
        text = text.replace("&", " ").replace("\n", " ").replace("<![", "<! ")
        self._stretches.append((self._stretches[-1][0] + len(text), start, end))
        done = 0
        while done < len(text):
            # Cut before a tag, so that no text is cut.
            cut = text.find("<", done + BLOCK) % (len(text) + 1)
            self.feed(text[done:cut])
            yield from self._found
            self._found, done = [], cut

    def allows(self, size: int) -> bool:
        """Whether a text of this size is prose where the reader stands."""
        element = self._open[-1]
        return not (
            element.is_code or element.is_foreign or element.is_fixed or (self._is_raised and size <= NOTE_MARK)
        )

    @property
    def depth(self) -> int:
        return len(self._open)

    def close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            self._depths[self._open.pop().tag].pop()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._part(tag)
        self._is_raised |= tag == "sup"
        while tag in _ENDED_BY.get(self._open[block := self._open[-1].block].tag, ()):
            self.close_to(block)
        if self.depth > _MAX_DEPTH:
            raise LowresError(f"its elements are nested over the limit of {_MAX_DEPTH:,} levels.")
        if tag not in _EMPTY:
            self._depths[tag].append(self.depth)
            # Of an attribute that is given twice, the first counts.
            self._open.append(element := self._element(tag, {name: value or "" for name, value in reversed(attrs)}))
            self.is_set_aside |= tag in ("html", "body") and (element.is_foreign or element.is_fixed)

    def _element(self, tag: str, attributes: dict[str, str]) -> _Element:
        _, is_code, is_foreign, is_fixed, block = self._open[-1]
        # An option without a value submits its text.
        is_code = is_code or tag in _NOT_PROSE or (tag == "option" and "value" not in attributes)
        if (language := attributes.get("lang", attributes.get("xml:lang"))) is not None:
            is_foreign = is_other_language(language, self._language, is_from_office=self._is_from_office)
        is_fixed = is_fixed or "notranslate" in attributes.get("class", "").split()
        is_fixed = {"no": True, "yes": False, "": False}.get(attributes.get("translate", "?").lower(), is_fixed)
        is_block = tag in _BLOCKS or tag in _ENDED_BY
        return _Element(tag, is_code, is_foreign, is_fixed, self.depth if is_block else block)

    def handle_endtag(self, tag: str) -> None:
        self._part(tag)
        self._is_raised &= tag in _IN_WORD
        depth = self._depths[tag][-1] if self._depths.get(tag) else 0
        # The end of bold type and its like ends no block that began inside it.
        if depth > (self._open[-1].block if tag in _IN_WORD else 0) and tag not in ("html", "body"):
            self.close_to(depth)

    def handle_data(self, data: str) -> None:
        first = self.getpos()[1]
        last = first + len(data)
        while self._stretches[0][0] <= first:
            self._stretches.popleft()
        if not self.allows(len(data)):
            self._found.append(GAP)
            return
        for given, start, end in self._stretches:
            if (stop := min(end - given + last, end)) > start:
                self._found += text_runs(self._source, max(end - given + first, start), stop, _NOT_LITERAL)

    def _part(self, tag: str) -> None:
        if tag not in _IN_WORD:
            self._found.append(GAP if tag in _IN_SENTENCE else NEW_PARAGRAPH)
