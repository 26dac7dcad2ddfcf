"""What the clause says about a phrase's case, going by a first analysis of every word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths, spaced_places
from spacy_lowres.features.templates import EDGE, Atoms, Items
from spacy_lowres.tagging.case.relations import SURE_COUNT, relations
from spacy_lowres.tagging.case.traits import LANDMARKS, NAMES

_ODDS = np.array([0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.995], np.float32)
_FAIRLY_SURE = _ODDS.searchsorted(0.96)
_OF_WORDS = ("word", "stem", "suffix2", "readings", "class", "shape")
_MARGIN = 3


class FirstPass(NamedTuple):
    """For each word: its likeliest analysis, how likely that case is, and the next likeliest case."""

    guesses: Lengths
    odds: Floats
    runners_up: NDArray[np.integer]


class Doubts(NamedTuple):
    """The phrases whose case is in doubt: each one's first and last word, and what templates see of them, if any."""

    firsts: Lengths
    lasts: Lengths
    phrases: Items | None


def doubtful_phrases(trait_table: Keys, atoms: Atoms, lengths: Lengths, first_pass: FirstPass, sure: float) -> Doubts:
    # The words stand apart, so that the edge of a sentence is a place like any other.
    places = spaced_places(len(first_pass.guesses), lengths, _MARGIN)
    size = places[-1] + 1 + _MARGIN

    def spaced(values: NDArray, edge: int) -> NDArray:
        every = np.full((*values.shape[:-1], size), edge, values.dtype)
        every[..., places] = values
        return every

    traits = dict(zip(NAMES, trait_table.take(spaced(first_pass.guesses, -1), axis=1), strict=True))
    odds = spaced(first_pass.odds, 1)

    # A phrase is a run of words that agree.
    agreement, opens = traits["agreement"], np.ones(size + 1, np.bool_)
    opens[1:-1] = (agreement[1:] != agreement[:-1]) | (traits["ends"][:-1] & traits["begins"][1:])
    opens[:-1] |= agreement == 0
    (bounds,) = opens.nonzero()
    is_doubtful = np.minimum.reduceat(odds, bounds[:-1]) <= np.float32(sure)
    firsts, lasts = bounds[:-1][is_doubtful], bounds[1:][is_doubtful] - 1
    if not len(firsts):
        return Doubts(firsts, lasts, None)

    before, after = _nearest_landmarks(np.array([traits[name] for name in LANDMARKS]))
    opening = bounds[:-1].repeat(bounds[1:] - bounds[:-1])
    traits |= zip(_OF_WORDS, spaced(np.array([atoms[name] for name in _OF_WORDS]), EDGE), strict=True)
    traits["odds"], traits["runner_up"] = _ODDS.searchsorted(odds), spaced(first_pass.runners_up, 0)
    traits["sure"] = traits["odds"] >= _FAIRLY_SURE
    traits["governed"] = traits["is_adposition"][opening] | traits["is_adposition"][before["solid"][opening]]
    traits["objects"] &= ~traits["governed"]
    for kind in ("subjects", "objects"):
        traits[kind][traits["sure"]] *= SURE_COUNT
    named = _places(firsts, lasts, opening, before, after, traits["is_verb"])
    phrases = Items(traits, at=lasts, places=named, spans=relations(traits))
    return Doubts(places.searchsorted(firsts), places.searchsorted(lasts), phrases)


def _nearest_landmarks(flags: Keys) -> tuple[dict[str, Lengths], dict[str, Lengths]]:
    """For each kind of landmark and each place, where the nearest one before it is, and the nearest after it."""
    size = flags.shape[1]
    flags, places = flags.astype(np.int64), np.arange(size - 1)
    before, after = np.zeros(flags.shape, np.int64), np.zeros(flags.shape, np.int64)
    np.maximum.accumulate(flags[:, :-1] * places, axis=1, out=before[:, 1:])
    np.maximum.accumulate(flags[:, :0:-1] * places, axis=1, out=after[:, 1:])
    after = size - 1 - after[:, ::-1]
    return dict(zip(LANDMARKS, before, strict=True)), dict(zip(LANDMARKS, after, strict=True))


def _places(
    first: Lengths,
    last: Lengths,
    opening: Lengths,
    before: dict[str, Lengths],
    after: dict[str, Lengths],
    is_verb: Keys,
) -> dict[str, Lengths]:
    """The words around each phrase that features can name. `lv` and `rv` are the verbs on its left and right."""
    previous, following = first - 1, last + 1
    lv, lv_finite, rv_finite = before["verb"][first], before["finite"][first], after["finite"][last]
    rv = rv_finite + is_verb[rv_finite + 1]
    peer = before["argument"][first]
    return {
        "first": first,
        "last": last,
        "before": previous,
        "before2": previous - 1,
        "after": following,
        "after2": following + 1,
        "left": before["solid"][first],
        "right": after["solid"][last],
        "link": before["linking"][first],
        # A relative word that shows no number has that of the phrase before it.
        "numbered": before["numbered"][following],
        "previous": before["cased"][first],
        "next": after["cased"][last],
        "peer": peer,
        "peer_first": opening[peer],
        "clause_end": after["clause_edge"][last],
        "left_you": before["addressing"][first],
        "right_you": after["addressing"][last],
        "lv": lv,
        "lv_finite": lv_finite,
        "lv_particle": lv_finite - 1,
        "lv_opener": before["stressed"][lv_finite],
        "lv_start": before["clause_edge"][lv_finite],
        "lv_governor": before["verb"][lv_finite],
        "rv": rv,
        "rv_finite": rv_finite,
        "rv_particle": rv_finite - 1,
        "rv_next": rv + 1,
        "rv_end": after["clause_edge"][rv],
    }
