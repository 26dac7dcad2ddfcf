"""The numbered lines of a corpus file, which every reader starts from."""

from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy_lowres.decoding import read_text
from spacy_lowres.errors import LowresError

TextReader = Callable[[Path], str]
#: How many lines at the top tell a file's format, and how many of them may be its title.
SAMPLE_LINES, TITLE_LINES = 200, 8


class Line(NamedTuple):
    path: Path
    number: int
    #: Without the white space at its ends.
    text: str
    #: With it, as a leading tab is an empty cell.
    raw: str

    def fields(self) -> list[str]:
        """What stands between its tabs or, if it has none, between its spaces."""
        return [field.strip() for field in self.text.split("\t" if "\t" in self.text else None)]

    def error(self, problem: str) -> LowresError:
        return LowresError(f"{self.path}, line {self.number}: {problem}")


def read_lines(path: Path, read: TextReader = read_text) -> list[Line]:
    text = read(path).replace("\r\n", "\n").replace("\r", "\n")
    return [Line(path, number, line.strip(), line) for number, line in enumerate(text.split("\n"), 1)]


def paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    return (list(run) for has_text, run in groupby(lines, lambda line: bool(line.text)) if has_text)
