"""What the Greek pipelines know of words beyond their lessons: UniMorph, and model-written names and stems."""

import re
from collections import defaultdict

from corpora.recipes.el_labels import LABELS
from corpora.sources import source
from spacy_lowres.diacritics.marks import strip_marks

# UniMorph gives nouns no gender, but the nominative singular and plural together tell it.
_GENDERS = {"NEUT": r"\S*(?:[οιυν] \S*|ος \S*η|[αςρ] \S*τα)", "FEM": r"\S*(?:[αηω]|ου|ις) \S*", "MASC": r".*"}


def lexicon_resources() -> dict[str, dict]:
    readings = _unimorph_readings()
    for name in (LABELS / "names.txt").read_text("utf-8").split():
        for form, reading in _declined(name):
            readings[form].add(reading)
    rows = (line.split() for line in (LABELS / "stems.txt").read_text("utf-8").splitlines())
    return {
        "readings": {form: sorted(found) for form, found in readings.items()},
        "classes": {stem: name for name, *stems in rows for stem in stems},
    }


def _declined(name: str) -> list[tuple[str, str]]:
    if not name.endswith("ς"):
        return [(name, "NAME;FEM"), (f"{name}ς", "NAME;GEN;FEM")]
    if not name.endswith("ος"):
        return [(name, "NAME;NOM"), (name[:-1], "NAME;GEN;ACC;VOC")]
    endings = {"ος": "NOM", "ου": "GEN", "ο": "ACC;VOC", "ε": "VOC"}
    return [(name[:-2] + ending, f"NAME;{cases}") for ending, cases in endings.items()]


def _unimorph_readings() -> defaultdict[str, set[str]]:
    rows = [line.split("\t") for line in source("el-unimorph").text("ell").splitlines() if line.count("\t") == 2]
    plurals = {lemma: _forms(cell)[0] for lemma, cell, tags in rows if tags == "N;NOM;PL" and _forms(cell)}
    genders = {lemma: _gender(lemma, plurals.get(lemma, "")) for lemma, _, tags in rows if tags == "N;NOM;SG"}
    readings = defaultdict(set)
    for lemma, cell, tags in rows:
        pos, *values = tags.split(";")
        if pos == "V" and "PRF" in values:
            continue
        if pos == "V":
            reading = ["V", "PASS" if lemma.endswith("μαι") else "ACT", *values[:2], *({"IMP", "PST"} & {*values})]
        else:
            reading = [pos, *values[:3], genders.get(lemma, "") if pos == "N" else ""]
        for form in _forms(cell):
            readings[form].add(";".join(reading))
    return readings


def _forms(cell: str) -> list[str]:
    """A cell may list several forms, each behind its particles."""
    return [word for word in re.findall(r"(?<![\w-])\w{2,}", cell) if word not in ("θα", "να", "ας", "πιο")]


def _gender(singular: str, plural: str) -> str:
    forms = strip_marks(f"{singular} {plural}")
    return next(gender for gender, pattern in _GENDERS.items() if re.fullmatch(pattern, forms))
