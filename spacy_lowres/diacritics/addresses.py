"""The parts of a text that are not prose: addresses, handles, file names, paths and identifiers."""

import re
from collections.abc import Iterator

_L = r"[^\W\d_]"
# Letters are matched with their combining marks, so that restoring a word cannot change what is found.
_AFTER_LETTER = rf"(?:(?<={_L}.)|(?<=[\u0300-\u036f].))"
_SIGN = re.compile(
    rf"""[.:@#$_\\/=`{{%\d()¯˜<*](?:
        (?<=:)//                                        # a URL
      | (?<=\.)(?<![.]\.)\w                             # a host or file name
      | (?<=[@#$`{{%])\w                                # a handle, tag, variable or placeholder
      | (?<=\\)\w
      | (?<=\{{)[{{%] | (?<=<)< | (?<=\*)\|             # perhaps a mail merge's field
      | (?<=[¯˜])                                       # a mark that a PDF has left beside its letter
      | (?<=[_=])(?:(?<=[^\W_].)|(?<=[\u0300-\u036f].))_*[^\W_]
      | (?<=/)(?:(?<![\w\u0300-\u036f]/){_L}|[\w\u0300-\u036f-]{{1,80}}/(?!\w))   # a path, unlike "and/or"
      | (?<=\d)(?:{_L}|{_AFTER_LETTER})
      | (?<=\(){_AFTER_LETTER}\)                        # a call
      | (?<=\()[ivx]{{1,4}}\) | (?<=\nii[.)]) | (?<=\niii[.)])   # a numbered item
    )""",
    re.VERBOSE,
)
_MERGE_FIELD = re.compile(
    r"\{\{[^{}\n]{1,200}\}\}|\{%[^%\n]{1,200}%\}|<< ?[^\s<>]{1,40}(?: [^\s<>]{1,40})? ?>>|\*\|[^|\n]{1,40}\|\*"
)
_DELIMITERS = frozenset('()[]<>",;|“”–—')
_REST_OF_NAME = re.compile(r'[^\s()\[\]<>",;|“”–—}]*')
_REST_OF_HOST = re.compile(r"(?i)(?:\.[\w\u0300-\u036f-]{1,63}){0,4}\.(?:com|org|net|govt?|edu|nz|uk|info)\b")
_FOOTNOTE = re.compile(r"\d\d?\s")
_REST_OF_URL = re.compile(r'[^\s<>"“”]*')


def address_spans(text: str) -> Iterator[tuple[int, int]]:
    end = position = 0
    while sign := _SIGN.search(text, position):
        start, position = sign.start(), sign.start() + 1
        if field := _MERGE_FIELD.match(text, start):
            end = position = field.end()
            yield start, end
            continue
        if sign[0] in ("{{", "{%", "<<", "*|") or (text[start] == "." and _is_punctuation(text, start)):
            continue
        while start > end and not (text[start - 1].isspace() or text[start - 1] in _DELIMITERS):
            start -= 1
        end = _end(_REST_OF_NAME, text, position)
        if "/" in text[start:end]:
            end = _end(_REST_OF_URL, text, end)
        position = end
        yield start, end


def _is_punctuation(text: str, stop: int) -> bool:
    """A decimal point, or a full stop before a footnote's number or with its space forgotten."""
    following = text[stop + 1 : stop + 4]
    if following[0].isdigit():
        return text[stop - 1 : stop].isdigit() or _FOOTNOTE.match(following) is not None
    is_host = text[stop - 3 : stop].lower() == "www" or _REST_OF_HOST.match(text, stop) is not None
    return following[0].isupper() and not any(map(str.isupper, following[1:])) and not is_host


def _end(pattern: re.Pattern, text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
