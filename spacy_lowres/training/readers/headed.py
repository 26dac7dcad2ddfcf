"""A table whose header names its columns: the word, and its tags or its morphemes, in any order and among others."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers import cells, columns, word_list
from spacy_lowres.training.readers.lines import TITLE_LINES, Line

# Headings are compared without spacing. Of two that could play one role, the earlier here does.
_HEADINGS = {
    "word": "word words token tokens form wordform text",
    "tag": "tag tags xpos postag pos partofspeech wordclass category label upos",
    "universal": "upos",
    "morphemes": "morphemes morpheme morphs segmentation segmented segments",
    "sentence": "sentenceid sentid sentenceno sentencenumber sentence sent",
}
_SPACING = re.compile(r"[\s_.:-]")


class Header(NamedTuple):
    separator: str
    first_row: int
    width: int
    #: The column of each role in `_HEADINGS` that has one.
    places: dict[str, int]


def find_header(lines: list[Line]) -> Header | None:
    for row, line in enumerate(lines[:TITLE_LINES]):
        for separator in cells.SEPARATORS:
            names = [_SPACING.sub("", cell) for cell in cells.cells(line.raw.lower(), separator)]
            places = {
                role: names.index(found[0])
                for role, headings in _HEADINGS.items()
                if (found := [heading for heading in headings.split() if heading in names])
            }
            if "word" not in places or not places.keys() & {"tag", "morphemes"} or line.text.startswith("#"):
                continue
            below = [other for other in lines[row + 1 : row + TITLE_LINES] if other.text]
            has_rows = not below or any(len(cells.cells(other.raw, separator)) > 1 for other in below)
            if has_rows and (separator != " " or len(set(places.values())) == len(names)):
                return Header(separator, row + 1, len(names), places)
    return None


def read(lines: list[Line], header: Header) -> Iterator[list[Word]]:
    runs: list[list[Word]] = [[]]
    sentence = ""
    for line, row in cells.rows(lines[header.first_row :], header.separator):
        named = {role: "".join(row[place : place + 1]) for role, place in header.places.items()}
        overflows = any(row[header.width :])
        if line.text.startswith("# ") and (overflows or named["word"] != "#"):
            continue
        if overflows and "tag" in named and header.separator != "\t":
            raise line.error(
                f"more cells than the header has. Put quotes round a word with {header.separator!r} in it."
            )
        number = named.pop("sentence", "") or sentence
        if number != sentence or not (number or any(named.values())):
            runs.append([])
        sentence = number
        if any(named.values()):
            runs[-1].append(_word(line, named))
    found = columns.sentences(runs) if "tag" in header.places else []
    if "morphemes" in header.places and len(found) <= 1:
        return ([word] for run in runs for word in run)
    return iter(found)


def _word(line: Line, named: dict[str, str]) -> Word:
    text, morphemes = named["word"], word_list.morphemes_of(named.get("morphemes", ""))
    if "tag" not in named:
        return word_list.listed_word(line, text, morphemes)
    word = word_list.listed_word(line, text, morphemes) if morphemes else Word(text)
    universal = named.get("universal", "").upper()
    tag = universal if named["tag"] in ("", "_") and universal in POS_IDS else named["tag"]
    if tag or not morphemes:
        word = replace(columns.paired_word(line, [text, tag]), extensions=word.extensions)
    return replace(word, pos=universal) if universal and universal in POS_IDS else word
