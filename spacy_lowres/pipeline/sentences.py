"""Where sentences start: after closing punctuation, and after a line break that is not just a wrapped line.

Abbreviations and initials keep their full stop in the tokenizer, so they end no sentence.
"""

import re
from collections.abc import Sequence

from spacy.tokens import Doc

_STOPS = ".!?…।॥\u037e"
_LANGUAGE_STOPS = {"el": _STOPS + ";", "mr": _STOPS + "|"}
_CLOSERS = frozenset(")]}»”’›")
_STRAIGHT_QUOTES = frozenset("\"'")
# Marathi has no lower case to show that a sentence goes on after a quotation, but it goes on with one of these.
_QUOTATIVES = frozenset(["असे", "असं", "असा", "अशी", "अशा", "असेही", "असंही", "म्हणून"])
_LINE_ENDS = "\n\r\u2028\u2029"
_BLANK_LINE = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[ \t]*){2}|\u2029")
#: Only a token that starts with one of these can end a sentence.
ENDINGS = frozenset("".join([*_LANGUAGE_STOPS.values(), _LINE_ENDS, " \t"]))


def later_starts(doc: Doc, tokens: Sequence[str], endings: Sequence[int]) -> list[int]:
    """The tokens that open the second and later sentences. `endings` are the places of those that might end one."""
    stops = _LANGUAGE_STOPS.get(doc.vocab.lang, _STOPS)
    opens, reached = [0], 0
    for end in endings:
        token = tokens[end]
        if end < reached or not (_has_line_end(token) if token.isspace() else not token.strip(stops)):
            continue
        start = end + 1
        while start < len(tokens) and _trails(doc, tokens[start], start, stops):
            start += 1
        reached = start
        has_begun = end > 0 or not token.isspace()
        is_item_number = token == "." and end == opens[-1] + 1 and tokens[end - 1].isdigit()
        if (
            has_begun
            and not is_item_number
            and start < len(tokens)
            and _ends_sentence(tokens[end:start], tokens[start])
        ):
            opens.append(start)
    return opens[1:]


def _has_line_end(token: str) -> bool:
    return any(end in token for end in _LINE_ENDS)


def _trails(doc: Doc, token: str, number: int, stops: str) -> bool:
    if token in _STRAIGHT_QUOTES:
        before = doc[number - 1]
        return not (before.whitespace_ or before.is_space)
    return token in _CLOSERS or token.isspace() or not token.strip(stops)


def _ends_sentence(ending: Sequence[str], following: str) -> bool:
    if _BLANK_LINE.search("".join(ending)):
        return True
    is_quoted = ending[-1] in _CLOSERS or ending[-1] in _STRAIGHT_QUOTES
    if following in (",", ";", ":") or (is_quoted and following in _QUOTATIVES):
        return False
    # Lower case goes on after a wrapped line, an ellipsis or a quoted question; after a bare stop it is casual typing.
    marks = [token for token in ending if not token.isspace()]
    return not following.islower() or (len(marks) == 1 and marks[0][0] != "…" and not marks[0].startswith(".."))
