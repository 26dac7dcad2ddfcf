"""A list of words and their morphemes, as typed or saved from a spreadsheet: `abantu,a-ba-ntu`.

Morphemes that differ from the spelling, as in `nabantu,na-a-ba-ntu`, are canonical. The two columns may come
in either order, and further ones are ignored.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import dropwhile

from spacy_lowres.morphology.alignment import cut_like, fold, surface_analysis
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.lines import Line

_SEPARATOR = re.compile(r"[\t,;|]")
_HYPHENS = re.compile(r"\s*[-‐‑–—]+\s*")
_LEAST_LIKENESS = 0.4


def matches(line: str) -> bool:
    word, morphemes = _entry(line)
    return len(morphemes) > 1 and _is_like(word, morphemes)


def read(lines: list[Line]) -> Iterator[list[Word]]:
    for line in dropwhile(_is_heading, lines):
        word, morphemes = _entry(line.text)
        if (word or morphemes) and not word.startswith("#"):
            yield [listed_word(line, word, morphemes)]


def listed_word(line: Line, word: str, morphemes: Sequence[str], labels: Sequence[str] = ()) -> Word:
    morphemes, labels = tuple(morphemes), tuple(labels)
    if not (word and morphemes):
        raise line.error("expected a word and then its morphemes.")
    if len(word.split()) > 1:
        raise line.error(f"{word!r} is more than one word.")
    if not _is_like(word, morphemes):
        raise line.error(f"{'-'.join(morphemes)!r} is not an analysis of {word!r}.")
    if fold("".join(morphemes)) == fold(word):
        return Word(word, extensions={"morphemes": cut_like(word, morphemes), "morpheme_labels": labels})
    written, written_labels = surface_analysis(word, morphemes, labels)
    canonical = {"canonical_morphemes": morphemes, "canonical_labels": labels}
    return Word(word, extensions={"morphemes": written, "morpheme_labels": written_labels, **canonical})


def _entry(line: str) -> tuple[str, list[str]]:
    separator = _SEPARATOR.search(line)
    cells = (
        next(csv.reader([line[:10_000]], delimiter=separator[0], skipinitialspace=True)) if separator else line.split()
    )
    word, analysis = [*filter(None, map(str.strip, cells)), "", ""][:2]
    if analysis and _HYPHENS.search(word) and not _HYPHENS.search(analysis):
        word, analysis = analysis, word
    return word, list(filter(None, _HYPHENS.split(analysis)))


def _is_like(word: str, morphemes: Sequence[str]) -> bool:
    form, joined = fold(word), fold("".join(morphemes))
    return form == joined or (len(morphemes) > 1 and SequenceMatcher(None, form, joined).ratio() >= _LEAST_LIKENESS)


def _is_heading(line: Line) -> bool:
    """A title or a header row, as opposed to an entry, sound or faulty."""
    word, morphemes = _entry(line.text)
    return not (morphemes and (_is_like(word, morphemes) or (len(morphemes) > 1 and _SEPARATOR.search(line.text))))
