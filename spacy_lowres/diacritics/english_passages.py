"""Telling the restorer's language from English, word by word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.reading import Break
from spacy_lowres.features.sequences import Floats
from spacy_lowres.learn.letter_ngrams import LetterNgrams
from spacy_lowres.learn.saved import Saved, saved_as

# Evidence is in tenths of a natural log, as integers, so that a text's result cannot depend on its batch.
UNIT = 10
Evidence = NDArray[np.int32]

_ORDER = 4
_BORROWING = 0.007
_TRAVELLER_EVIDENCE = 15
_SWITCH_COSTS = np.array([50, 50, 20, 15, 0], np.int32)
assert len(_SWITCH_COSTS) == len(Break)
_REACH = 32
_SURE = 70


@dataclass
class LanguageOdds(Saved):
    """How much likelier a word is in the restorer's language than in English: by its counts, backed by its letters."""

    saved = saved_as("totals", "novelties", letters=LetterNgrams.from_state)

    letters: LetterNgrams
    totals: Floats
    novelties: Floats

    @classmethod
    def fit(cls, native: Mapping[str, float], english: Mapping[str, float]) -> "LanguageOdds":
        counts = [np.array(list(language.values())) for language in (native, english)]
        novelties = np.array([max(some[some <= 1].sum(), len(some) / 3) for some in counts], np.float32)
        totals = np.array([some.sum() for some in counts], np.float32) + novelties
        return cls(LetterNgrams.fit([list(native), list(english)], _ORDER), totals, novelties)

    def log_odds(self, words: Sequence[str], counts: Floats) -> Floats:
        """`counts` has each word's native and English count."""
        unseen = np.exp(self.letters.log_probabilities(words).astype(np.float64)) * self.novelties
        native, english = np.log((counts + unseen) / self.totals + 1e-300).T
        return (native - english).astype(np.float32)


def word_evidence(log_odds: Floats, travels: NDArray[np.bool_]) -> Evidence:
    """What each word says of the language around it. Any word may be borrowed; names and known loans travel freely."""
    borrowing = np.log(_BORROWING)
    evidence = np.rint(UNIT * (np.logaddexp(log_odds, borrowing) - np.logaddexp(0, log_odds + borrowing)))
    return np.where(travels, evidence.clip(-_TRAVELLER_EVIDENCE, _TRAVELLER_EVIDENCE), evidence).astype(np.int32)


def native_passages(evidence: Evidence, breaks: NDArray[np.uint32]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Where the text is probably in the restorer's language, and where surely enough to change an English word."""
    costs = _SWITCH_COSTS[breaks]
    messages = _carry(np.concatenate([evidence, evidence[::-1]]), np.concatenate([costs[1:], costs[-2::-1]]))
    margins = evidence.copy()
    margins[1:] += messages[: len(evidence) - 1]
    margins[:-1] += messages[len(evidence) : -1][::-1]
    (bounds,) = breaks.nonzero()
    native_sentence = (np.add.reduceat(evidence, bounds[:-1]) > 0).repeat(bounds[1:] - bounds[:-1])
    return margins > 0, (margins > _SURE) | ((margins > UNIT) & native_sentence)


def _carry(evidence: Evidence, costs: Evidence) -> Evidence:
    """What each word passes to the next in a two-state Viterbi search: x = clip(x + evidence, -cost, cost).

    Such steps compose into one of the same kind, so doubling covers a long reach in a few array operations.
    """
    shift, bounds = evidence, np.array([-costs, costs])
    span = 1
    while span < min(_REACH, len(evidence) // 2):
        low, high = bounds[0, span:], bounds[1, span:]
        bounds[:, span:] = np.minimum(np.maximum(bounds[:, :-span] + shift[span:], low), high)
        shift[span:] = shift[span:] + shift[:-span]
        span *= 2
    return np.minimum(np.maximum(shift, bounds[0]), bounds[1])
