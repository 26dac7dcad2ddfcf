"""What the clause says about a phrase's case, going by a first analysis of every word."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.learn.hashing import Keys, by_column, combine, hash_strings
from spacy_lowres.learn.sequences import Floats, Lengths, ranges
from spacy_lowres.tagging.case.analyser import Analysis
from spacy_lowres.tagging.case.words import READINGS, STEM, SUFFIX, WORD, WRITTEN

#: A phrase whose words all have a case this likely is left as it is.
SURE = 0.995
_ODDS = np.array([0.02, 0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, SURE], np.float32)
_DISTANCES = np.array([1, 2, 3, 5, 8, 14])
_EDGE = Analysis("EDGE")

# Each feature joins up to four of the facts that `_phrase_facts` and `_word_facts` name.
_FEATURES = """
    word; ending guess; readings guess; analysis; guess odds; guess runner_up odds; guess phrase_odds; place pos guess
    opening; head; head_stem; kind; opening head_ending; opening guess phrase_odds; head before_pos
    before; before kind; before_pos kind; before before2; before_tag before2_tag guess; before opening
    after; after_pos kind; after_tag after2_tag; before_pos after_pos kind; opening after; before after
    left; left_tag kind; left_tag right_tag; left_tag guess; right; right_tag kind; right_tag guess
    lv_stem; lv_stem lv_gap; lv_word lv_gap; lv_stem lv_agrees lv_reach; lv_stem definite lv_reach
    lv_ending lv_agrees lv_reach; lv_kind lv_agrees lv_reach definite; lv_agrees lv_distance lv_gap
    lv_kind lv_agrees lv_subject lv_reach; lv_agrees lv_between lv_reach lv_kind; lv_subject lv_between lv_reach
    lv_opener lv_agrees lv_reach; lv_opener lv_subject lv_kind lv_reach; lv_reach lv_agrees lv_kind ahead
    lv_stem lv_subject lv_reach; lv_opener_tag lv_agrees lv_subject lv_reach
    rv_stem rv_gap; rv_stem rv_agrees rv_reach; rv_kind rv_agrees rv_reach before_pos; rv_agrees rv_distance rv_gap
    rv_agrees rv_between rv_reach rv_kind; rv_agrees rv_beyond rv_reach rv_kind; opening rv_agrees rv_beyond rv_kind
    opening rv_next rv_reach; rv_opener rv_agrees rv_gap; opening rv_between rv_agrees rv_gap
    lv_reach rv_reach lv_agrees rv_agrees; lv_gap rv_gap before_pos rv_agrees; lv_kind rv_kind before_pos after_pos
    link previous_case previous_alike; link previous_case rv_reach rv_agrees; link previous_case previous_governor
    link peer_case peer_alike definite; link peer_case peer_governor rv_reach; link peer_case guess phrase_odds
    after next_case next_alike; opening previous_number rv_number rv_beyond; before_pos peer_case lv_kind lv_gap
"""


class Doubts(NamedTuple):
    """The phrases whose case is in doubt."""

    #: Their words' places in the text.
    places: Lengths
    lengths: Lengths
    features: Keys


class _Traits(NamedTuple):
    """What matters of an analysis. Each is a key or a flag, and in use an array with one for each word."""

    analysis: Keys
    pos: Keys
    case: Keys
    number: Keys
    tag: Keys
    concord: Keys
    verb_kind: Keys
    not_third_person: Keys
    is_edge: Keys
    is_noun: Keys
    is_pronoun: Keys
    is_determiner: Keys
    is_adposition: Keys
    is_verb: Keys
    is_finite: Keys
    is_nominative: Keys
    is_accusative: Keys
    is_genitive: Keys
    is_filler: Keys
    is_verb_particle: Keys
    is_subordinator: Keys
    is_coordinator: Keys
    is_punctuation: Keys


def _traits(analysis: Analysis) -> list[int]:
    pos, case, gender, number, person, voice, verb_form, mood = analysis
    is_verb = pos in ("VERB", "AUX") and not case and bool(pos == "VERB" or person or verb_form)
    names = ["|".join(analysis), pos, case, number, pos + case, f"{gender}|{number}", pos + voice + verb_form + mood]
    return [
        *hash_strings(names).tolist(),
        person in ("1", "2"),
        analysis == _EDGE,
        pos in ("NOUN", "PROPN"),
        pos == "PRON",
        pos in ("DET", "ADP"),
        pos == "ADP",
        is_verb,
        is_verb and bool(person or verb_form == "Fin"),
        *(case == name for name in ("Nom", "Acc", "Gen")),
        pos == "ADV" or case == "Gen" or (not case and pos in ("NOUN", "PROPN", "NUM", "X", "SYM")),
        pos in ("AUX", "PART", "ADV") or (pos == "PRON" and bool(person) and case != "Nom" and not is_verb),
        *(pos == name for name in ("SCONJ", "CCONJ", "PUNCT")),
    ]


class ClauseReader:
    def __init__(self, analyses: Sequence[Analysis]) -> None:
        self._traits = np.array([_traits(analysis) for analysis in (*analyses, _EDGE)], np.uint32).T.copy()

    def doubts(self, keys: Keys, lengths: Lengths, guesses: Lengths, case_odds: Floats) -> Doubts:
        """`guesses` holds each word's likeliest analysis, and `case_odds` the probability of each case."""
        text = _Text(self._traits, keys, lengths, guesses, case_odds.max(axis=1))
        phrases = np.flatnonzero(np.minimum.reduceat(text.odds, text.firsts) < SURE)
        first, last = text.firsts[phrases], text.lasts[phrases]
        sizes = last - first + 1
        inside = ranges(first, sizes)
        places = text.origins[inside]
        of_phrases = _phrase_facts(text, first, last)
        of_words = _word_facts(text, inside, first.repeat(sizes), case_odds[places])
        facts = np.concatenate([_stack(of_phrases).repeat(sizes, axis=1), _stack(of_words)])
        return Doubts(places, sizes, by_column(combine(*facts[_feature_rows((*of_phrases, *of_words))]).T))


def _stack(facts: dict[str, NDArray]) -> Keys:
    return np.array(list(facts.values())).astype(np.uint32)


@cache
def _feature_rows(names: tuple[str, ...]) -> Lengths:
    features = [feature.split() for feature in _FEATURES.strip().replace("\n", ";").split(";")]
    return np.array([[names.index(name) for name in (feature * 4)[:4]] for feature in features]).T


class _Marks:
    """The words of some kind, found from any place. The edges of sentences count as every kind."""

    def __init__(self, flags: NDArray, edges: NDArray) -> None:
        self._places = (flags | edges).nonzero()[0]

    def before(self, places: Lengths) -> Lengths:
        return self._places.take(self._places.searchsorted(places) - 1, mode="clip")

    def after(self, places: Lengths) -> Lengths:
        return self._places.take(self._places.searchsorted(places, "right"), mode="clip")


class _Text:
    """Sentences cut into phrases, with empty words at their edges so that no search strays into the next one."""

    _MARGIN = 4

    def __init__(self, traits: Keys, keys: Keys, lengths: Lengths, guesses: Lengths, odds: Floats) -> None:
        places = np.arange(len(keys)) + (np.arange(1, len(lengths) + 1) * self._MARGIN).repeat(lengths)
        self.origins = np.full(len(keys) + (len(lengths) + 1) * self._MARGIN, len(keys))
        self.origins[places] = np.arange(len(keys))
        self.words = words = _Traits(*traits.take(np.append(guesses, -1).take(self.origins), axis=1))
        self.odds = np.append(odds, np.float32(1)).take(self.origins)
        spellings = keys.T[[WORD, WRITTEN, STEM, SUFFIX + 1, READINGS]].take(self.origins, axis=1, mode="clip")
        self.word, self.written, self.stem, self.ending, self.readings = spellings * (1 - words.is_edge)

        # A phrase is a run of words that agree. A determiner after a noun opens another, and a pronoun stands alone.
        opens = np.ones(len(self.origins) + 1, np.bool_)
        agreement = words.case + words.concord
        apart = (words.is_noun[:-1] & words.is_determiner[1:]) | words.is_pronoun[:-1]
        opens[1:-1] = (agreement[1:] != agreement[:-1]) | (words.case[1:] == 0) | (apart != 0)
        bounds = opens.nonzero()[0]
        self.firsts, self.lasts = bounds[:-1], bounds[1:] - 1
        self.phrase_start = self.firsts.repeat(bounds[1:] - self.firsts)

        self.solid = self.marks(1 - words.is_filler)
        self.governor = self.solid.before(self.phrase_start)
        governed = words.is_adposition[self.governor] | words.is_adposition[self.phrase_start]
        sure = 1 + 15 * (self.odds > 0.95)
        self._subjects = (words.is_nominative * sure).cumsum()
        self._objects = (words.is_accusative * (1 - governed) * sure).cumsum()
        self._breaks = [
            flags.cumsum() for flags in (words.is_subordinator, words.is_coordinator, words.is_punctuation)
        ]

    def marks(self, flags: NDArray) -> _Marks:
        return _Marks(flags, self.words.is_edge)

    def arguments(self, start: Lengths, end: Lengths) -> Lengths:
        """Whether the words after `start` up to `end` have no, a likely or a sure subject, and the same of objects."""
        subjects, objects = (counts[end] - counts[start] for counts in (self._subjects, self._objects))
        return np.sign(subjects) + (subjects > 15) + 3 * (np.sign(objects) + (objects > 15))

    def gap(self, start: Lengths, end: Lengths) -> Lengths:
        """Which of subordinators, coordinators and punctuation lie after `start` up to `end`."""
        subordinators, coordinators, marks = (counts[end] - counts[start] for counts in self._breaks)
        return np.sign(subordinators) + 2 * np.sign(coordinators) + 4 * np.minimum(marks, 2)


def _word_facts(text: _Text, places: Lengths, firsts: Lengths, case_odds: Floats) -> dict[str, NDArray]:
    return {
        "word": text.word[places],
        "ending": text.ending[places],
        "readings": text.readings[places],
        "analysis": text.words.analysis[places],
        "pos": text.words.pos[places],
        "guess": text.words.case[places],
        "odds": _ODDS.searchsorted(text.odds[places]),
        "runner_up": case_odds.argsort(axis=1)[:, -2],
        "place": places == firsts,
    }


def _phrase_facts(text: _Text, first: Lengths, last: Lengths) -> dict[str, NDArray]:
    words = text.words
    left, right = text.governor[first], text.solid.after(last)
    return {
        "opening": text.word[first],
        "head": text.word[last],
        "head_stem": text.stem[last],
        "head_ending": text.ending[last],
        "definite": words.pos[first],
        "kind": combine(words.pos[first], words.pos[last], words.concord[last]),
        "phrase_odds": _ODDS.searchsorted(np.maximum(text.odds[first], text.odds[last])),
        "before": text.word[first - 1],
        "before2": text.word[first - 2],
        "before_pos": words.pos[first - 1],
        "before_tag": words.tag[first - 1],
        "before2_tag": words.tag[first - 2],
        "after": text.word[last + 1],
        "after_pos": words.pos[last + 1],
        "after_tag": words.tag[last + 1],
        "after2_tag": words.tag[last + 2],
        "left": text.word[left],
        "left_tag": words.tag[left],
        "right": text.word[right],
        "right_tag": words.tag[right],
        **_verb_facts(text, first, last),
        **_neighbour_facts(text, first, last),
    }


def _verb_facts(text: _Text, first: Lengths, last: Lengths) -> dict[str, NDArray]:
    """Of the nearest verb on the left (lv) and on the right (rv)."""
    words = text.words
    verbs, finite_verbs = text.marks(words.is_verb), text.marks(words.is_finite)
    stops = text.marks(words.is_verb | words.is_subordinator)
    full_words = text.marks(1 - words.is_verb_particle)
    left, left_finite, right_finite = verbs.before(first), finite_verbs.before(first), finite_verbs.after(last)
    right = right_finite + words.is_verb[right_finite + 1]
    left_gap, right_gap = text.gap(left, first - 1), text.gap(last, right_finite)
    left_opener, right_opener = full_words.before(left_finite), full_words.before(right_finite)

    # A relative word that shows no number has that of the phrase before it.
    number = words.number[np.where(words.number[last], last, text.marks(words.number != 0).before(first))]

    def agrees(verb: Lengths) -> NDArray:
        return (words.number[verb] == number) + 2 * words.not_third_person[verb] + 4 * words.is_edge[verb]

    return {
        "lv_word": text.word[left],
        "lv_stem": text.stem[left] + words.verb_kind[left],
        "lv_ending": text.ending[left],
        "lv_kind": words.verb_kind[left],
        "lv_agrees": agrees(left_finite),
        "lv_distance": _DISTANCES.searchsorted(first - left),
        "lv_gap": left_gap + 16 * words.is_adposition[text.governor[first]],
        "lv_reach": np.where(words.is_adposition[text.governor[first]], 3, np.where(left_gap, 2, text.governor[first] != left)),
        "lv_between": text.arguments(left, first - 1),
        "lv_subject": text.arguments(stops.before(left_finite), left_finite),
        "lv_opener": text.word[left_finite - 1],
        "lv_opener_tag": words.tag[left_opener],
        "ahead": text.arguments(last, stops.after(last)),
        "rv_stem": text.stem[right] + words.verb_kind[right],
        "rv_kind": words.verb_kind[right],
        "rv_number": words.number[right_finite] + words.not_third_person[right_finite],
        "rv_agrees": agrees(right_finite),
        "rv_distance": _DISTANCES.searchsorted(right_finite - last),
        "rv_gap": right_gap,
        "rv_reach": np.where(right_gap, 2, right_opener >= text.solid.after(last)),
        "rv_between": text.arguments(last, right_finite),
        "rv_beyond": text.arguments(right, stops.after(right)),
        "rv_next": words.tag[right + 1],
        "rv_opener": text.word[right_finite - 1],
    }


def _neighbour_facts(text: _Text, first: Lengths, last: Lengths) -> dict[str, NDArray]:
    """Of the phrases that this one may be joined to: the previous one, the previous non-genitive (peer), the next."""
    words = text.words
    has_case = words.case != 0
    cased = text.marks(has_case)
    previous, following = cased.before(first), cased.after(last)
    peer = text.marks(has_case & (words.is_genitive == 0)).before(first)
    link = text.marks(1 - (words.is_filler & ~has_case)).before(first)

    def alike(other: Lengths) -> NDArray:
        same_opening = words.pos[text.phrase_start[other]] == words.pos[first]
        return same_opening + 2 * (words.concord[other] == words.concord[last]) + 4 * words.is_noun[other]

    return {
        "link": np.where(words.is_coordinator[link] | words.is_punctuation[link], text.word[link], words.pos[link]),
        "previous_case": words.case[previous],
        "previous_number": words.number[peer],
        "previous_alike": alike(previous),
        "previous_governor": words.pos[text.governor[previous]],
        "peer_case": words.case[peer] + (text.odds[peer] > 0.95),
        "peer_alike": alike(peer),
        "peer_governor": words.pos[text.governor[peer]],
        "next_case": words.case[following] + (text.odds[following] > 0.95),
        "next_alike": alike(following),
    }
