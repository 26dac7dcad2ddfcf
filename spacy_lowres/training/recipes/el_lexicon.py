"""The readings of Greek word forms, from UniMorph."""

import re
from collections import defaultdict

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.training.sources import source

# UniMorph gives nouns no gender, but the nominative singular and plural together tell it.
_GENDERS = {"NEUT": r"\S*(?:[οιυν] \S*|ος \S*η|[αςρ] \S*τα)", "FEM": r"\S*(?:[αηω]|ου|ις) \S*", "MASC": r".*"}


def unimorph_readings() -> dict[str, list[str]]:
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
    return {form: sorted(found) for form, found in readings.items()}


def _forms(cell: str) -> list[str]:
    """A cell may list several forms, each behind its particles."""
    return [word for word in re.findall(r"(?<![\w-])\w{2,}", cell) if word not in ("θα", "να", "ας", "πιο")]


def _gender(singular: str, plural: str) -> str:
    forms = strip_marks(f"{singular} {plural}")
    return next(gender for gender, pattern in _GENDERS.items() if re.fullmatch(pattern, forms))
