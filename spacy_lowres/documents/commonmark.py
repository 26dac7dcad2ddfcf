"""Markdown's structure, with offsets in its source."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

from pyromark import Options, events_with_range

from spacy_lowres.documents.markup import body_start

_GITHUB = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS


class Event(NamedTuple):
    #: As pulldown-cmark calls it: Start, End, Text, Code, Html and so on.
    name: str
    #: What starts or ends, such as Heading or Link.
    tag: str
    details: Any
    start: int
    end: int


def events(source: str) -> Iterator[Event]:
    """Everything after the front matter. Text that is all in one stretch is one event, and has no details."""
    body = body_start(source)
    # The parser takes a lone carriage return for a line end only in some places.
    text = re.sub(r"\r(?!\n)", "\n", source[body:])
    # It counts in bytes, and each of these makes an offset one too high.
    further_bytes = array("I", (byte.start() for byte in re.finditer(rb"[\x80-\xbf]", text.encode())))
    text_start = text_end = -1
    event: Any
    for event, span in events_with_range(text, options=_GITHUB):
        start = body + span["start"] - bisect_left(further_bytes, span["start"])
        end = body + span["end"] - bisect_left(further_bytes, span["end"])
        name, details = _unpacked(event)
        if text_end >= 0 and (name != "Text" or start != text_end):
            yield Event("Text", "", None, text_start, text_end)
            text_end = -1
        if name == "Text":
            text_start, text_end = start if text_end < 0 else text_start, end
        elif name in ("Start", "End"):
            yield Event(name, *_unpacked(details), start, end)
        else:
            yield Event(name, "", details, start, end)


def _unpacked(variant: Any) -> tuple[str, Any]:
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))
