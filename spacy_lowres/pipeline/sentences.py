"""Where sentences start: after closing punctuation, and after a line break that is not just a wrapped line.

Abbreviations and initials keep their full stop in the tokenizer, so they end no sentence.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_lowres.learn.sequences import sizes_of
from spacy_lowres.pipeline.token_arrays import Attributes

_STOPS = ".!?…।॥\u037e"
_LANGUAGE_STOPS = {"el": _STOPS + ";", "mr": _STOPS + "|"}
_CLOSERS = frozenset(")]}»”’›")
_STRAIGHT_QUOTES = frozenset("\"'")
# Marathi has no lower case to show that a sentence goes on after a quotation, but it goes on with one of these.
_QUOTATIVES = frozenset(["असे", "असं", "असा", "अशी", "अशा", "असेही", "असंही", "म्हणून"])
_LINE_ENDS = "\n\r\u2028\u2029"
_BLANK_LINE = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[ \t]*){2}|\u2029")
# Only a token that starts with one of these can end a sentence. 0 stands for a first character that is not on record.
_ENDINGS = "".join([*_LANGUAGE_STOPS.values(), *filter(str.isspace, map(chr, range(0x3001)))])
_ENDING_IDS = np.array(sorted({0, *map(get_string_id, _ENDINGS)}), np.uint64)


def ruled_starts(docs: Sequence[Doc], prefixes: Attributes, offsets: Attributes) -> NDArray[np.bool_]:
    """Whether each token, white space included, opens a sentence. It takes the tokens' PREFIX and IDX."""
    opens = offsets == 0
    may_end = _ENDING_IDS.take(_ENDING_IDS.searchsorted(prefixes), mode="clip") == prefixes
    (endings,) = (may_end[:-1] > opens[1:]).nonzero()
    if len(endings):
        bounds = sizes_of(docs).cumsum()
        owners = bounds.searchsorted(endings, "right").tolist()
        for number, group in groupby(zip(owners, endings.tolist(), strict=True), itemgetter(0)):
            first = bounds.item(number) - len(docs[number])
            for start in _later_starts(docs[number], [ending - first for _, ending in group]):
                opens[first + start] = True
    return opens


def _later_starts(doc: Doc, endings: Sequence[int]) -> list[int]:
    """The tokens that open the second and later sentences. `endings` are the places of those that might end one."""
    stops = _LANGUAGE_STOPS.get(doc.vocab.lang, _STOPS)
    opens, reached = [0], 0
    for end in endings:
        if end < reached:
            continue
        token = doc[end].text
        if not (_has_line_end(token) if token.isspace() else not token.strip(stops)):
            continue
        ending = [token]
        for reached in range(end + 1, len(doc)):
            following = doc[reached].text
            if not _trails(doc, following, reached, stops):
                break
            ending.append(following)
        else:
            break  # Nothing is left to open a sentence.
        has_begun = end > 0 or not token.isspace()
        is_item_number = token == "." and end == opens[-1] + 1 and doc[end - 1].text.isdigit()
        if has_begun and not is_item_number and _ends_sentence(ending, following):
            opens.append(reached)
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
