"""A word and its tag on each line, with an empty line after each sentence, as typed or saved from a spreadsheet.

Under a header that names them, the two columns may come in any order, and among others.
"""

import csv
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.lines import Line, paragraphs

_SEPARATORS = "\t,;| "
_WORD_HEADINGS = ("word", "words", "token", "tokens", "form", "text")
_TAG_HEADINGS = ("tag", "tags", "xpos", "pos", "pos_tag", "upos", "label")
_TITLE_LINES = 8
_LONGEST_LINE = 10_000


class Layout(NamedTuple):
    separator: str
    first_row: int = 0
    #: The columns of the word and the tag, where a header names them.
    named: tuple[int, int] | None = None


def matches(line: str) -> bool:
    return any(_is_pair(_filled(line, separator)) for separator in _SEPARATORS)


def header(lines: list[Line]) -> Layout | None:
    for row, line in enumerate(lines[:_TITLE_LINES]):
        for separator in _SEPARATORS:
            cells = _cells(line.text.lower(), separator)
            word, tag = ([cells.index(n) for n in names if n in cells] for names in (_WORD_HEADINGS, _TAG_HEADINGS))
            if word and tag and not line.text.startswith("#") and (separator != " " or len(cells) == 2):
                return Layout(separator, row + 1, (word[0], tag[0]))
    return None


def read(lines: list[Line]) -> Iterator[list[Word]]:
    votes = Counter(mark for line in lines[:200] for mark in _SEPARATORS if _is_pair(_filled(line.text, mark)))
    layout = header(lines) or Layout(max(_SEPARATORS, key=votes.__getitem__))
    rows = [line if _filled(line.text, layout.separator) else line._replace(text="") for line in lines]
    for paragraph in paragraphs(rows[layout.first_row :]):
        if sentence := list(filter(None, (_word(line, layout) for line in paragraph))):
            yield sentence


def tagged_word(text: str, tag: str) -> Word:
    return Word(text, tag=tag, pos=tag if tag in POS_IDS else "")


def _word(line: Line, layout: Layout) -> Word | None:
    cells = _filled(line.text, layout.separator)
    if layout.named:
        row = dict(enumerate(_cells(line.text, layout.separator)))
        cells = [row.get(column, "") for column in layout.named]
    if _is_pair(cells):
        return tagged_word(*cells)
    if line.text.startswith("# "):
        return None
    raise line.error(f"expected a word and its tag, neither with a space in it, not {line.text[:60]!r}.")


def _is_pair(cells: list[str]) -> bool:
    return len(cells) == 2 and all(len(cell.split()) == 1 for cell in cells)


def _filled(line: str, separator: str) -> list[str]:
    return list(filter(None, _cells(line, separator)))


def _cells(line: str, separator: str) -> list[str]:
    if separator not in " \t":
        cells = next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True), [])
        return list(map(str.strip, cells))
    # A lone quotation mark is a word here; only a pair of them is a spreadsheet's quoting.
    cells = list(map(str.strip, line.split(separator.strip(" ") or None)))
    return [cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in cells]
