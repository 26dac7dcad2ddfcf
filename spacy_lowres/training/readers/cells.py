"""Lines as the rows of a table, typed or saved from a spreadsheet."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence

from spacy_lowres.training.readers.lines import SAMPLE_LINES, Line

#: A space stands for any run of white space.
SEPARATORS = "\t,;| "
_LONGEST_LINE = csv.field_size_limit()
_RULE = re.compile(r"[|: -]*---[|: -]*\|[|: -]*---[|: -]*")  # Under the header of a Markdown table.
# A quoted cell may hold line breaks, but a quotation mark that is never closed must not swallow the file.
_MOST_LINES_IN_A_ROW = 20


def cells(text: str, separator: str) -> list[str]:
    if separator in " \t":
        return [unquoted(cell.strip()) for cell in text.split(separator.strip(" ") or None)]
    row = next(csv.reader([text[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True), [])
    return list(map(str.strip, row))


def filled_cells(text: str, separator: str) -> list[str]:
    return list(filter(None, cells(text, separator)))


def unquoted(cell: str) -> str:
    """Between tabs a lone quotation mark is a word; only a pair of them is a spreadsheet's quoting."""
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def best_separator(lines: Sequence[Line], fits: Callable[[list[str]], bool]) -> str:
    """The tab, if most lines have one. Else whichever cuts the most into filled cells that fit, or the most at all."""
    has_tab = ["\t" in line.text for line in lines[:SAMPLE_LINES] if line.text]
    if sum(has_tab) > len(has_tab) / 2:
        return "\t"

    def score(separator: str) -> tuple[int, int]:
        sample = [filled_cells(line.text, separator) for line in lines[:SAMPLE_LINES]]
        return sum(map(fits, sample)), sum(len(row) > 1 for row in sample)

    return max(SEPARATORS, key=score)


def rows(lines: Sequence[Line], separator: str) -> Iterator[tuple[Line, list[str]]]:
    """Each row's first line and its cells."""
    start = 0
    while start < len(lines):
        end = _row_end(lines, start, separator)
        if not _RULE.fullmatch(lines[start].text):
            yield lines[start], cells(" ".join(line.raw for line in lines[start:end]), separator)
        start = end


def _row_end(lines: Sequence[Line], start: int, separator: str) -> int:
    _, opening, cell = lines[start].raw.replace('""', "").rpartition(f'{separator}"')
    if opening and separator != " " and cell[:1] not in ("", separator) and '"' not in cell:
        for end in range(start + 1, min(start + _MOST_LINES_IN_A_ROW, len(lines))):
            more, closing, _ = lines[end].raw.replace('""', "").partition('"')
            cell += more
            if closing:
                # With a tab inside, these were rows of their own, and the marks were part of their text.
                return start + 1 if "\t" in cell else end + 1
    return start + 1
