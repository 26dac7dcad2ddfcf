"""Declines any Greek noun or adjective as those in UniMorph do that end like it."""

import re
from collections import Counter, defaultdict
from functools import cache

from corpora.recipes.el_dictionaries import Headword, unimorph
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.lemmas.edits import shared_start

_FEMININE_IN_OS = re.compile(
    r"(.*[οό]δος|.*μετρος|.*λεκτος|.*νησος|.*ψ[ηή]φος|.*βίβλος|.*άμμος|λεωφόρος|παράγραφος|ήπειρος|έρημος|άβυσσος|νόσος|"
    r"σύγκλητος|διάμεσος|εγκύκλιος|δοκός|κιβωτός|σορός|τάφρος|άμπελος|άτρακτος|άκατος|ράβδος|θαλαμηγός|παρθένος|"
    r"[ΑΆ]ίγυπτος|Κύπρος|Κόρινθος|Ζάκυνθος|Λέσβος|Χίος|Σάμος|Νάξος|Πάρος|Μύκονος|Σύρος|Τήνος|Άνδρος|Μήλος|Δήλος|Λήμνος|"
    r"Θάσος|Σκιάθος|Σκόπελος|Σκύρος|Πάτμος|Κάλυμνος|Κάρπαθος|Σίφνος|Σέριφος|Ήπειρος|Πίνδος|Πελοπόννησος|Κνωσός|Πάφος|"
    r"Λεμεσός|Αμμόχωστος|Επίδαυρος|Έφεσος|Μίλητος|Δαμασκός|Βηρυτός|Ναύπακτος)"
)
_LONGEST_ENDING = 4
_FEWEST_MODELS = 5
_LEAST_SHARE = 0.15

#: How many letters the lemma loses, what it gains, and the features of that form.
_Cell = tuple[int, str, str]


def gender_of(noun: str, forms: set[str]) -> str:
    """No list gives it, but the nominative singular and the plural together tell it."""
    lemma, others = strip_marks(noun.lower()), {strip_marks(form.lower()) for form in forms}
    has_plural_in_ta = f"{lemma.removesuffix('ς')}τα" in others
    has_plural_in_eta = lemma.endswith("ος") and f"{lemma[:-2]}η" in others and f"{lemma[:-2]}οι" not in others
    if lemma.endswith("μα") and len(lemma) != 3:
        return "Fem" if f"{lemma}ς" in others and not has_plural_in_ta else "Neut"
    if re.search("[οιν]$|(?<!ο)υ$", lemma) or has_plural_in_ta or has_plural_in_eta:
        return "Neut"
    if re.search("([αηω]|ου|ις)$", lemma) or _FEMININE_IN_OS.fullmatch(noun):
        return "Fem"
    return "Masc" if lemma.endswith("ς") else "Neut"


def declined(lemma: str, pos: str, gender: str = "") -> dict[str, set[str]]:
    """The forms without accents, each with its features in UniMorph's notation. An adjective has no gender."""
    lemma = lemma.lower()
    letters, forms = strip_marks(lemma), defaultdict(set)
    endings = (lemma[-size:] for size in range(_LONGEST_ENDING, 0, -1))
    for cut, ending, features in next(filter(None, (_models().get((pos, gender, end)) for end in endings)), ()):
        forms[letters[: len(letters) - cut] + ending].add(features)
    return forms


@cache
def _models() -> dict[tuple[str, str, str], list[_Cell]]:
    """For each part of speech, gender and ending, the cells that are usual."""
    cells: dict[tuple[str, str, str], Counter[_Cell]] = defaultdict(Counter)
    counts: Counter[tuple[str, str, str]] = Counter()
    for word, forms in unimorph().items():
        if word.pos in ("NOUN", "ADJ"):
            gender = gender_of(word.lemma, set(forms)) if word.pos == "NOUN" else ""
            found = _cells(word, forms)
            for size in range(1, min(_LONGEST_ENDING, len(word.lemma)) + 1):
                cells[word.pos, gender, word.lemma[-size:]].update(found)
                counts[word.pos, gender, word.lemma[-size:]] += 1
    return {
        key: [cell for cell, count in found.items() if count >= _LEAST_SHARE * counts[key]]
        for key, found in cells.items()
        if counts[key] >= _FEWEST_MODELS
    }


def _cells(word: Headword, forms: dict[str, set[str]]) -> list[_Cell]:
    lemma, cells = strip_marks(word.lemma), []
    for form, readings in forms.items():
        letters = strip_marks(form)
        shared = shared_start(lemma, letters)
        cells += [(len(lemma) - shared, letters[shared:], features) for features in readings if features.count(";") < 3]
    return cells
