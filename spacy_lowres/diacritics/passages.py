"""What each word says of whether its passage is English, and how that spreads to the words around it."""

from collections.abc import Iterator, Mapping, Sequence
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
#: What a change of language costs at each kind of `Break`.
SWITCH_COSTS = np.array([50, 50, 20, 15, 0], np.int32)
assert len(SWITCH_COSTS) == len(Break)
_REACH = 32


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

    def log_odds(self, words: Sequence[str], native_counts: Floats, english_counts: Floats) -> Floats:
        counts = np.column_stack([native_counts, english_counts])
        unseen = np.exp(self.letters.log_probabilities(words).astype(np.float64)) * self.novelties
        native, english = np.log((counts + unseen) / self.totals + 1e-300).T
        return (native - english).astype(np.float32)


def word_evidence(log_odds: Floats, travels: NDArray[np.bool_]) -> Evidence:
    """What each word says of the language around it. Any word may be borrowed; names and known loans travel freely."""
    borrowing = np.log(_BORROWING)
    evidence = np.rint(UNIT * (np.logaddexp(log_odds, borrowing) - np.logaddexp(0, log_odds + borrowing)))
    return np.where(travels, evidence.clip(-_TRAVELLER_EVIDENCE, _TRAVELLER_EVIDENCE), evidence).astype(np.int32)


def support(
    evidence: Evidence, breaks: NDArray[np.uint32], costs: Evidence = SWITCH_COSTS
) -> tuple[Evidence, Evidence]:
    """What the words before each word say of its language, and what those after it say."""
    at_gaps = costs[breaks]
    passed = _carry(np.concatenate([evidence, evidence[::-1]]), np.concatenate([at_gaps[1:], at_gaps[-2::-1]]))
    # Nothing passes across the end of a text, so the first word has 0 from before it and the last from after it.
    return np.concatenate([passed[-1:], passed[: len(evidence) - 1]]), passed[len(evidence) - 1 : -1][::-1]


def _carry(evidence: Evidence, costs: Evidence) -> Evidence:
    """What each word passes to the next in a two-state Viterbi search: x = clip(x + evidence, -cost, cost).

    Such steps compose into one of the same kind, so doubling covers a long reach in a few array operations. For one
    sentence, taking them one by one is quicker.
    """
    if len(evidence) <= 2 * _REACH:
        return np.fromiter(_step_by_step(evidence.tolist(), costs.tolist()), np.int32, len(evidence))
    shift, bounds = evidence, np.array([-costs, costs])
    span = 1
    while span < _REACH:
        low, high = bounds[0, span:], bounds[1, span:]
        bounds[:, span:] = np.minimum(np.maximum(bounds[:, :-span] + shift[span:], low), high)
        shift[span:] = shift[span:] + shift[:-span]
        span *= 2
    return np.minimum(np.maximum(shift, bounds[0]), bounds[1])


def _step_by_step(evidence: list[int], costs: list[int]) -> Iterator[int]:
    passed = 0
    for said, cost in zip(evidence, costs, strict=True):
        passed += said
        yield (passed := cost if passed > cost else -cost if passed < -cost else passed)
