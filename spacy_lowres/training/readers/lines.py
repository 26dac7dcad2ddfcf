"""The numbered lines of a corpus file, which every reader starts from."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy_lowres.decoding import read_text
from spacy_lowres.errors import LowresError, inform
from spacy_lowres.headers import Row, find_top

TextReader = Callable[[Path], str]
#: How many lines at the top tell a file's format.
SAMPLE_LINES = 200
# Excel's note of the separator, the fences round a table that was copied from Markdown, and CoNLL's mark of a document.
_NOT_DATA = re.compile(r"\Asep=.$|^```\w*$|^-DOCSTART-.*", re.MULTILINE)


class Line(NamedTuple):
    path: Path
    number: int
    #: Without the white space at its ends.
    text: str
    #: With it, as a leading tab is an empty cell.
    raw: str

    def error(self, problem: str) -> LowresError:
        return LowresError(f"{self.path}, line {self.number}: {problem}")

    def note(self, remark: str) -> None:
        """Tell the user of something that was put right or passed over."""
        inform(str(self.error(remark)))


LineCells = tuple[Line, list[str]]


def read_lines(path: Path, read: TextReader = read_text) -> list[Line]:
    return lines_of(path, read(path))


def lines_of(path: Path, text: str) -> list[Line]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _NOT_DATA.sub("", text)
    return [Line(path, number, line.strip(), line) for number, line in enumerate(text.split("\n"), 1)]


def paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    return (list(run) for has_text, run in groupby(lines, lambda line: bool(line.text)) if has_text)


def below_titles(rows: list[LineCells], is_data: Callable[[Row], bool]) -> list[LineCells]:
    """The rows of a file that has no known header, without its titles. Those could be faulty data, so each is named."""
    top = find_top((row for _, row in rows), is_data=is_data)
    size = top.size if top else 0
    for line, row in rows[:size]:
        if any(row) and not line.text.startswith("#"):
            line.note(f"{line.text[:60]!r} is passed over, as a title or a header.")
    return rows[size:]
