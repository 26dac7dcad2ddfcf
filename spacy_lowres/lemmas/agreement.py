"""Chooses among a word's readings by what it agrees with: करतो is first person after मी, and third after तो."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache

AGREEING = ("Gender", "Number", "Person")
_NOMINALS = ("NOUN", "PROPN", "PRON")
_VERBS = ("VERB", "AUX")
_CLAUSE_EDGES = ("PUNCT", "SCONJ")
_MOST_NOMINATIVES, _MOST_VERBS = 8, 4

#: The agreeing features of a word, or of several together, as pairs of a name and a value.
_Shown = frozenset[tuple[str, str]]


def agreeing(parts_of_speech: Sequence[str], readings: Sequence[str]) -> list[str]:
    """Narrows down the readings of a sentence's words. Spaces part a word's readings, and the likeliest is first.

    A noun agrees with its numeral, and a verb with its auxiliaries and the first nominative in its clause that fits.
    """
    narrowed, has_verb, counted = list(readings), False, ""
    verbs: list[int] = []
    nominatives: deque[int] = deque(maxlen=_MOST_NOMINATIVES)
    for place, pos in enumerate([*parts_of_speech, ""]):
        if verbs and (pos != "AUX" or len(verbs) == _MOST_VERBS):
            _settle_verbs(narrowed, verbs, nominatives)
            verbs, has_verb = [], True
        if pos in _VERBS:
            verbs.append(place)
        elif pos in _CLAUSE_EDGES:
            nominatives.clear()
            has_verb = False
        elif pos in _NOMINALS and "Case=Nom" in narrowed[place]:
            if has_verb and pos == "PRON":
                nominatives.clear()
                has_verb = False
            if counted and " " in narrowed[place]:
                narrowed[place] = _fitting(narrowed[place], _shown(counted)) or narrowed[place]
            nominatives.append(place)
        if pos != "ADJ":
            counted = narrowed[place] if pos == "NUM" else ""
    return narrowed


def _settle_verbs(readings: list[str], verbs: list[int], nominatives: Iterable[int]) -> None:
    group = tuple([readings[place] for place in verbs])
    for place in nominatives:
        if found := _with_subject(group, readings[place]):
            readings[place], chosen = found
            break
    else:
        chosen = next(iter(_together(group).values()))
    readings[verbs[0] : verbs[-1] + 1] = chosen


@lru_cache(maxsize=10_000)
def _with_subject(verbs: tuple[str, ...], nominative: str) -> tuple[str, tuple[str, ...]] | None:
    """A verb that shows no gender leaves a noun as it is, since its subject may be an unspoken "they"."""
    for reading in nominative.split():
        subject = _shown(reading if "Person=" in reading else f"{reading}|Person=3")
        for shown, chosen in _together(verbs).items():
            if shown and _agree(shown, subject):
                return reading if "Gender" in dict(shown) else nominative, chosen
    return None


@lru_cache(maxsize=10_000)
def _together(verbs: tuple[str, ...]) -> dict[_Shown, tuple[str, ...]]:
    """Each way in which the verbs agree among themselves, with a reading for each. One that cannot keeps its first."""
    ways: dict[_Shown, tuple[str, ...]] = {frozenset(): ()}
    for verb in verbs:
        longer: dict[_Shown, tuple[str, ...]] = {}
        for shown, chosen in ways.items():
            for reading in _fitting(verb, shown).split():
                longer.setdefault(shown | _shown(reading), (*chosen, reading))
        ways = longer or {shown: (*chosen, verb.partition(" ")[0]) for shown, chosen in ways.items()}
    return ways


@lru_cache(maxsize=10_000)
def _fitting(readings: str, other: _Shown) -> str:
    return " ".join(reading for reading in readings.split() if _agree(_shown(reading), other))


def _agree(one: _Shown, other: _Shown) -> bool:
    return len(dict(one | other)) == len(one | other)


@lru_cache(maxsize=10_000)
def _shown(reading: str) -> _Shown:
    pairs = (feature.partition("=") for feature in reading.split("|"))
    return frozenset((name, value) for name, _, value in pairs if name in AGREEING)
