"""Labels kept apart from their text. A row holds a line's number, a tab, and a label for each token of that line.

`3.DET.Acc.Fem.Sing` is a token of three characters with those values. Tokens follow each other, skipping white space.
"""

import lzma
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy.morphology import Morphology

_VALUES = {
    "Case": "Nom Gen Acc Voc Dat Erg Ins Loc Abl Com",
    "Gender": "Masc Fem Neut",
    "Number": "Sing Plur",
    "Person": "1 2 3",
    "Voice": "Act Pass",
    "VerbForm": "Fin Inf Part Conv Vnoun",
    "Mood": "Ind Imp Sub",
    "Tense": "Pres Past Fut",
    "Aspect": "Perf Hab Prog",
    "Polarity": "Neg",
    "PronType": "Prs Dem Rel Int",
}
_FEATURE_OF = {value: feature for feature, values in _VALUES.items() for value in values.split()}


class Labelled(NamedTuple):
    text: str
    space: bool
    values: tuple[str, ...]


def read(path: Path, lines: list[str]) -> list[list[Labelled]]:
    data = path.read_bytes()
    rows = (row.split("\t") for row in (lzma.decompress(data) if path.suffix == ".xz" else data).decode().splitlines())
    return [list(_tokens(lines[int(number) - 1], labels.split())) for number, labels in rows]


def _tokens(line: str, labels: list[str]) -> Iterator[Labelled]:
    for label in labels:
        size, *values = label.split(".")
        line = line.lstrip()
        text, line = line[: int(size)], line[int(size) :]
        yield Labelled(text, line[:1].isspace(), tuple(values))


def row(number: int, words: Iterable[str], labels: Iterable[Iterable[str]]) -> str:
    tokens = (".".join([str(len(word)), *filter(None, values)]) for word, values in zip(words, labels, strict=True))
    return f"{number}\t{' '.join(tokens)}\n"


@cache
def morph_of(*values: str) -> str:
    """Universal Dependencies features from their values alone."""
    return Morphology.dict_to_feats({_FEATURE_OF[value]: value for value in values})
