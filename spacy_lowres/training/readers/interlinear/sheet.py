"""A spreadsheet with a column of glosses. A row is a sentence, a word or a morpheme."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from spacy_lowres.glossing.leipzig import BOUNDARIES, MismatchError
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.sentences import cut_runs_into_sentences
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers import headed
from spacy_lowres.training.readers.interlinear import tiers
from spacy_lowres.training.readers.interlinear.records import (
    Morph,
    Record,
    analysed,
    loosely_lined_up,
    spelling,
    tokens,
)
from spacy_lowres.training.readers.lines import Line

_Row = tuple[Line, dict[str, str]]


class _SheetWord(NamedTuple):
    rows: list[_Row]
    whitespace_: str = " "

    @property
    def text(self) -> str:
        return self.rows[0][1].get("word") or self.rows[0][1].get("morphemes", "")


def records(lines: list[Line], header: headed.Header, lang: str) -> Iterator[Record] | None:
    """None if the glosses are of whole words, and so say nothing of the morphemes."""
    runs = headed.runs(lines, header)
    rows = [row for run in runs for row in run]
    analyses = [named.get("morphemes") or named.get("word", "") for _, named in rows]
    if sum(len(tiers.analyses_of(cell, "")) > 1 for cell in analyses) > len(rows) / 2:
        return (_sentence(line, named, "primarytext" in header.headings) for line, named in rows)
    cut = [named["gloss"] for cell, (_, named) in zip(analyses, rows, strict=True) if _is_cut(cell)]
    is_by_morpheme = "morphemes" in header.places and len(cut) <= len(rows) / 20
    if (sum(map(_is_cut, cut)) < len(cut) / 2 and not is_by_morpheme) or (
        "morphemes" not in header.places and "tag" in header.places
    ):
        lines[header.first_row - 1].note("the glosses are of whole words, not of morphemes, so they are not learned.")
        return None
    found = [list(map(_SheetWord, _rows_by_word(run) if is_by_morpheme else ([row] for row in run))) for run in runs]
    if "sentence" not in header.places or len(found) == 1:
        found = cut_runs_into_sentences(found, lang)
    # Where neither empty rows nor stops mark sentences, this is a list, and each word stands alone.
    return map(_record, found if len(found) != 1 else ([word] for word in found[0]))


def _is_cut(cell: str) -> bool:
    return not set(cell[1:-1]).isdisjoint(BOUNDARIES + "+<")


def _sentence(line: Line, named: dict[str, str], is_cldf: bool) -> Record:
    text, morphemes, glosses, tags = (named.get(role, "") for role in ("word", "morphemes", "gloss", "tag"))
    words = partial(listed_words, text, morphemes.split("\t"), glosses.split("\t"))
    if not is_cldf:
        words = partial(tiers.words_of, text, morphemes, glosses, tags)
    return Record(line, text or morphemes, words, named.get("translation", ""))


def listed_words(text: str, morphemes: list[str], glosses: list[str]) -> list[Word]:
    """From CLDF's two lists, which line up with each other but need not with the text."""
    lines = (
        " ".join(".".join(cell.split()) if len(cells) > 1 else cell for cell in cells) for cells in (morphemes, glosses)
    )
    return loosely_lined_up(text, tiers.analyses_of(*lines))


def _rows_by_word(run: list[_Row]) -> Iterator[list[_Row]]:
    """A word's later morphemes leave its cell empty, or repeat it until they have spelt it."""
    word: list[_Row] = []
    for row in run:
        text, first = row[1].get("word", ""), word[0][1] if word else {}
        is_repeated = text == first.get("word") and fold(row[1]["morphemes"]) != fold(first["morphemes"])
        if word and text and not is_repeated:
            yield word
            word = []
        word.append(row)
    yield word


def _record(sentence: list[_SheetWord]) -> Record:
    line, named = sentence[0].rows[0]
    text = " ".join(word.text for word in sentence)
    return Record(line, text, partial(_words, sentence), named.get("translation", ""))


def _words(sentence: list[_SheetWord]) -> list[Word]:
    words = []
    for rows, _ in sentence:
        line, first = rows[0]
        text = first.get("word", "")
        morphs = [
            Morph(_hyphenated(named.get("morphemes", text)), _hyphenated(named["gloss"]), named.get("tag", ""))
            for _, named in rows
        ]
        try:
            analysis = analysed(morphs, morphs[0].tag * (len(rows) == 1)) if morphs[0].form else None
        except MismatchError as problem:
            raise MismatchError(f"{problem}, on line {line.number}" if len(sentence) > 1 else problem) from None
        if analysis and not (text and "morphemes" in first):
            text = spelling(analysis)
        words += tokens(text, analysis) if text else []
    return words


def _hyphenated(cell: str) -> str:
    return re.sub(r"\s*([-=~])\s*", r"\1", re.sub(r"(?<=.)\+(?=.)", "-", cell))
