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
    #: Such as a link's type or the text of code; none for text that was several events.
    details: Any
    start: int
    end: int


def events(source: str) -> Iterator[Event]:
    """Everything after the front matter. Text or HTML that is all in one stretch is one event."""
    held = None
    for event in _parsed(source):
        if (
            held
            and held.name == event.name
            and event.name in ("Text", "Html")
            and source[held.end : event.start] in ("", "\r")
        ):
            held = held._replace(details=None, end=event.end)
            continue
        if held:
            yield held
        held = event
    if held:
        yield held


def _parsed(source: str) -> Iterator[Event]:
    body = body_start(source)
    # The parser takes a lone carriage return for a line end only in some places.
    text = re.sub(r"\r(?!\n)", "\n", source[body:])
    # It counts in bytes, and each of these makes an offset one too high.
    further_bytes = array("I", (byte.start() for byte in re.finditer(rb"[\x80-\xbf]", text.encode())))
    for event, span in events_with_range(text, options=_GITHUB):
        name, details = _unpacked(event)
        tag, details = _unpacked(details) if name in ("Start", "End") else ("", details)
        start, end = span["start"], span["end"]
        start, end = start - bisect_left(further_bytes, start), end - bisect_left(further_bytes, end)
        yield Event(name, tag, details, body + start, body + end)


def _unpacked(variant: Any) -> tuple[str, Any]:
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))
