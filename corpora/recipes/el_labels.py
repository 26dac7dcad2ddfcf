"""The project's own model-labelled Greek, which `corpora/el-labels/README.md` describes."""

from collections.abc import Iterator

from spacy.morphology import Morphology

from corpora.sources import CORPORA, source
from spacy_lowres.training.gold import Word

LABELS = CORPORA / "el-labels"
_VALUES = {
    "Case": "Nom Gen Acc Voc Dat",
    "Gender": "Masc Fem Neut",
    "Number": "Sing Plur",
    "Person": "1 2 3",
    "Voice": "Act Pass",
    "VerbForm": "Fin Inf Part Conv",
    "Mood": "Ind Imp",
}
_FEATURE_OF = {value: feature for feature, values in _VALUES.items() for value in values.split()}


def read_labelled(name: str) -> list[list[Word]]:
    """The labelled lines of "ntrex", "common-voice" or "everyday"."""
    path = LABELS / "everyday.txt" if name == "everyday" else source(f"el-{name}").path(".txt")
    lines = path.read_text("utf-8-sig").splitlines()
    rows = (row.split("\t") for row in (LABELS / f"{name}.tsv").read_text("utf-8").splitlines())
    return [list(_words(lines[int(number) - 1], labels.split())) for number, labels in rows]


def _words(line: str, labels: list[str]) -> Iterator[Word]:
    for label in labels:
        size, pos, *values = label.split(".")
        line = line.lstrip()
        text, line = line[: int(size)], line[int(size) :]
        morph = Morphology.dict_to_feats({_FEATURE_OF[value]: value for value in values})
        yield Word(text, line[:1].isspace(), pos=pos, morph=morph)
