"""The prose of an HTML page, as runs whose places are offsets in its source."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser

from spacy_lowres.decoding import named_encoding
from spacy_lowres.documents.runs import GAP, NOTE_MARK, Paragraph, Run
from spacy_lowres.errors import LowresError

# These can stand inside a word. Every other element parts words, and all but the next two kinds part paragraphs.
_IN_WORD = {*"a abbr b bdi bdo big cite dfn em font i ins mark s small span strike strong u wbr".split()}  # noqa: SIM905
CODE = {"code", "kbd", "math", "samp", "tt", "var"}
_IN_SENTENCE = CODE | {"br", "del", "img", "input", "q", "sub", "sup", "time"}
_NOT_PROSE = CODE | {"pre", "script", "style", "textarea"}

REFERENCE = r"&(?:\#\d{1,8}|\#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});"
# A template's tags are code, and a name after "&" may be a character reference that lacks its semicolon.
_SERVER_CODE = r"(?s:<\?php.*?(?:\?>|\Z)|<\?(?:(?!<\?).)*?\?>|<%(?:(?!<%).)*?%>)"
TEMPLATE_TAG = r"\{\{[^{}]*\}\}|\{%[^{}]*%\}|" + _SERVER_CODE
_NOT_LITERAL = re.compile(rf"(?P<reference>{REFERENCE})|{TEMPLATE_TAG}|(?P<fixed>&\w+)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_CHARSET = re.compile(r"""<(?:meta|\?xml)\b[^<>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)


def paragraphs(source: str, start: int = 0, end: int | None = None) -> Iterator[Paragraph]:
    reader = _Reader(source, start, len(source) if end is None else end)
    return iter(reader.paragraphs)


def declared_code_page(start: bytes) -> str | None:
    """The encoding that a browser would read this page in, if that is not Unicode."""
    declared = _CHARSET.search(_COMMENT.sub("", start.decode("latin-1")))
    if not declared or declared[1].lower().startswith(("utf", "unicode")):
        return None
    try:
        codec = named_encoding(declared[1], start)
    except LowresError:
        codec = "ascii"
    return "cp1252" if codec in ("ascii", "iso8859-1") else codec


def text_runs(source: str, start: int, end: int, markup: re.Pattern[str] = _NOT_LITERAL) -> Iterator[Run]:
    """The text around markup, which is read as a gap unless it is named `reference`, `fixed` or `joiner`."""
    for match in markup.finditer(source, start, end):
        yield Run(source[start : match.start()], (start, match.start()))
        if match.lastgroup == "reference" and (character := unescape(match[0])) != match[0]:
            yield Run(character, match.span())
        elif match.lastgroup == "fixed":
            yield Run(match["fixed"])
        elif match.lastgroup != "joiner":
            yield GAP
        start = match.end()
    yield Run(source[start:end], (start, end))


class _Reader(HTMLParser):
    def __init__(self, source: str, start: int, end: int) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = [[]]
        self._source, self._start = source, start
        self._open_code: Counter[str] = Counter()
        self._is_raised = False
        without_code = re.sub(_SERVER_CODE, lambda code: " " * len(code[0]), source[start:end])
        # Without "&" and line ends, the parser hands text over as it is and its column is an offset. It would raise
        # on a "<![" that it does not know, which browsers take for a comment.
        self.feed(without_code.replace("&", " ").replace("\n", " ").replace("<![", "<! "))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._part(tag)
        self._is_raised |= tag == "sup"
        if tag in _NOT_PROSE:
            self._open_code[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        self._part(tag)
        self._is_raised &= tag in _IN_WORD
        if tag in _NOT_PROSE:
            self._open_code -= Counter([tag])

    def handle_data(self, data: str) -> None:
        if not self._open_code and not (self._is_raised and len(data) <= NOTE_MARK):
            start = self._start + self.getpos()[1]
            self.paragraphs[-1] += text_runs(self._source, start, start + len(data))

    def _part(self, tag: str) -> None:
        if tag in _IN_SENTENCE:
            self.paragraphs[-1].append(GAP)
        elif tag not in _IN_WORD and self.paragraphs[-1]:
            self.paragraphs.append([])
