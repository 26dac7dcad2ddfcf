"""A table of tagged words with several columns and no header, such as CoNLL-2003. Its contents tell the columns."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from statistics import mode

from spacy_lowres.headers import Row
from spacy_lowres.training.readers import cells, tags
from spacy_lowres.training.readers.headed import Header
from spacy_lowres.training.readers.interlinear.contents import telling
from spacy_lowres.training.readers.lines import SAMPLE_LINES, Line, below_titles

_NEARLY_ALL = 0.8
_FEWEST_TO_COUNT = 20
# Sentences of equal length, as in a drill or a verse, are no table.
_ends_sentence = re.compile(r"\S\S[.!?]$").search


def layout(lines: list[Line]) -> tuple[str, int, dict[str, int]] | None:
    """The separator, the number of columns, and the column of each role."""
    separator = cells.best_separator(lines, lambda row: len(row) > 2)
    sample = (cells.cells(line.raw, separator) for line in lines[:SAMPLE_LINES] if not line.text.startswith("# "))
    rows = [row for row in sample if any(row)]
    width = mode(map(len, rows)) if rows else 0
    rows = list(dropwhile(lambda row: len(row) != width, rows))  # Titles.
    full = [row for row in rows if len(row) == width and len(list(filter(None, row))) > 1]
    if len(full) < max(2, _NEARLY_ALL * len(rows)) or _mostly([bool(_ends_sentence(row[-1])) for row in full]):
        return None
    filled: dict[int, Sequence[str]] = {at: column for at, column in enumerate(zip(*full, strict=True)) if any(column)}
    places = _places(filled) if len(filled) > 2 else {}
    return (separator, width, places) if "tag" in places else None


def header(lines: list[Line]) -> Header | None:
    """One that the file might have had. The user is told which columns are read."""
    if not (found := layout(lines)):
        return None
    separator, width, places = found

    def is_data(row: Row) -> bool:
        return len(row) == width and bool(row[places["tag"]]) and len(row[places["word"]].split()) == 1

    rows = below_titles([(line, cells.cells(line.raw, separator)) for line in lines], is_data)
    roles = {at: role for role, at in places.items()}
    rows[0][0].note(telling({f"column {at + 1}": role for at, role in sorted(roles.items())}))
    return Header(separator, len(lines) - len(rows), ["unnamed"] * width, places)


def _places(columns: dict[int, Sequence[str]]) -> dict[str, int]:
    numbers = [at for at, column in columns.items() if _mostly([cell.isdecimal() for cell in column])]
    word, *rest = [at for at in columns if at not in numbers] or [0]
    # CoNLL-2003 has its chunks, which look like entities, before them.
    entities = [at for at in rest if tags.mark_entities(columns[at])][-1:]
    tagged = [at for at in rest if _has_tags(columns[at]) and not tags.mark_entities(columns[at])] + entities
    sentences = [at for at in numbers if sum(a == b for a, b in pairwise(columns[at])) >= len(columns[at]) / 2]
    found = {"sentence": [at for at in sentences if at < word], "word": [word], "tag": tagged, "entity": entities}
    return {role: places[0] for role, places in found.items() if places}


def _has_tags(column: Sequence[str]) -> bool:
    """Tags are in capitals or, in a long table, few."""
    is_few = len(column) >= _FEWEST_TO_COUNT and 1 < len(set(column)) < len(column) / 4
    is_capitals = sum(map(str.isupper, column)) > len(column) / 2
    return _mostly([len(cell.split()) == 1 for cell in column]) and (is_few or is_capitals)


def _mostly(truths: Sequence[bool]) -> bool:
    return sum(truths) >= _NEARLY_ALL * len(truths)
