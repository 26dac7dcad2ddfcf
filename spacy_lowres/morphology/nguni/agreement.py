"""Choosing the class of each concord: zi is class 8 or 10, and u is "he", "it" or "you", as the sentence shows."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from spacy_lowres.features.cache import Columns, Parts
from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Lengths, nonzero_before, sizes_of, starts, window
from spacy_lowres.features.templates import Items
from spacy_lowres.morphology.nguni.concords import PAIRED, PERSONS
from spacy_lowres.morphology.nguni.grammar import Reading
from spacy_lowres.morphology.nguni.junctions import Morpheme

TEMPLATES = """
    option; option form; option stem; option pattern; option prefixes; option ending; option opens
    option form[-1]; option form[+1]; option form[-2]; option stem[-1]; option stem[+1]; option pattern[-1]
    option pattern[+1]
    option noun[-1]; option noun[+1]; option last_noun; option nearest; option ahead; option echoes; option earlier
    role nearest; role nearest ahead; role nearest kind[-1]; role nearest last_kin; role nearest opens
    role ahead kind[+1]; role echoes nearest; role echoes kind[-1]; role earlier nearest; role pattern nearest
    role nearest form[-1]; role ahead form; role within; role within nearest
"""
_BITS = {name: 1 << place for place, name in enumerate((*PAIRED, *PERSONS))}
#: Class 1a agrees as class 1 does, and 2a as 2.
_KIN = {"1": "1a", "1a": "1", "2": "2a", "2a": "2"}
_NOUNS_BACK = 6
_OF_OPTION = ("option", "role", "own", "kin", "within", "is_first")


@cache
def bits(classes: Iterable[str]) -> int:
    """A set of classes as a number, so that `&` tests agreement."""
    return sum({_BITS.get(name.partition("_")[0], 0) for name in classes})


def first_match(wanted: Keys, rows: Keys) -> Keys:
    """For each set of classes, the first column of its row that shares one, counted from 1; or else 0."""
    matches = (rows & wanted[:, None]) != 0
    return (matches.argmax(axis=1) + 1) * matches.any(axis=1)


def describe(words: Sequence[str], readings: Sequence[Reading]) -> Columns:
    """The atoms of words whose reading is chosen, with a row for each class that any of their concords may have."""
    _, chains, bodies = zip(*readings, strict=True)
    concords = [reading.concords for reading in readings]
    options = list(map(_options, concords))
    rows = np.concatenate(options).T
    return {
        "form": hash_strings(map(str.lower, words)),
        "stem": hash_strings([body.stem for body in bodies]),
        "kind": (kinds := hash_strings([body.pos + body.kind for body in bodies])),
        "ending": hash_strings([body.ending.name for body in bodies]) + 1,
        "pattern": hash_strings([chain.pattern for chain in chains]) + kinds,
        "prefixes": hash_strings([chain.name for chain in chains]),
        "noun": np.array([bits((chain.noun_class,)) for chain in chains], np.uint32),
        "concords": np.array([bits(some[0].classes) if some else 0 for some in concords], np.uint32),
        "options": Parts(sizes_of(options), dict(zip(_OF_OPTION, rows, strict=True))),
    }


@lru_cache(maxsize=20_000)
def _options(concords: tuple[Morpheme, ...]) -> Keys:
    rows = []
    for place, (text, kind, classes) in enumerate(concords):
        earlier = bits(tuple(name for other in concords[:place] for name in other.classes))
        for number, name in enumerate(classes if len(classes) > 1 else ()):
            own, keys = bits((name,)), hash_strings([f"{text} {kind} {name}", kind + "later" * bool(place)])
            rows.append((*keys, own, bits((name, _KIN.get(name, name))), 1 + bool(own & earlier), number == 0))
    return np.array(rows, np.uint32).reshape(-1, len(_OF_OPTION))


def options_in_context(columns: Columns, lengths: Lengths) -> tuple[Items, Lengths]:
    """An item for each option of the described words, and the number of options in each choice."""
    atoms = dict(columns)
    sizes, own = atoms.pop("options")
    at = np.arange(len(sizes)).repeat(sizes)
    before = nonzero_before(atoms["noun"], lengths, _NOUNS_BACK)[at]
    nouns_after = window(atoms["noun"], lengths, [1, 2, 3], edge=0, at=at).T
    neighbours = window(atoms["concords"], lengths, [-1, -2, 1], edge=0, at=at).T
    context = {
        "last_noun": before[:, 0] + 1,
        "last_kin": first_match(own["kin"], before[:, :2]) + 1,
        "nearest": first_match(own["own"], before) + 1,
        "ahead": first_match(own["own"], nouns_after) + 1,
        "echoes": first_match(own["own"], neighbours) + 1,
        "earlier": first_match(own["own"], nonzero_before(atoms["concords"], lengths, 4)[at]) + 1,
        "opens": np.isin(at, starts(lengths)) + 1,
    }
    counts = np.diff(np.append(np.flatnonzero(own["is_first"]), len(at)))
    return Items(atoms, lengths, at, own | context), counts
