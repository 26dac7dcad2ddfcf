"""Links to Markdown headings. A heading's anchor is made from its text, as on GitHub, so it changes with the text."""

import posixpath
import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from html import unescape
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from spacy_lowres.diacritics.glottal_stop import GlottalStop, as_marks
from spacy_lowres.diacritics.marks import WORD, respell, strip_marks
from spacy_lowres.documents.commonmark import events
from spacy_lowres.documents.runs import spliced

_LINK = re.compile(
    r"""(?:\]\([\s>]*|\]:[\s>]*|\bhref\s*=\s*["']?)(?:<(?P<enclosed>[^<>#:\n]*)|(?P<bare>[^\s<>()"'#:]*))"""
    r"""#(?:user-content-)?(?P<anchor>[^\s<>()"']+)|\[\[(?P<title>[^\[\]#|\n]*)#(?P<heading>[^\[\]|\n]+)"""
)
_OWN_ANCHOR = re.compile(r"""(?:\b(?:id|name)\s*=\s*["']?|\{:? ?#)([^\s<>"'}]+)""")
_SUFFIX = re.compile(r"(?i)(?:(?:^|/)(?:readme|_?index))?\.(?:md|markdown|mdown|mkd|html)$")


def renamed(before: str, after: str) -> dict[str, str]:
    """The new anchor of each heading that differs in two spellings of a text, by its old one."""
    if before == after:
        return {}
    stated = set(_OWN_ANCHOR.findall(before))
    # One after the other, as two parses at once would double the peak of memory.
    pairs = zip(list(_anchors(before)), _anchors(after), strict=False)
    return {old: new for old, new in pairs if old != new and old not in stated}


def relinked(before: str, after: str, name: str, others: Mapping[str, Mapping[str, str]]) -> str:
    """The restored text, with its links led to the new anchors of its own headings and those of other files."""
    if not _LINK.search(after):
        return after
    pages = {_page(file): anchors for file, anchors in others.items() if anchors}
    pages[_page(name)] = renamed(before, after)
    if not any(pages.values()) or not (links := list(_new_links(after, name, pages))):
        return after
    code = [e for e in events(after) if e.name == "Code" or (e.name, e.tag) == ("Start", "CodeBlock")]
    edges = [edge for event in code for edge in (event.start, event.end)]
    return spliced(after, (new for new in links if bisect_right(edges, new[0]) % 2 == 0))


def relinked_page(text: str, name: str, others: Mapping[str, Mapping[str, str]]) -> str:
    """The same for HTML, whose own anchors are stated and so stay."""
    pages = {_page(file): anchors for file, anchors in others.items() if anchors and _page(file) != _page(name)}
    return spliced(text, _new_links(text, name, pages)) if pages else text


def _new_links(text: str, name: str, pages: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[int, int, str]]:
    # A wiki link may name a page in any folder, and names a heading by its text.
    by_title = {page.rpartition("/")[2].lower(): anchors for page, anchors in pages.items()}
    for link in _LINK.finditer(text):
        page = _target(link["enclosed"] or link["bare"] or link["title"] or "", name, pages)
        anchors = pages.get(page) if page is not None else None
        if link["anchor"] and (new := (anchors or {}).get(unquote(link["anchor"]).lower())):
            yield *link.span("anchor"), quote(new) if "%" in link["anchor"] else new
        elif link["heading"] and (
            new := (anchors or by_title.get(link["title"].lower(), {})).get(_slug(link["heading"]))
        ):
            spellings = {strip_marks(word): word for word in WORD.findall(as_marks(new))}
            for word in WORD.finditer(text, *link.span("heading")):
                if spelling := spellings.get(strip_marks(word[0]).lower()):
                    yield *word.span(), GlottalStop().written(respell(word[0], spelling))


def _slug(heading: str) -> str:
    kept = (sign for sign in heading.strip().lower() if sign in " -_" or unicodedata.category(sign)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def _anchors(source: str) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for text in _headings(source):
        anchor = first = _slug(text)
        while anchor in seen:
            seen[first] += 1
            anchor = f"{first}-{seen[first]}"
        seen[anchor] = 0
        yield anchor


def _headings(source: str) -> Iterator[str]:
    texts: list[str] | None = None
    image_end = 0
    for name, tag, details, start, end in events(source):
        if tag == "Heading":
            if texts is not None:
                yield "".join(texts)
            texts = [] if name == "Start" else None
        elif tag == "Image":
            image_end = max(image_end, end)
        elif texts is not None and start >= image_end and name in ("Text", "Code"):
            texts.append(details or unescape(source[start:end]))


@lru_cache(maxsize=100_000)
def _page(path: str) -> str:
    """The same for each way to name a page: a/b.md, a/b.html, a/b/ and a/b/README.md."""
    return _SUFFIX.sub("", posixpath.normpath("/" + path.replace("\\", "/").lstrip("/"))).rstrip("/")


def _target(address: str, name: str, pages: Collection[str]) -> str | None:
    path = unquote(address.partition("?")[0])
    if not path.startswith("/"):
        return _page(f"{name}/../{path}" if path else name)
    # From the root of the site, which is one of the folders above.
    candidates = (_page(f"{folder}{path}") for folder in reversed(PurePosixPath(name).parents))
    return next((page for page in candidates if page in pages), None)
