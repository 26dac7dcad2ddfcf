"""Which of a spreadsheet's texts its formulas rely on. Excel's and OpenDocument's syntax are alike enough for this."""

import re
from collections.abc import Iterable
from functools import cached_property

from spacy_lowres.diacritics.glottal_stop import without_stops
from spacy_lowres.diacritics.marks import WORD

_STRING = re.compile(r'"([^"]*(?:""[^"]*)*)"')
# A table's column as in Towns[Name], or a label as in 'Name', which is not a sheet's.
_NAME = re.compile(r"\[@?([^\[\].$#][^\[\]]*)\]|(?<![\w$\]])'([^']+)'(?![!.])")
_IN_PART = r"SEARCH|FIND|SUBSTITUTE|REGEX\w*|TEXT(?:AFTER|BEFORE|SPLIT)"
_LOOKS_INSIDE = re.compile(rf"(?i)\b(?:{_IN_PART}|LEFT|RIGHT|MID)B?\(")
_COMPARES_CELLS = re.compile(
    rf"(?i)(?:{_IN_PART}|LOOKUP|MATCH|[A-Z]IFS?|EXACT|FILTER|UNIQUE|SWITCH|GROUPBY|PIVOTBY|GETPIVOTDATA"
    r"|\bD(?:AVERAGE|COUNTA?|GET|MAX|MIN|PRODUCT|SUM))\("
    r"|[\w\])]\s*(?:=|<>)\s*(?!TRUE|FALSE)(?:[$\['(]|[^\W\d])"
)
_SOUGHT_CELL = re.compile(r'(?i)(?:SEARCH\(|FIND\(|\*"\s*&)[^,;()"&]*?\b([A-Z]{1,3})\$?(\d+)\b')
_TAKES_NAMES = re.compile(r"(?i)\b(?:INDIRECT|HYPERLINK)\(")
_JOINS_TEXT = re.compile(r"(?i)&|\b(?:CONCAT\w*|TEXTJOIN)\(")
_IN_OTHER_WORKBOOK = re.compile(r"\[\d+\][^\[\]!]*!|'#\$?\S")
_FIRST_COLUMN = re.compile(r"(?<![\w:$])(?<!:\.)\$?([A-Z]{1,3})(?:\$?\d+\b(?!\()|(?=:))")
_WILDCARDS = re.compile(r"\.?[*?]")


def key_of(text: str) -> str:
    """The same for texts that a formula takes as equal now, or could once they are restored."""
    return without_stops(text).casefold().strip()


class Formulas:
    def __init__(self) -> None:
        self._whole: set[str] = set()
        self._parts: set[str] = set()
        self._words: set[str] = set()
        self._join_text = False
        #: Every string in them, as it is written.
        self.strings: set[str] = set()
        #: Whether the text of one cell is compared with that of another.
        self.compare_cells = False
        #: Whether a cell's text may be taken as the name of a sheet or a range.
        self.take_names = False
        #: Addresses such as B4, on any sheet, whose text is sought inside other texts.
        self.sought_cells: set[str] = set()
        #: Columns such as B, on any sheet, whose text is compared with that of another workbook.
        self.linked_columns: set[str] = set()

    def add(self, formulas: Iterable[str]) -> None:
        for formula in set(formulas):
            strings = [string.replace('""', '"') for string in _STRING.findall(formula)]
            code = _STRING.sub('""', formula)
            self.strings.update(strings)
            self.name(strings, in_part=_LOOKS_INSIDE.search(code) is not None)
            self.name(column or label for column, label in _NAME.findall(code))
            self.compare_cells |= _COMPARES_CELLS.search(code) is not None
            self._join_text |= _JOINS_TEXT.search(code) is not None
            if _IN_OTHER_WORKBOOK.search(code) and _COMPARES_CELLS.search(code):
                self.linked_columns.update(_FIRST_COLUMN.findall(code))
            self.take_names |= _TAKES_NAMES.search(code) is not None
            self.sought_cells.update((column + row).upper() for column, row in _SOUGHT_CELL.findall(formula))

    def name(self, texts: Iterable[str], *, in_part: bool = False) -> None:
        """Count these as texts that cells are compared with. Each may be a criterion such as <>a*, or a list."""
        for text in map(key_of, texts):
            criterion = text.lstrip("<>=")
            self._whole.update([text, criterion], map(str.strip, criterion.split(",")))
            self._words.update(WORD.findall(text))
            if in_part or _WILDCARDS.search(criterion):
                self._parts.update(filter(WORD.search, _WILDCARDS.split(criterion)))

    def mention(self, text: str) -> bool:
        key = key_of(text)
        # Joined to another, it could make a text that is named.
        is_piece = self._join_text and self._words.issuperset(WORD.findall(key))
        return key in self._whole or is_piece or (bool(self._parts) and self._any_part.search(key) is not None)

    @cached_property
    def _any_part(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self._parts)))
