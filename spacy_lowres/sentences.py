"""What ends a sentence: closing punctuation, or a line break that is not just a wrapped line.

The same rules serve a Doc, a corpus that marks no sentences, and text that is not yet cut into tokens.
Abbreviations and initials keep their full stop in the tokenizer, so they end no sentence.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Protocol, TypeVar, cast

_STOPS = ".!?।॥\u037e"
_ELLIPSIS = "…"
_LANGUAGE_STOPS = {"el": ";", "mr": "|"}
_CLOSERS = frozenset(")]}»”’›")
_STRAIGHT_QUOTES = frozenset("\"'")
# Marathi has no lower case to show that a sentence goes on after a quotation, but it goes on with one of these.
_QUOTATIVES = frozenset(["असे", "असं", "असा", "अशी", "अशा", "असेही", "असंही", "म्हणून"])
# Marathi abbreviates to one syllable, and has no capitals to tell an initial from a short word.
_SYLLABLE = re.compile("[क-ह][ा-ौ]ं?")
_SYLLABLE_SENTENCES = frozenset(
    ["हो", "जा", "या", "ये", "घे", "दे", "ने", "का", "छे", "तू", "तो", "ती", "ते", "हा", "ही", "हे"]
)
_TITLES = ("खा", "ना")
# Nothing, a number, punctuation, a conjunction or a genitive: no sentence ends one syllable after these.
_BEFORE_ABBREVIATION = re.compile(r"^$|[\d.,:;(]$|^(व|आणि|माजी)$|..(चे|च्या)$")
_NARROWEST_WRAP, _WIDEST_WRAP = 40, 160
# A bullet, or a number or letter as in 2. and (b).
_ITEM_MARK = re.compile(r"(?:[^\w\s]|\(?(?:\d\d?|\w)[.)])\s")
_LINE_ENDS = frozenset("\n\r\u2028\u2029")
_BLANK_LINE = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[ \t]*){2}|\u2029")
_LINE_WITHOUT_STOP = re.compile(rf"(?<=[^{_STOPS}\n])\n(?=(.))")

#: Only white space, or a token that starts with one of these, can end a sentence in any language.
CLOSING_MARKS = _STOPS + _ELLIPSIS + "".join(_LANGUAGE_STOPS.values())
#: The pattern of a sentence's end in untokenised text: a stop, the few signs that trail it, and a space.
SENTENCE_END = rf"[{_STOPS}]\S{{0,18}}\s"


class Token(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def whitespace_(self) -> str: ...


AnyToken = TypeVar("AnyToken", bound=Token)


def unwrapped(text: str) -> str:
    """The text with a space for each line break that falls inside a sentence."""
    return _LINE_WITHOUT_STOP.sub(lambda match: " " if match[1].islower() else "\n", text)


def cut_into_sentences(tokens: list[AnyToken], lang: str = "") -> Iterator[list[AnyToken]]:
    starts = later_starts(tokens, range(len(tokens)), lang)
    return (tokens[start:end] for start, end in zip([0, *starts], [*starts, len(tokens)], strict=True))


def cut_runs_into_sentences(runs: list[list[AnyToken]], lang: str) -> list[list[AnyToken]]:
    """The rows between a table's empty ones, cut at their stops too if most sentences have no empty row."""
    runs = list(filter(None, runs))
    if sum(len(later_starts(run, range(len(run)), lang)) for run in runs) < len(runs) - 1:
        return runs
    # An empty row then counts for no more than a line break.
    line_break = cast(AnyToken, SimpleNamespace(text="\n", whitespace_=""))
    cut = cut_into_sentences([token for run in runs for token in (*run, line_break)], lang)
    return list(filter(None, ([token for token in sentence if token is not line_break] for sentence in cut)))


def later_starts(tokens: Sequence[Token], endings: Iterable[int], lang: str) -> list[int]:
    """The tokens that open the second and later sentences. `endings` are the places of those that might end one."""
    stops = _STOPS + _ELLIPSIS + _LANGUAGE_STOPS.get(lang, "")
    opens, reached = [0], 0
    for end in endings:
        if end < reached:
            continue
        token = tokens[end].text
        if not (_has_line_end(token) if token.isspace() else not token.strip(stops)):
            continue
        ending = [token]
        for reached in range(end + 1, len(tokens)):
            following = tokens[reached].text
            if not _trails(tokens, following, reached, stops):
                break
            ending.append(following)
        else:
            break  # Nothing is left to open a sentence.
        has_begun = end > 0 or not token.isspace()
        is_item_number = token == "." and end == opens[-1] + 1 and tokens[end - 1].text.isdigit()
        is_abbreviation = lang == "mr" and ending == ["."] and _abbreviates_marathi(tokens, opens[-1], end)
        may_end = has_begun and not (is_item_number or is_abbreviation) and _ends_sentence(ending, following)
        if may_end and not (len(ending) == 1 and _is_full_line(tokens, end)):
            opens.append(reached)
    return opens[1:]


def _is_full_line(tokens: Sequence[Token], line_end: int) -> bool:
    """Whether a line is as full as a neighbour that is plainly wrapped: neither has room for its next word."""
    if tokens[line_end].text.strip(" \t") not in ("\n", "\r\n", "\r") or _opens_item(tokens, line_end + 1):
        return False
    width, before = _line(tokens, line_end, -1)
    if not _NARROWEST_WRAP <= width <= _WIDEST_WRAP:
        return False
    # The line above may run into this one, or the line below into the next.
    width_below, after = _line(tokens, line_end, 1)
    neighbours = [(width_below, after)] if _runs_on(tokens, after) else []
    if _runs_on(tokens, before):
        neighbours.append((_line(tokens, before, -1)[0], before))
    return any(
        width - _next_word(tokens, end) <= other <= width + _next_word(tokens, line_end) for other, end in neighbours
    )


def _opens_item(tokens: Sequence[Token], start: int) -> bool:
    opening = map(tokens.__getitem__, range(start, min(start + 4, len(tokens))))
    return _ITEM_MARK.match("".join(token.text + token.whitespace_ for token in opening)) is not None


def _line(tokens: Sequence[Token], line_end: int, step: int) -> tuple[int, int]:
    """The width of the line before or after a line end, and the place of its other end."""
    width, place = 0, line_end + step
    while 0 <= place < len(tokens) and width <= _WIDEST_WRAP and not _has_line_end(text := tokens[place].text):
        width += len(text) + len(tokens[place].whitespace_)
        place += step
    return width, place


def _next_word(tokens: Sequence[Token], line_end: int) -> int:
    """Its width, with room for a mark after it."""
    return len(tokens[line_end + 1].text) + 1


def _runs_on(tokens: Sequence[Token], line_end: int) -> bool:
    gap = tokens[line_end].text if 0 < line_end < len(tokens) - 1 else ""
    return _has_line_end(gap) and not _BLANK_LINE.search(gap) and tokens[line_end + 1].text.islower()


def _abbreviates_marathi(tokens: Sequence[Token], start: int, stop: int) -> bool:
    """Whether the syllable before a stop is short for something, as in १० वा. and खा. पवार, but not in आंबा खा."""
    word = tokens[stop - 1].text if stop > start else ""
    if not _SYLLABLE.fullmatch(word) or word in _SYLLABLE_SENTENCES:
        return False
    before = tokens[stop - 2].text if stop - start > 1 else ""
    after = [tokens[place].text for place in range(stop + 1, min(stop + 5, len(tokens)))]
    initial, has_stop, _ = "".join(after[:2]).partition(".")
    opens_name = bool(has_stop and _SYLLABLE.fullmatch(initial)) and initial not in _SYLLABLE_SENTENCES
    is_honoured = word in _TITLES and any(each.startswith(("यां", "ह्यां")) for each in after[1:])
    return bool(_BEFORE_ABBREVIATION.search(before)) or opens_name or is_honoured


def _has_line_end(token: str) -> bool:
    return not _LINE_ENDS.isdisjoint(token)


def _trails(tokens: Sequence[Token], token: str, number: int, stops: str) -> bool:
    if token in _STRAIGHT_QUOTES:
        before = tokens[number - 1]
        return not (before.whitespace_ or before.text.isspace())
    return token in _CLOSERS or token.isspace() or not token.strip(stops)


def _ends_sentence(ending: Sequence[str], following: str) -> bool:
    if _BLANK_LINE.search("".join(ending)):
        return True
    is_quoted = ending[-1] in _CLOSERS or ending[-1] in _STRAIGHT_QUOTES
    if following in (",", ";", ":") or (is_quoted and following in _QUOTATIVES):
        return False
    # Lower case goes on after a wrapped line, an ellipsis or a quoted question; after a bare stop it is casual typing.
    marks = [token for token in ending if not token.isspace()]
    return not following.islower() or (len(marks) == 1 and marks[0][0] != _ELLIPSIS and not marks[0].startswith(".."))
