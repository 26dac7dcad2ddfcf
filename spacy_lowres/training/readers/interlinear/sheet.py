"""A spreadsheet with a column of glosses. A row is a sentence, a word or a morpheme."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from spacy_lowres.glossing.leipzig import BOUNDARIES, MismatchError
from spacy_lowres.headers import Row, find_top
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.sentences import cut_runs_into_sentences
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers import cells, headed
from spacy_lowres.training.readers.interlinear import tiers
from spacy_lowres.training.readers.interlinear.contents import roles_by_contents, telling
from spacy_lowres.training.readers.interlinear.records import (
    Morph,
    Record,
    analysed,
    is_spelt_alike,
    loosely_lined_up,
    spelling,
    tokens,
)
from spacy_lowres.training.readers.lines import SAMPLE_LINES, Line

_CLDF_SEPARATOR = re.compile(r"\t|\\t")
_FORMULA_ERROR = re.compile(r"#\w+\?|#ERROR!|Err:\d+")
_ROLES = {"word": "text", "morphemes": "morphemes", "gloss": "glosses"}
_Row = tuple[Line, dict[str, str]]


class _SheetWord(NamedTuple):
    rows: list[_Row]
    whitespace_: str = " "

    @property
    def text(self) -> str:
        return self.rows[0][1].get("word") or self.rows[0][1].get("morphemes", "")


def completed(lines: list[Line], header: headed.Header | None) -> headed.Header | None:
    """The header with any columns of text, morphemes and glosses that only their contents tell."""
    separator = header.separator if header else cells.best_separator(lines, lambda row: len(row) > 2)
    rows = [cells.cells(line.raw, separator) for line in lines[header.first_row if header else 0 :][:SAMPLE_LINES]]
    # The first may be a header that is not known.
    full = [row for row in rows if len(list(filter(None, row))) > 1][not header :]
    texts = {f"column {at + 1}": " ".join(column) for at, column in enumerate(zip_longest(*full, fillvalue=""))}
    places = header.places if header else {}
    known = {f"column {at + 1}": _ROLES.get(role, role) for role, at in places.items()}
    guessed = roles_by_contents(texts, known) if separator != " " else {}
    columns = {role: list(texts).index(name) for name, role in guessed.items()}
    places = {role: columns[tier] for role, tier in _ROLES.items() if tier in columns} | places
    if not (guessed and places.keys() >= set(_ROLES)):
        return header
    if header:
        lines[header.first_row - 1].note(telling(guessed))
        return header._replace(places=places)

    def is_data(row: Row) -> bool:
        text, morphemes, glosses = ("".join(row[places[role] :][:1]) for role in _ROLES)
        return bool(text and glosses) and is_spelt_alike(text, morphemes.replace("-", ""))

    # Without headings, it takes glosses that are cut too: tags are no glosses.
    cut = [row[places["gloss"] :][:1] for row in full if any(map(_is_cut, row[places["morphemes"] :][:1]))]
    top = find_top(rows, is_data=is_data)
    if not top or sum(any(map(_is_cut, gloss)) for gloss in cut) <= len(cut) / 2:
        return None
    return headed.Header(separator, top.size, list(texts), places)


def records(lines: list[Line], header: headed.Header, lang: str) -> Iterator[Record] | None:
    """None if the glosses are of whole words, and so say nothing of the morphemes."""
    runs = headed.runs(lines, header)
    rows = [row for run in runs for row in run]
    analyses = [_CLDF_SEPARATOR.sub(" ", named.get("morphemes") or named.get("word", "")) for _, named in rows]
    has_words = all(" " not in named.get("word", " ") for _, named in rows) and "primarytext" not in header.headings
    if has_words and not any(map(_is_cut, analyses)):  # Then spaces stand between morphemes.
        for _, named in (row for row in rows if " " in row[1].get("morphemes", "")):
            named.update({role: "-".join(named[role].split()) for role in ("morphemes", "gloss")})
        analyses = ["-".join(cell.split()) for cell in analyses]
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
    words = partial(listed_words, text, _CLDF_SEPARATOR.split(morphemes), _CLDF_SEPARATOR.split(glosses))
    if not is_cldf:
        words = partial(tiers.words_of, text, morphemes, glosses, tags)
    return Record(line, text or morphemes, words, named.get("translation", ""))


def listed_words(text: str, morphemes: list[str], glosses: list[str]) -> list[Word]:
    """From CLDF's two lists, which line up with each other but need not with the text."""
    lines = (
        " ".join(".".join(cell.split()) if len(tier) > 1 else cell for cell in tier) for tier in (morphemes, glosses)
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
            if any(_FORMULA_ERROR.fullmatch(cell) for morph in morphs for cell in morph):
                raise MismatchError("the spreadsheet took an affix for a formula. Format its cells as text")
            analysis = analysed(morphs) if morphs[0].form else None
        except MismatchError as problem:
            raise MismatchError(f"{problem}, on line {line.number}" if len(sentence) > 1 else problem) from None
        if analysis and not (text and "morphemes" in first):
            text = spelling(analysis)
        words += tokens(text, analysis) if text else []
    return words


def _hyphenated(cell: str) -> str:
    return re.sub(r"\s*([-=~])\s*", r"\1", re.sub(r"(?<=.)\+(?=.)", "-", cell))
