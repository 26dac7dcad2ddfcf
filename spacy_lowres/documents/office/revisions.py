"""Tracked changes and comments, as far as they are the same in Word and OpenDocument."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from lxml.etree import _Element

from spacy_lowres.documents.office.package import Package
from spacy_lowres.documents.review import Word
from spacy_lowres.documents.runs import Edit, Run

AUTHOR = "spacy-lowres"
#: What a revision adds to the XML, roughly.
NODES_A_WORD = 30


class Action(Enum):
    KEEP = auto()
    DELETE = auto()
    INSERT = auto()
    OPEN_COMMENT = auto()
    CLOSE_COMMENT = auto()


class Step(NamedTuple):
    action: Action
    text: str = ""


class Reviser(ABC):
    def __init__(self, package: Package) -> None:
        self._package = package
        self.date = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._untracked = 0
        # What would be comments, but is about a place where none can stand.
        self._remarks: list[str] = []

    @abstractmethod
    def can_track(self, run: Run) -> bool: ...

    def can_comment(self, run: Run) -> bool:
        return self.can_track(run)

    @abstractmethod
    def rewrite(self, element: _Element, slot: str, steps: list[Step]) -> None:
        """Put these steps in the place of a run's text. A comment may close in a later run."""

    @abstractmethod
    def comment_at_start(self, lines: list[str]) -> None: ...

    def revise(self, words: Iterable[Word]) -> bool:
        """Returns whether anything was written. All is read first, as revisions move what a reader walks over."""
        marked = [edit for word in words for edit in self._marked(word)]
        for run, own in groupby(marked, key=lambda pair: pair[0].run):
            steps, done = [], 0
            for edit, own_steps in own:
                steps += [Step(Action.KEEP, run.text[done : edit.start]), *own_steps]
                done = edit.end
            steps.append(Step(Action.KEEP, run.text[done:]))
            element, slot = run.place
            self.rewrite(element, slot, [step for step in steps if step.text or step.action is Action.CLOSE_COMMENT])
        if self._remarks:
            self.comment_at_start(self._remarks)
        return bool(marked or self._remarks)

    def note(self) -> str | None:
        if not self._untracked:
            return None
        words = "1 word" if self._untracked == 1 else f"{self._untracked:,} words"
        return f"has {words} where a change cannot be tracked, as in a chart. A comment gives the spelling instead."

    def _marked(self, word: Word) -> Iterator[tuple[Edit, list[Step]]]:
        self._package.count_nodes(NODES_A_WORD)
        changes = word.choice.restored != word.choice.original
        is_tracked = changes and all(self.can_track(edit.run) for edit in word.edits)
        needs_comment = word.is_doubtful or (changes and not is_tracked)
        has_comment = needs_comment and all(self.can_comment(edit.run) for edit in word.edits)
        self._untracked += changes and not is_tracked
        if needs_comment and not has_comment:
            found = word.finding(word.paragraph, word.column)
            sentence = f"{found.before}{found.restored}{found.after}"
            self._remarks.append(f"{(word.part or 'text').capitalize()}, “{sentence}”: {_comment(word)}")
        for edit in word.edits if is_tracked or has_comment else ():
            steps = [Step(Action.KEEP, edit.old)]
            if is_tracked and edit.text != edit.old:
                steps = [Step(Action.DELETE, edit.old), Step(Action.INSERT, edit.text)]
            if has_comment and edit is word.edits[0]:
                steps.insert(0, Step(Action.OPEN_COMMENT, _comment(word)))
            if has_comment and edit is word.edits[-1]:
                steps.append(Step(Action.CLOSE_COMMENT))
            yield edit, steps


def _comment(word: Word) -> str:
    _, _, original, restored, confidence, alternatives = word.choice
    if not word.is_doubtful:
        return f"This should be {restored}, but a change here cannot be tracked."
    others = [spelling for spelling in dict.fromkeys([*alternatives, original]) if spelling != restored]
    return f"{restored} is {int(confidence * 100)}% sure." + (f" It could be {' or '.join(others)}." if others else "")
