"""What every format comes down to: paragraphs made of runs of text, each with a place in the file."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy_lowres.diacritics.choices import Choice, apply

if TYPE_CHECKING:
    from spacy_lowres.pipeline.restorer import Restorer

# Characters restored at a time, which bounds the memory that their runs take.
_BATCH = 400_000


class Run(NamedTuple):
    text: str
    #: Whatever its format needs to put new text there. Without a place, a run is only context.
    place: Any = None
    #: What a reader sees where a restorer is shown a gap.
    hidden: str = ""


Paragraph = list[Run]
#: Stands for something that parts words but not sentences, such as a picture or a piece of code.
GAP = Run(" ")
#: Raised text of up to this many characters refers to a note, and is no part of the word before it.
NOTE_MARK = 3
_PARAGRAPH_END = Run("\n\n")


def restore_runs(paragraphs: Iterable[Paragraph], restorer: "Restorer") -> Iterator[Run]:
    """The runs that change, in order, with their new text. A word that spans runs is restored as one."""
    for runs in _batches(paragraphs):
        text = "".join(run.text for run in runs)
        changes = [choice for choice in restorer.review([text])[0] if choice.restored != choice.original]
        restored = apply(text, changes)
        edges = _moved(accumulate((len(run.text) for run in runs), initial=0), changes)
        for run, (start, end) in zip(runs, pairwise(edges), strict=True):
            if run.place and restored[start:end] != run.text:
                yield Run(restored[start:end], run.place)


def splice(source: str, changed: Iterable[Run]) -> Iterator[str]:
    """A text file with new runs put in, where a run's place is its start and end."""
    done = 0
    for text, (start, end), _ in changed:
        yield source[done:start] + text
        done = end
    yield source[done:]


def _batches(paragraphs: Iterable[Paragraph]) -> Iterator[list[Run]]:
    runs: list[Run] = []
    size = 0
    for paragraph in filter(None, paragraphs):
        runs += (*paragraph, _PARAGRAPH_END)
        size += sum(len(run.text) for run in paragraph)
        if size >= _BATCH:
            yield runs
            runs, size = [], 0
    yield runs


def _moved(offsets: Iterable[int], changes: list[Choice]) -> Iterator[int]:
    """Where each offset, in rising order, lies once the changes are made."""
    resized = [change for change in reversed(changes) if len(change.restored) != len(change.original)]
    shift = 0
    for offset in offsets:
        while resized and resized[-1].end <= offset:
            passed = resized.pop()
            shift += len(passed.restored) - len(passed.original)
        if resized and resized[-1].start < offset:
            word = resized[-1]
            yield word.start + shift + _aligned(word, offset - word.start)
        else:
            yield offset + shift


def _aligned(word: Choice, offset: int) -> int:
    """The point in the restored word that matches one inside the original. Merged letters go to the earlier run."""
    edits = SequenceMatcher(None, word.original, word.restored, autojunk=False).get_opcodes()
    kind, _, end, _, new_end = next(edit for edit in edits if offset <= edit[2])
    return new_end - (end - offset) if kind == "equal" else new_end
