"""A table whose header names its columns: the word, and its tags or its morphemes, in any order and among others."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.headers import TOP_ROWS, find_top, heading
from spacy_lowres.sentences import cut_runs_into_sentences
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers import cells, columns, word_list
from spacy_lowres.training.readers.lines import Line

# Of two headings that could play one role, the earlier here does.
_HEADINGS = {
    "word": "word words token tokens form wordform primarytext text transcription tx",
    "tag": "tag tags xpos postag pos partofspeech wordclass category label upos ner nertag entity iob",
    "universal": "upos",
    "entity": "ner nertag entity iob",
    "lemma": "lemma",
    "morphemes": "morphemes morpheme morphs morph segmentation segmented segments analyzedword morphemebreaks "
    "morphemebreak analysis mb",
    "gloss": "morphemegloss morphemeglosses lexgloss gloss glosses glossing englishgloss glossen ge",
    "translation": "translation translatedtext freetranslation ft",
    "sentence": "sentenceid sentid sentenceno sentencenumber sentence# sentence sent ref",
}
_ENOUGH = (("word", "tag"), ("word", "morphemes"), ("word", "lemma"), ("word", "gloss"), ("morphemes", "gloss"))


class Header(NamedTuple):
    separator: str
    first_row: int
    headings: list[str]
    #: The column of each role in `_HEADINGS` that has one.
    places: dict[str, int]


def find_header(lines: list[Line]) -> Header | None:
    for separator in cells.SEPARATORS:
        rows = [[] if line.text.startswith("#") else cells.cells(line.raw, separator) for line in lines[:TOP_ROWS]]
        top = find_top(rows, partial(_is_header, separator), lambda row: len(list(filter(None, row))) > 1)
        if top and top.headings:
            below = list(filter(any, rows[top.size :]))
            if not below or any(len(row) > 1 for row in below):
                return Header(separator, top.size, top.headings, _places(top.headings))
    return None


def _places(headings: list[str]) -> dict[str, int]:
    headings = [name.partition("@")[0] for name in headings]  # ELAN adds the speaker.
    found = {role: [name for name in names.split() if name in headings] for role, names in _HEADINGS.items()}
    places = {role: headings.index(names[0]) for role, names in found.items() if names}
    if "word" not in places and "sentence" in headings:
        places["word"] = headings.index("sentence")
        if places["sentence"] == places["word"]:
            del places["sentence"]
    return places


def _is_header(separator: str, headings: list[str]) -> bool:
    places = _places(headings)
    is_prose = separator == " " and len(set(places.values())) < len(headings)
    return not is_prose and any(places.keys() >= set(roles) for roles in _ENOUGH)


def runs(lines: list[Line], header: Header) -> list[list[tuple[Line, dict[str, str]]]]:
    """Each row's cells by role, in runs that an empty row or a new sentence number ends."""
    found: list[list[tuple[Line, dict[str, str]]]] = [[]]
    sentence = ""
    for line, row in cells.rows(lines[header.first_row :], header.separator):
        named = {role: "".join(row[place : place + 1]) for role, place in header.places.items()}
        overflows = any(row[len(header.headings) :])
        if line.text.startswith("# ") and (overflows or named.get("word") != "#"):
            continue
        if list(map(heading, row[:2])) == header.headings[:2]:
            continue  # Files that were joined, or pages that were copied, repeat their header.
        if overflows and "tag" in named and header.separator != "\t":
            raise line.error(
                f"more cells than the header has. Put quotes round a word with {header.separator!r} in it."
            )
        number = named.pop("sentence", "") or sentence
        if number != sentence or not (number or any(named.values())):
            found.append([])
        sentence = number
        if any(named.values()):
            found[-1].append((line, named))
    return list(filter(None, found))


def read(lines: list[Line], header: Header, lang: str) -> Iterator[list[Word]]:
    found = [[_word(line, named) for line, named in run] for run in runs(lines, header)]
    if "sentence" not in header.places or len(found) == 1:
        found = cut_runs_into_sentences(found, lang)
    if "morphemes" in header.places and (len(found) <= 1 or "tag" not in header.places):
        return ([word] for run in found for word in run)
    return iter(found)


def _word(line: Line, named: dict[str, str]) -> Word:
    morphemes = word_list.morphemes_of(named.get("morphemes", ""))
    text = named.get("word", "".join(morphemes))
    if "tag" not in named:
        word = word_list.listed_word(line, text, morphemes) if "morphemes" in named else Word(text)
        return replace(word, lemma=named.get("lemma", ""))
    word = word_list.listed_word(line, text, morphemes) if morphemes else Word(text)
    universal = named.get("universal", "").upper()
    tag = universal if named["tag"] in ("", "_") and universal in POS_IDS else named["tag"]
    if tag or not morphemes:
        word = replace(columns.paired_word(line, [text, tag]), extensions=word.extensions)
    word.lemma, word.entity = (named.get(role, "").strip("_") for role in ("lemma", "entity"))
    return replace(word, pos=universal) if universal and universal in POS_IDS else word
