"""`lowres_sentencizer`: sentence boundaries from punctuation and line breaks."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import ORTH, SENT_START
from spacy.pipeline import Pipe
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lowres.pipeline.token_texts import token_texts

_STOPS = ".!?…।॥\u037e"
_LANGUAGE_STOPS = {"el": _STOPS + ";", "mr": _STOPS + "|"}
_CLOSERS = frozenset(")]}»”’›")
_STRAIGHT_QUOTES = frozenset("\"'")
_LINE_ENDS = "\n\r\u2028\u2029"
_MAY_END = re.compile(f"[{_STOPS};|{_LINE_ENDS}]")
_BLANK_LINE = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[ \t]*){2}|\u2029")
_GOES_ON = 2**64 - 1  # spaCy's -1


class Sentencizer(Pipe):
    """Starts a sentence after closing punctuation, and after a line break that is not just a wrapped line.

    Abbreviations and initials keep their full stop in the tokenizer, so they end no sentence.
    """

    def __init__(self, name: str, *, overwrite: bool = False) -> None:
        self.name = name
        self.overwrite = overwrite

    def __call__(self, doc: Doc) -> Doc:
        orths, present = doc.to_array([ORTH, SENT_START]).T  # type: ignore[list-item]
        marks = np.empty(len(doc), np.uint64)
        marks.fill(_GOES_ON)
        for start in sentence_starts(doc, token_texts(orths.tolist(), [doc])):
            marks[start] = 1
        if not self.overwrite and np.count_nonzero(present[1:]):
            marks = np.where(present != 0, present, marks)
        return doc.from_array([SENT_START], marks)  # type: ignore[arg-type]

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        scores = Scorer.score_spans(examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START"))
        del scores["sents_per_type"]
        return scores


def sentence_starts(doc: Doc, tokens: Sequence[str]) -> list[int]:
    opens = [0] if tokens else []
    if not _MAY_END.search("\0".join(tokens[:-1])):
        return opens
    stops = _LANGUAGE_STOPS.get(doc.vocab.lang, _STOPS)
    endings = stops + _LINE_ENDS + " \t"
    reached = 0
    for end in [number for number, token in enumerate(tokens[:-1]) if token[0] in endings]:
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
    return opens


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
    if following in (",", ";", ":"):
        return False
    # Lower case goes on after a wrapped line, an ellipsis or a quoted question; after a bare stop it is casual typing.
    marks = [token for token in ending if not token.isspace()]
    return not following.islower() or (len(marks) == 1 and marks[0][0] != "…" and not marks[0].startswith(".."))
