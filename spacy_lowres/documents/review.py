"""The words of a document that change or are in doubt, whatever its format, and a user's choices among them."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from spacy_lowres.diacritics.choices import SURE, Choice, apply
from spacy_lowres.diacritics.glottal_stop import OKINA
from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.diacritics.reading import text_blocks
from spacy_lowres.documents.runs import Edit, Run, shared_out
from spacy_lowres.errors import LowresError
from spacy_lowres.sentences import SENTENCE_END, unwrapped

#: The spellings that a user has picked, by the ids of their findings.
Choices = Mapping[int, str]

_MOST_CONTEXT = 120
_SENTENCE_BREAK = re.compile(rf"{SENTENCE_END}|\n")
# Any white space but a single plain space, which is too common to replace with itself.
_SPACE = re.compile(r"\s(?:\s+|(?<! ))")


class Restorer(Protocol):
    """What documents need of the component, whose own module would load spaCy."""

    vocab: Any

    def restore(self, text: str) -> str: ...
    def restore_stream(self, pieces: Iterable[str]) -> Iterator[str]: ...
    def review(self, texts: Sequence[str]) -> list[list[Choice]]: ...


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


def words(runs: Iterable[Run], restorer: Restorer, choices: Choices | None = None) -> Iterator[Word]:
    """The words that change or are in doubt, in order and in flat memory. One that spans runs is restored as one."""
    prose = _Prose(restorer, choices)
    for block in prose.blocks(runs):
        yield from prose.words_in(block)


def edits(runs: Iterable[Run], restorer: Restorer, choices: Choices | None = None) -> Iterator[Edit]:
    """Edits with the same effect as those of `words`, but for whole runs where that is possible, which is quicker."""
    prose = _Prose(restorer, choices)
    for block in prose.blocks(runs):
        if (whole := prose.edits_by_run(block)) is not None:
            yield from whole
        else:
            yield from (edit for word in prose.words_in(block) for edit in word.edits if edit.text != edit.old)


class _Prose:
    """The text of runs, read a block at a time."""

    def __init__(self, restorer: Restorer, choices: Choices | None) -> None:
        self._restorer, self._picks = restorer, deque(sorted((choices or {}).items()))
        # The runs that have been read and not yet passed, each with its offset.
        self._waiting: deque[tuple[int, Run]] = deque()
        self._block_start = 0
        self._part, self._paragraph, self._paragraph_start = "", 0, 0

    def blocks(self, runs: Iterable[Run]) -> Iterator[str]:
        for block in text_blocks(self._texts(runs)):
            yield block
            self._block_start += len(block)
            self._pass_runs_before(self._block_start)
        if self._picks:
            raise _misfit(self._picks[0][1])

    def words_in(self, block: str) -> Iterator[Word]:
        found = {choice.start: choice for choice in self._restorer.review([block])[0]}
        while self._has_picks_in(block):
            start, spelling = self._picks.popleft()
            start -= self._block_start
            found[start] = _picked(block, start, spelling, found.get(start))
        listed = sorted(
            choice for choice in found.values() if choice.restored != choice.original or choice.confidence < SURE
        )
        passage, growth = _Passage(block, listed), 0
        for choice in listed:
            self._pass_runs_before(start := self._block_start + choice.start)
            own = shared_out(self._waiting, start, choice.original, choice.restored)
            if all(edit.run.place for edit in own):
                column = start - self._paragraph_start + 1
                yield Word(start, choice, own, self._part, self._paragraph, column, passage, choice.start + growth)
            growth += len(choice.restored) - len(choice.original)

    def edits_by_run(self, block: str) -> list[Edit] | None:
        """None unless each letter keeps its offset, and no word lies in a run that cannot be changed."""
        if self._has_picks_in(block):
            return None
        restored = self._restorer.restore(block)
        if not len(restored) == len(block) == len(bare := strip_marks(block)) or strip_marks(restored) != bare:
            return None
        found = []
        for offset, run in self._waiting:
            if (shift := offset - self._block_start) >= len(block):
                break
            start, end = max(shift, 0), min(shift + len(run.text), len(block))
            if not run.place and WORD.search(run.text):
                return None
            if (new := restored[start:end]) != block[start:end]:
                found.append(Edit(run, start - shift, end - shift, new))
        return found

    def _has_picks_in(self, block: str) -> bool:
        return bool(self._picks) and self._picks[0][0] < self._block_start + len(block)

    def _texts(self, runs: Iterable[Run]) -> Iterator[str]:
        offset = 0
        for run in runs:
            if run.text:
                self._waiting.append((offset, run))
                offset += len(run.text)
                yield run.text

    def _pass_runs_before(self, position: int) -> None:
        waiting = self._waiting
        while waiting and (end := waiting[0][0] + len(waiting[0][1].text)) <= position:
            if (name := waiting.popleft()[1].part) is not None:
                self._part, self._paragraph, self._paragraph_start = name, self._paragraph + 1, end


def _picked(block: str, start: int, spelling: str, offered: Choice | None) -> Choice:
    """A choice may change only a word's marks, so that it cannot harm the markup around it."""
    if not offered:
        word = WORD.match(block, start)
        if not word or start < 0 or block[start - 1 : start].isalpha():
            raise _misfit(spelling)
        offered = Choice(*word.span(), word[0], word[0], 1.0, ())
    if _bare(spelling) not in map(_bare, (offered.original, offered.restored, *offered.alternatives)):
        raise _misfit(spelling)
    return offered._replace(restored=spelling, confidence=1.0)


def _bare(spelling: str) -> str:
    return strip_marks(spelling).replace(OKINA, "")


def _misfit(spelling: str) -> LowresError:
    return LowresError(f"the choice {spelling[:40]!r} does not fit the word at its place. Review the file again.")
