"""What each tag and morpheme label means: one table a tagset, shared by `spacy.explain`, the page and the manual."""

from functools import cache
from pathlib import Path

from spacy_lowres.tagging.eagles.tagset import TAGS, parse

#: The table in this folder that each language uses.
TAGSETS = {"zu": "nguni", "xh": "nguni", "nr": "nguni", "ss": "nguni", "mr": "iiit"}

_CLASSES = ("1", "1a", "2", "2a", *map(str, range(3, 12)), "14", "15", "16", "17")
_PERSONS = {"1ps": "1st person singular", "2ps": "2nd person singular"}
_PERSONS |= {"1pp": "1st person plural", "2pp": "2nd person plural"}
_POSITIONS = {"Pos1": "near the speaker", "Pos2": "near the hearer", "Pos3": "far from both"}


def rows(tagset: str) -> list[tuple[str, str]]:
    """A table as it is written. A code that ends in # takes a noun class or a person."""
    lines = Path(__file__).with_name(f"{tagset}.tsv").read_text("utf-8").splitlines()
    return [(code, meaning) for code, _, meaning in (line.partition("\t") for line in lines) if meaning]


@cache
def meanings(lang: str) -> dict[str, str]:
    """Every code of a language with its meaning, and every feature, as in Case=Acc."""
    found = dict(rows("features")) | {f"NounClass=Bantu{number}": f"class {number}" for number in range(1, 24)}
    agreeing = [code for code in found if code.startswith(("NounClass", "Number", "Person"))]
    found |= {code.replace("=", "[obj]="): f"object: {found[code]}" for code in agreeing}
    if lang == "mr":
        found["Case=Acc"] = "accusative or oblique case"
    if lang == "mi":
        found |= {tag: parse(tag).description for tag in TAGS}
    for code, meaning in rows(TAGSETS[lang]) if lang in TAGSETS else ():
        found[code.rstrip("#")] = meaning
        if code.endswith("#"):
            found |= {code[:-1] + ending: f"{meaning}, {words}" for ending, words in _endings(code).items()}
    return found


def _endings(code: str) -> dict[str, str]:
    # Tags write class 1a as 01a, and morpheme labels as 1a.
    width = 2 if code.isupper() and code not in ("SC#", "OC#") else 1
    endings = {name.zfill(width + name.endswith("a")): f"class {name}" for name in _CLASSES} | _PERSONS
    if code == "Dem#":
        endings |= {
            f"{end}_{mark}": f"{words}, {far}" for end, words in endings.items() for mark, far in _POSITIONS.items()
        }
    return endings


@cache
def teach_spacy() -> None:
    """Add our codes to `spacy.explain`. One that spaCy already knows keeps spaCy's meaning there."""
    from spacy.glossary import GLOSSARY

    for lang in ("mi", *TAGSETS):
        for code, meaning in meanings(lang).items():
            GLOSSARY.setdefault(code, meaning)
