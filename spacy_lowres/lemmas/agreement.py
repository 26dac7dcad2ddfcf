"""Chooses among a verb's readings by what it agrees with: करतो is first person after मी, and third after तो."""

from collections.abc import Sequence
from functools import lru_cache

_AGREEING = ("Gender", "Number", "Person")
_NOMINALS = ("NOUN", "PROPN", "PRON")
_CLAUSE_EDGES = ("PUNCT", "SCONJ")
#: How many words before a verb its subject is looked for.
REACH = 25


def agreeing(readings: str, earlier: Sequence[tuple[str, str]]) -> str:
    """By the clause's first nominative that fits a reading. Earlier words are parts of speech with features."""
    chosen = ""
    for pos, features in reversed(earlier):
        if pos in _CLAUSE_EDGES:
            break
        if pos in _NOMINALS and "Case=Nom" in features:
            chosen = _fitting(readings, features) or chosen
    return chosen or readings.partition(" ")[0]


@lru_cache(maxsize=10_000)
def _fitting(readings: str, nominative: str) -> str:
    wanted = {"Person": "3"} | _agreeing_features(nominative)
    for reading in readings.split():
        if all(wanted.get(name, value) == value for name, value in _agreeing_features(reading).items()):
            return reading
    return ""


def _agreeing_features(features: str) -> dict[str, str]:
    pairs = (feature.partition("=") for feature in features.split("|"))
    return {name: value for name, _, value in pairs if name in _AGREEING}
