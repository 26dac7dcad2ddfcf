"""A list of words and their morphemes, as typed or saved from a spreadsheet: `abantu,a-ba-ntu`.

Morphemes that differ from the spelling, as in `nabantu,na-a-ba-ntu`, are canonical. The two columns may come
in either order. A third is ignored, unless it has a gloss for each morpheme.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from spacy_lowres.glossing.leipzig import Strings, parse
from spacy_lowres.headers import Row
from spacy_lowres.morphology.alignment import cut_like, fold
from spacy_lowres.training.gold import Word, morpheme_extensions
from spacy_lowres.training.readers import cells
from spacy_lowres.training.readers.lines import Line, below_titles

_JOINERS = re.compile(r"\s*[-‐‑–—+=~]+\s*")
# These join morphemes only where the parts between them spell the word.
_OTHER_JOINERS = re.compile(r"[^\s./|]+")
_LEAST_LIKENESS = 0.4


def matches(line: str) -> bool:
    return any(_is_entry(cells.filled_cells(line, separator)) for separator in cells.SEPARATORS)


def read(lines: list[Line]) -> Iterator[list[Word]]:
    rows = cells.rows(lines, cells.best_separator(lines, _is_entry))
    filled = [(line, _filled(line, row)) for line, row in rows]
    entries = [(line, *_entry(row)) for line, row in below_titles(filled, _may_be_entry) if row]
    return ([listed_word(*entry)] for entry in entries if not entry[1].startswith("#"))


def morphemes_of(analysis: str) -> list[str]:
    hyphenated = _JOINERS.sub("-", analysis).strip("-")
    return list(parse(hyphenated).morphemes) if hyphenated else []


def listed_word(line: Line, word: str, morphemes: Sequence[str], labels: Sequence[str] = ()) -> Word:
    morphemes, labels = tuple(morphemes), tuple(labels)
    if not (word and morphemes):
        raise line.error("expected a word and then its morphemes.")
    if len(word.split()) > 1:
        raise line.error(f"{word!r} is more than one word.")
    if len(morphemes) == 1 and fold("".join(parts := _OTHER_JOINERS.findall(morphemes[0]))) == fold(word):
        morphemes = tuple(parts)
    if not _is_like(word, morphemes):
        raise line.error(f"{'-'.join(morphemes)!r} is not an analysis of {word!r}.")
    return segmented_word(word, morphemes, labels)


def segmented_word(word: str, morphemes: Strings, labels: Strings = ()) -> Word:
    if fold("".join(morphemes)) == fold(word):
        return Word(word, extensions={"morphemes": cut_like(word, morphemes), "morpheme_labels": labels})
    return Word(word, extensions=morpheme_extensions(word, morphemes, labels))


def _filled(line: Line, row: list[str]) -> list[str]:
    """A list typed by hand may have a line with another separator."""
    if len(row) == 1 and matches(line.text):
        row = cells.cells(line.text, cells.best_separator([line], _is_entry))
    return list(filter(None, row))


def _entry(row: Row) -> tuple[str, list[str]]:
    word, analysis = [*row, "", ""][:2]
    if analysis and _JOINERS.search(word) and not _JOINERS.search(analysis):
        word, analysis = analysis, word
    return word, morphemes_of(analysis)


def _is_entry(row: list[str]) -> bool:
    word, morphemes = _entry(row)
    is_cut_cleanly = set(word + "".join(morphemes)).isdisjoint(cells.SEPARATORS)
    return is_cut_cleanly and any(map(str.isalpha, word)) and _is_like(word, morphemes)


def _may_be_entry(row: Row) -> bool:
    word, morphemes = _entry(row)
    return len(morphemes) > 1 or bool(morphemes and _is_like(word, morphemes))


def _is_like(word: str, morphemes: Sequence[str]) -> bool:
    form, joined = fold(word), fold("".join(morphemes))
    return form == joined or (len(morphemes) > 1 and SequenceMatcher(None, form, joined).ratio() >= _LEAST_LIKENESS)
