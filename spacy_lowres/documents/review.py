"""The words of a document that change or are in doubt, whatever its format, and a user's choices among them."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from spacy_lowres.diacritics.choices import SURE, Choice, apply
from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.diacritics.reading import text_blocks
from spacy_lowres.documents.runs import Edit, Run, shared_out
from spacy_lowres.errors import LowresError
from spacy_lowres.sentences import SENTENCE_END, unwrapped

if TYPE_CHECKING:
    from spacy_lowres.pipeline.restorer import Restorer

#: The spellings that a user has picked, by the ids of their findings.
Choices = Mapping[int, str]

_MOST_CONTEXT = 120
_SENTENCE_BREAK = re.compile(rf"{SENTENCE_END}|\n")
# Any white space but a single plain space, which is too common to replace with itself.
_SPACE = re.compile(r"\s(?:\s+|(?<! ))")


class Finding(NamedTuple):
    """A word that changes or is in doubt."""

    #: Its offset in the document's prose, so the same whenever the file is read in the same way.
    id: int
    original: str
    restored: str
    confidence: float
    alternatives: tuple[str, ...]
    is_doubtful: bool
    #: Such as "header", "slide 3" or "Sheet1!B4"; empty for the body.
    part: str
    #: Both count from 1. In an Office file, a line is a paragraph or a sheet's row.
    line: int
    column: int
    #: The rest of its sentence, as restored.
    before: str
    after: str


class _Passage:
    """A block of prose, which is put together as restored only if someone asks for a sentence of it."""

    def __init__(self, text: str, choices: list[Choice]) -> None:
        self._original, self._choices = text, choices

    @cached_property
    def _sentences(self) -> tuple[str, list[int]]:
        text = apply(self._original, self._choices)
        lines = unwrapped(text.replace("\r\n", " \n").replace("\r", "\n"))
        return text, [0, *(end.end() for end in _SENTENCE_BREAK.finditer(lines)), len(text)]

    def around(self, start: int, end: int) -> tuple[str, str]:
        text, bounds = self._sentences
        number = bisect_right(bounds, start)
        first, last = max(bounds[number - 1], start - _MOST_CONTEXT), min(bounds[number], end + _MOST_CONTEXT)
        return _SPACE.sub(" ", text[first:start]).lstrip(), _SPACE.sub(" ", text[end:last]).rstrip()


class Word(NamedTuple):
    id: int
    choice: Choice
    #: One for each run that it lies in.
    edits: list[Edit]
    part: str
    paragraph: int
    column: int
    passage: _Passage
    #: Where it starts in the restored passage.
    start: int

    @property
    def is_doubtful(self) -> bool:
        return self.choice.confidence < SURE

    def finding(self, line: int, column: int) -> Finding:
        _, _, original, restored, confidence, alternatives = self.choice
        spellings = original, restored, confidence, tuple(alternatives)
        context = self.passage.around(self.start, self.start + len(restored))
        return Finding(self.id, *spellings, self.is_doubtful, self.part, line, column, *context)


def words(runs: Iterable[Run], restorer: "Restorer", choices: Choices | None = None) -> Iterator[Word]:
    """The words that change or are in doubt, in order and in flat memory. One that spans runs is restored as one."""
    waiting: deque[tuple[int, Run]] = deque()
    picks = deque(sorted((choices or {}).items()))
    part, paragraph, paragraph_start, offset = "", 0, 0, 0

    def pass_runs_before(position: int) -> None:
        nonlocal part, paragraph, paragraph_start
        while waiting and (end := waiting[0][0] + len(waiting[0][1].text)) <= position:
            if (name := waiting.popleft()[1].part) is not None:
                part, paragraph, paragraph_start = name, paragraph + 1, end

    for block in text_blocks(_texts(runs, waiting)):
        found = {choice.start: choice for choice in restorer.review([block])[0]}
        while picks and picks[0][0] < offset + len(block):
            start, spelling = picks.popleft()
            found[start - offset] = _picked(block, start - offset, spelling, found.get(start - offset))
        listed = sorted(
            choice for choice in found.values() if choice.restored != choice.original or choice.confidence < SURE
        )
        passage, growth = _Passage(block, listed), 0
        for choice in listed:
            pass_runs_before(start := offset + choice.start)
            edits = shared_out(waiting, start, choice.original, choice.restored)
            if all(edit.run.place for edit in edits):
                column = start - paragraph_start + 1
                yield Word(start, choice, edits, part, paragraph, column, passage, choice.start + growth)
            growth += len(choice.restored) - len(choice.original)
        pass_runs_before(offset := offset + len(block))
    if picks:
        raise _misfit(picks[0][1])


def _texts(runs: Iterable[Run], waiting: deque[tuple[int, Run]]) -> Iterator[str]:
    offset = 0
    for run in runs:
        if run.text:
            waiting.append((offset, run))
            offset += len(run.text)
            yield run.text


def _picked(block: str, start: int, spelling: str, offered: Choice | None) -> Choice:
    """A choice may change only a word's marks, so that it cannot harm the markup around it."""
    if not offered:
        word = WORD.match(block, start)
        if not word or start < 0 or block[start - 1 : start].isalpha():
            raise _misfit(spelling)
        offered = Choice(*word.span(), word[0], word[0], 1.0, ())
    if strip_marks(spelling) not in map(strip_marks, (offered.original, offered.restored, *offered.alternatives)):
        raise _misfit(spelling)
    return offered._replace(restored=spelling, confidence=1.0)


def _misfit(spelling: str) -> LowresError:
    return LowresError(f"the choice {spelling[:40]!r} does not fit the word at its place. Review the file again.")
