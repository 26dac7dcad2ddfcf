"""A word and its tag on each line, with an empty line after each sentence, as typed or saved from a spreadsheet."""

import csv
from collections import Counter
from collections.abc import Iterator

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.lines import Line, paragraphs

_SEPARATORS = "\t ,;|"
_WORD_HEADINGS = frozenset(["word", "words", "token", "tokens", "form", "text"])
_TAG_HEADINGS = frozenset(["tag", "tags", "pos", "upos", "xpos", "label", "pos_tag"])
_LONGEST_LINE = 10_000


def matches(line: str) -> bool:
    return any(_is_pair(_cells(line, separator)) for separator in _SEPARATORS)


def read(lines: list[Line]) -> Iterator[list[Word]]:
    votes = Counter(
        separator for line in lines[:200] for separator in _SEPARATORS if _is_pair(_cells(line.text, separator))
    )
    separator = max(_SEPARATORS, key=votes.__getitem__)
    rows = [line if _cells(line.text, separator) else line._replace(text="") for line in lines]
    for paragraph in paragraphs(rows):
        words = (_word(line, separator) for line in paragraph)
        if sentence := [word for word in words if word]:
            yield sentence


def tagged_word(text: str, tag: str) -> Word:
    return Word(text, tag=tag, pos=tag if tag in POS_IDS else "")


def _word(line: Line, separator: str) -> Word | None:
    cells = _cells(line.text, separator)
    if not _is_pair(cells):
        if line.text.startswith("# "):
            return None
        raise line.error(f"expected a word and its tag, not {line.text[:60]!r}.")
    is_header = cells[0].lower() in _WORD_HEADINGS and cells[1].lower() in _TAG_HEADINGS
    return None if is_header else tagged_word(*cells)


def _is_pair(cells: list[str]) -> bool:
    return len(cells) == 2 and len(cells[1].split()) == 1 and len(cells[0].split()) == 1


def _cells(line: str, separator: str) -> list[str]:
    if separator in " \t":
        # A lone quotation mark is a word here; only a spreadsheet's doubled one is quoting.
        cells = [cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell
                 for cell in line.split(separator)]  # fmt: skip
    else:
        cells = next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True), [])
    return list(filter(None, map(str.strip, cells)))
