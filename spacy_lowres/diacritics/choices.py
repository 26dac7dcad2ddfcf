"""A restorer's decisions, word by word."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

#: A word with less confidence than this is in doubt.
SURE = 0.9


class Choice(NamedTuple):
    #: Offsets in the text that was given, in code points.
    start: int
    end: int
    original: str
    restored: str
    confidence: float
    #: The word's other plausible spellings, commonest first.
    alternatives: tuple[str, ...]


def apply(text: str, choices: Iterable[Choice]) -> str:
    """The text with these choices, which are in order, put in."""
    parts: list[str] = []
    done = 0
    for choice in choices:
        parts += (text[done : choice.start], choice.restored)
        done = choice.end
    return "".join([*parts, text[done:]])


def aligned(old: str, new: str, offset: int) -> int:
    """The point in the new text that matches one inside the old. Merged letters go to the earlier part."""
    if len(old) == len(new):
        return offset
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    kind, _, end, _, new_end = next(step for step in steps if offset <= step[2])
    return new_end - (end - offset) if kind == "equal" else new_end
