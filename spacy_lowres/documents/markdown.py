"""The prose of a Markdown file, as runs whose places are offsets in its source."""

import re
from collections.abc import Container, Iterator

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference

from spacy_lowres.documents import html
from spacy_lowres.documents.kinds import MAX_DEPTH
from spacy_lowres.documents.runs import Paragraph
from spacy_lowres.errors import LowresError

_BLOCKS = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH}).disable("inline")
_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)\s*[\r\n](?=[\w\"'-]+ ?[:=]|#|\[).*?[\r\n](?:\1|\.\.\.)[ \t]*(?![^\r\n])", re.DOTALL
)
_DESTINATION = r"\([^()]*(?:\([^()]*\)[^()]*)*\)"
_INLINE = re.compile(
    rf"""(?=[\\`<!\[\]&{{$:*_~\0])(?:
        \\(?P<fixed>[!-/:-@\[-`{{-~]) | \0+                                  # an escaped sign, a masked label
      | (?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)                     # code
      | <(?P<code>{"|".join(html.CODE)})\b.{{0,5000}}?</(?P=code)>
      | <!--.{{0,5000}}?--> | </?[a-zA-Z](?:[^<>"]|"[^"<]*")*>               # a comment, tag or autolink
      | !\[[^\[\]]*\](?:{_DESTINATION}|\[[^\[\]]*\])?                        # an image
      | \]{_DESTINATION} | \]\[[^\[\]]+\]                                    # where a link leads
      | \[[\^!@][^\[\]]*\] | \[\[[^\[\]]*\]\]                                # a footnote, alert, citation or wiki link
      | {html.TEMPLATE_TAG} | \{{[\#.:][^{{}}]*\}}                           # attributes
      | \$\$[^$]+\$\$ | \$[^\s$\d][^$\n]*(?<!\s)\$ | \B:[a-z_]+:             # mathematics, an emoji
      | (?P<reference>{html.REFERENCE})
      | (?P<joiner>\*+|~~|(?<!\w)_+|(?<!_)_+(?!\w))                          # emphasis
    )""",
    re.VERBOSE | re.DOTALL,
)
_LABEL = re.compile(r"\[([^\[\]]+)\](?!\(|\[[^\]])")


def paragraphs(source: str) -> Iterator[Paragraph]:
    front_matter = _FRONT_MATTER.match(source)
    body = front_matter.end() if front_matter else 0
    lines = [body, *(end.end() for end in _LINE_END.finditer(source, body)), len(source)]
    definitions: dict = {}
    blocks = _BLOCKS.parse(source[body:], definitions)
    if any(block.level >= MAX_DEPTH - 1 for block in blocks):
        raise LowresError(f"its lists or quotations are nested over the limit of {MAX_DEPTH} levels.")
    masked = _mask_labels(source, definitions.get("references", ()))
    for block in blocks:
        if block.map and block.type == "html_block":
            yield from html.paragraphs(source, lines[block.map[0]], lines[block.map[1]])
        elif block.map and block.type == "inline":
            yield list(html.text_runs(masked, lines[block.map[0]], lines[block.map[1]], _INLINE))


def _mask_labels(source: str, defined: Container[str]) -> str:
    """The text of a link such as [whanau] is also the name of its address, so it has to stay."""
    return _LABEL.sub(lambda link: "\0" * len(link[0]) if normalizeReference(link[1]) in defined else link[0], source)
