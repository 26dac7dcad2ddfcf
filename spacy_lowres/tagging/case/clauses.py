"""What the clause says about a phrase's case, going by a first analysis of every word."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.learn.joiner import Joiner, SpacedKeys
from spacy_lowres.tagging.case import traits, words
from spacy_lowres.tagging.case.clause_features import FEATURES
from spacy_lowres.tagging.case.relations import RELATIONS, SURE_COUNT, Relations

#: A phrase whose words all have a case this likely is left as it is.
SURE = 0.995
_ODDS = np.array([0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, SURE], np.float32)
_FAIRLY_SURE = _ODDS.searchsorted(0.96)
_SPELLINGS = {
    "word": words.WORD,
    "stem": words.STEM,
    "ending": words.SUFFIX + 1,
    "readings": words.READINGS,
    "class": words.CLASS,
    "shape": words.SHAPE,
}
_ROW = {name: row for row, name in enumerate((*traits.NAMES, *_SPELLINGS, "odds", "sure", "runner_up", "governed"))}
_SPELLING_ROWS = list(_SPELLINGS.values())
_LANDMARKS = slice(len(traits.VALUES), len(traits.VALUES) + len(traits.LANDMARKS))
_ARGUMENTS = slice(_ROW["subjects"], _ROW["objects"] + 1)


class FirstPass(NamedTuple):
    """For each word: its likeliest analysis, how likely that case is, and the next likeliest case."""

    guesses: NDArray[np.integer]
    odds: Floats
    runners_up: NDArray[np.integer]


class Doubts(NamedTuple):
    """The phrases whose case is in doubt: the number of each one's first word, its length, and its features."""

    firsts: Lengths
    lengths: Lengths
    features: Keys


def doubtful_phrases(trait_table: Keys, text: SpacedKeys, first_pass: FirstPass) -> Doubts:
    table = _word_table(trait_table, text, first_pass)
    before, after = _nearest_landmarks(table[_LANDMARKS])

    # A phrase is a run of words that agree.
    agreement = table[_ROW["agreement"]]
    opens = np.ones(text.size + 1, np.bool_)
    opens[1:-1] = (agreement[1:] != agreement[:-1]) | (table[_ROW["ends"], :-1] & table[_ROW["begins"], 1:])
    opens[:-1] |= agreement == 0
    bounds = opens.nonzero()[0]
    firsts, sizes = bounds[:-1], bounds[1:] - bounds[:-1]
    opening = firsts.repeat(sizes)
    is_adposition = table[_ROW["is_adposition"]]
    table[_ROW["governed"]] = governed = is_adposition[opening] | is_adposition[before["solid"][opening]]
    table[_ROW["objects"]] &= ~governed
    table[_ARGUMENTS] *= 1 + (SURE_COUNT - 1) * table[_ROW["sure"]]

    doubtful = np.minimum.reduceat(table[_ROW["odds"]], firsts) < len(_ODDS)
    firsts, sizes = firsts[doubtful], sizes[doubtful]
    if not len(firsts):
        return Doubts(firsts, sizes, np.zeros((0, _PLAN.n_features), np.uint32))
    places = _places(firsts, firsts + sizes - 1, opening, before, after, table[_ROW["is_verb"]])
    return Doubts(text.places.searchsorted(firsts), sizes, _PLAN.features(table, places))


def _word_table(trait_table: Keys, text: SpacedKeys, first_pass: FirstPass) -> Keys:
    """A row for each name in `_ROW`, and a column for each word and margin."""
    guesses = np.full(text.size, -1)
    guesses[text.places] = first_pass.guesses
    table = np.zeros((len(_ROW), text.size), np.uint32)
    table[: len(trait_table)] = trait_table.take(guesses, axis=1)
    table[len(trait_table) : _ROW["odds"]] = text.keys.take(_SPELLING_ROWS, axis=0)
    odds = table[_ROW["odds"]]
    odds[:] = len(_ODDS)
    odds[text.places] = _ODDS.searchsorted(first_pass.odds)
    table[_ROW["sure"]] = odds >= _FAIRLY_SURE
    table[_ROW["runner_up"]][text.places] = first_pass.runners_up
    return table


def _nearest_landmarks(flags: Keys) -> tuple[dict[str, Lengths], dict[str, Lengths]]:
    """For each kind of landmark and each place, where the nearest one before it is, and the nearest after it."""
    size = flags.shape[1]
    flags, places = flags.astype(np.int64), np.arange(size - 1)
    before, after = np.zeros(flags.shape, np.int64), np.zeros(flags.shape, np.int64)
    np.maximum.accumulate(flags[:, :-1] * places, axis=1, out=before[:, 1:])
    np.maximum.accumulate(flags[:, :0:-1] * places, axis=1, out=after[:, 1:])
    after = size - 1 - after[:, ::-1]
    return dict(zip(traits.LANDMARKS, before, strict=True)), dict(zip(traits.LANDMARKS, after, strict=True))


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


class _Plan:
    """Works out all features at once. A part of one is a `value(place)` or a `relation(place,later_place)`."""

    def __init__(self, templates: str) -> None:
        features = [re.findall(r"(\w+)\((\w+),?(\w*)\)", line) for line in templates.replace(";", "\n").splitlines()]
        features = [parts for parts in features if parts]
        self.n_features = len(features)
        parts = list(dict.fromkeys(part for feature in features for part in feature))
        values = [part for part in parts if not part[2]]
        pairs = list(dict.fromkeys(part[1:] for part in parts if part[2]))
        self._places = list(dict.fromkeys(place for part in parts for place in part[1:] if place))
        self._value_rows = np.array([[_ROW[name]] for name, _, _ in values])
        self._value_places = np.array([self._places.index(place) for _, place, _ in values])
        self._pairs = np.array([[self._places.index(place) for place in pair] for pair in pairs]).T
        facts = [*values, *((relation, *pair) for relation in RELATIONS for pair in pairs)]
        self._relations = Relations(_ROW)
        self._joiner = Joiner([list(map(facts.index, feature)) for feature in features])

    def features(self, table: Keys, named: dict[str, Lengths]) -> Keys:
        places = np.array([named[place] for place in self._places])
        values = table.take(self._value_rows * table.shape[1] + places.take(self._value_places, axis=0))
        related = self._relations(table, *places.take(self._pairs, axis=0).reshape(2, -1))
        # With 1 added, a feature is not absent even where all its facts are 0.
        return self._joiner(np.concatenate([values, related.reshape(-1, values.shape[1])]) + 1)


_PLAN = _Plan(FEATURES)
