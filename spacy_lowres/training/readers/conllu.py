"""CoNLL-U. A contraction with a range line is read as the one token that is written."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any
from urllib.parse import unquote

from spacy.parts_of_speech import IDS as POS_IDS

from spacy_lowres.glossing.leipzig import MismatchError
from spacy_lowres.pipeline.output_formats import MISC_LISTS
from spacy_lowres.tagging.case.analyser import FEATURES
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.cells import cells, unquoted
from spacy_lowres.training.readers.interlinear.records import Morph, analysed, glossed_word
from spacy_lowres.training.readers.lines import Line, paragraphs
from spacy_lowres.training.readers.tags import is_iob

_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")
_SAVED_AS_CSV = re.compile(r'"?[\d.-]+"?([,;])')
_NAMES = {name.lower(): name for name in FEATURES}
_LEARNED = re.compile(rf"(?<![^|])({'|'.join(FEATURES)})=([^|]+)", re.IGNORECASE | re.ASCII)
_WELL_FORMED = re.compile(r"[^=|]+=[^=|]+(\|[^=|]+=[^=|]+)*")


def matches(line: str) -> bool:
    fields = _fields(line)
    return len(fields) >= 8 and bool(_ID.fullmatch(fields[0]))


def _fields(line: str) -> list[str]:
    """A spreadsheet may have saved them with quotes, commas or semicolons."""
    if line.count("\t") < 2:
        return cells(line, saved[1]) if (saved := _SAVED_AS_CSV.match(line)) else line.split()
    return [cell if cell == '""' else unquoted(cell) for cell in map(str.strip, line.split("\t"))]


def read(lines: list[Line]) -> list[list[Word]]:
    sentences = list(_sentences(lines))
    noted = [word for sentence in sentences for word in sentence if word.entity]
    if not any(is_iob(word.entity) for word in noted):  # Some treebanks keep other notes under NE.
        for word in noted:
            word.entity = ""
    return sentences


def _sentences(lines: list[Line]) -> Iterator[list[Word]]:
    for paragraph in paragraphs(lines):
        filled = (line for line in paragraph if line.text.strip(',;"\t') and not line.text.startswith(("#", '"#')))
        parsed = ((line, *_parse(line)) for line in filled)
        # An empty node, such as 5.1, is no word of the text.
        rows = (row for row in parsed if row[1][2] != ".")
        sentence: list[Word] = []
        for line, number, word in rows:
            if number[1] == "1" and sentence:
                yield sentence
                sentence = []
            if number[2] == "-":
                parts = [part for *_, part in islice(rows, max(0, int(number[3]) - int(number[1]) + 1))]
                if not parts:
                    raise line.error("the words of this range are missing.")
                word = join(parts, word.text, word.space)
            sentence.append(word)
        if sentence:
            yield sentence


def join(parts: list[Word], text: str, space: bool) -> Word:
    """A contraction has the part of speech of its first part, and the features of the part that has a case."""
    morph = next((part.morph for part in parts if "Case=" in part.morph), parts[0].morph)
    return replace(parts[0], text=text, space=space, morph=morph)


def _parse(line: Line) -> tuple[re.Match, Word]:
    columns = _fields(line.text)
    if len(columns) != 10:
        raise line.error(f"CoNLL-U has 10 columns, but this line has {len(columns)}.")
    number = _ID.fullmatch(columns[0])
    if not number or not columns[1]:
        raise line.error("a CoNLL-U line starts with the word's number and the word.")
    lemma, pos, tag, morph, _, dep, _, misc = ("" if column == "_" else column for column in columns[2:])
    if pos.upper() not in POS_IDS:
        if not tag:
            raise line.error(f"{pos!r} is not a universal part of speech. Other tags belong in column 5.")
        pos = ""  # Converted treebanks leave their own tag here when they have no universal one for it.
    if morph and not _WELL_FORMED.fullmatch(morph):
        raise line.error(f"features are written like Case=Nom|Number=Sing, not {morph!r}.")
    notes = dict(note.partition("=")[::2] for note in misc.split("|"))
    lists = {name: tuple(map(unquote, notes[key].split("+"))) for key, name in MISC_LISTS.items() if key in notes}
    if "MSeg" in notes and not lists:
        lists = _glossed(line, columns[1], notes["MSeg"], notes.get("MGloss", ""))
    # Taggers are trained on words as the restorer hands them over.
    text = unquote(notes.get("Restored", "")) or columns[1]
    has_space = notes.get("SpaceAfter") != "No"
    word = Word(text, has_space, tag, pos.upper(), lemma, _in_standard_case(morph), dep, extensions=lists)
    word.entity = unquote(notes.get("NE", ""))
    return number, word


def _glossed(line: Line, text: str, morphemes: str, gloss: str) -> dict[str, Any]:
    """Universal Dependencies has its own keys for the tiers of a gloss."""
    try:
        return glossed_word(text, analysed([Morph(morphemes or text, gloss)])).extensions
    except MismatchError as problem:
        line.note(f"{problem}, so they are left out.")
        return {}


def _in_standard_case(morph: str) -> str:
    """Case=Nom for case=nom or CASE=NOM, in the features that are learned."""
    return _LEARNED.sub(lambda found: f"{_NAMES[found[1].lower()]}={found[2].title()}", morph)
