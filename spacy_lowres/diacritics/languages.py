"""Telling the restorer's language from English, word by word."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.reading import Break
from spacy_lowres.learn.letter_ngrams import LetterNgrams
from spacy_lowres.learn.sequences import Floats, starts

# Evidence is in tenths of a natural log, as integers, so that a text's result cannot depend on its batch.
UNIT = 10
Evidence = NDArray[np.int32]

_BORROWING = 0.007
_NAME_EVIDENCE = 15
_SWITCH_COSTS = np.array([50, 50, 20, 15, 0], np.int32)
assert len(_SWITCH_COSTS) == len(Break)
_REACH = 32
_SURE = 70


class WordModel:
    """How likely a word is in one language: by its count, backed by its letters."""

    def __init__(self, letters: LetterNgrams, total: float, novelty: float) -> None:
        self._letters, self._total, self._novelty = letters, total, novelty

    @classmethod
    def fit(cls, counts: Mapping[str, float]) -> "WordModel":
        rare = sum(count for count in counts.values() if count <= 1)
        return cls(LetterNgrams.fit(list(counts)), float(sum(counts.values())), float(max(rare, len(counts) / 3)))

    def log_probabilities(self, words: Sequence[str], counts: Sequence[float]) -> Floats:
        with np.errstate(divide="ignore"):
            seen = np.log(np.array(counts, np.float32))
        unseen = np.log(self._novelty) + self._letters.log_probabilities(words)
        return np.logaddexp(seen, unseen) - np.log(self._total + self._novelty)

    def to_state(self) -> dict[str, Any]:
        return {"letters": self._letters.to_state(), "total": self._total, "novelty": self._novelty}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "WordModel":
        return cls(LetterNgrams.from_state(state["letters"]), state["total"], state["novelty"])


def word_evidence(log_odds: Floats, is_name: NDArray[np.bool_]) -> Evidence:
    """What each word says of the language around it. Either language borrows words, and names most of all."""
    borrowing = np.log(_BORROWING)
    evidence = np.rint(UNIT * (np.logaddexp(log_odds, borrowing) - np.logaddexp(0, log_odds + borrowing)))
    return np.where(is_name, evidence.clip(-_NAME_EVIDENCE, _NAME_EVIDENCE), evidence).astype(np.int32)


def native_passages(evidence: Evidence, breaks: NDArray[np.uint32]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Where the text is probably in the restorer's language, and where surely enough to change an English word."""
    costs = _SWITCH_COSTS[breaks]
    messages = _carry(np.concatenate([evidence, evidence[::-1]]), np.concatenate([costs[1:], costs[-2::-1]]))
    margins = evidence.copy()
    margins[1:] += messages[: len(evidence) - 1]
    margins[:-1] += messages[len(evidence) : -1][::-1]
    lengths = np.diff(np.flatnonzero(breaks))
    native_sentence = (np.add.reduceat(evidence, starts(lengths)) > 0).repeat(lengths)
    return margins > 0, (margins > _SURE) | ((margins > UNIT) & native_sentence)


def _carry(evidence: Evidence, costs: Evidence) -> Evidence:
    """What each word passes to the next in a two-state Viterbi search: x = clip(x + evidence, -cost, cost).

    Such steps compose into one of the same kind, so doubling covers a long reach in a few array operations.
    """
    shift, bounds = evidence, np.stack([-costs, costs])
    span = 1
    while span < min(_REACH, len(evidence) // 2):
        low, high = bounds[:, span:]
        bounds[:, span:] = np.minimum(np.maximum(bounds[:, :-span] + shift[span:], low), high)
        shift[span:] = shift[span:] + shift[:-span]
        span *= 2
    return np.minimum(np.maximum(shift, bounds[0]), bounds[1])
