"""What every format comes down to: runs of text, each with a place in the file."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from spacy_lowres.diacritics.choices import aligned


class Run(NamedTuple):
    text: str
    #: Whatever its format needs to put new text there. Without a place, a run is only context.
    place: Any = None
    #: What a reader sees where a restorer is shown a gap.
    hidden: str = ""
    #: Set on the run that starts a paragraph: what a user calls that part of the file.
    part: str | None = None


class Edit(NamedTuple):
    """New text for a stretch of one run. It may equal the old."""

    run: Run
    start: int
    end: int
    text: str

    @property
    def old(self) -> str:
        return self.run.text[self.start : self.end]


Paragraph = list[Run]
NEW_PARAGRAPH = Run("\n\n", part="")
#: Stands for something that parts words but not sentences, such as a picture or a piece of code.
GAP = Run(" ")
#: Raised text of up to this many characters refers to a note, and is no part of the word before it.
NOTE_MARK = 3


def text_of(runs: Iterable[Run]) -> str:
    return "".join(run.hidden or run.text for run in runs)


def shared_out(runs: Iterable[tuple[int, Run]], start: int, old: str, new: str) -> list[Edit]:
    """Each run's share in a change of the text at `start`. The runs come with their offsets, from the one it is in."""
    pieces: list[tuple[Run, int, int, int]] = []
    for offset, run in runs:
        if not pieces and (end := start + len(old) - offset) <= len(run.text):
            return [Edit(run, start - offset, end, new)]
        pieces.append((run, max(start - offset, 0), min(start + len(old) - offset, len(run.text)), offset - start))
        if offset + len(run.text) >= start + len(old):
            break
    cuts = [0, *(aligned(old, new, cut) for *_, cut in pieces[1:]), len(new)]
    return [Edit(*piece[:3], new[cut:next_cut]) for piece, (cut, next_cut) in zip(pieces, pairwise(cuts), strict=True)]


def spliced(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    """The text with new pieces, each given by its start and end, in order."""
    # A list of millions of small strings would take twenty times the memory.
    result, done = bytearray(), 0
    for start, end, new in replacements:
        result += (text[done:start] + new).encode(errors="surrogatepass")
        done = end
    result += text[done:].encode(errors="surrogatepass")
    return result.decode(errors="surrogatepass")
