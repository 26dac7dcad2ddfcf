"""The spellings worth considering for a word, and what speaks for each of them out of context."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from spacy_lowres.diacritics.letter_model import LetterModel
from spacy_lowres.diacritics.lexicon import LONGEST_WORD, Lexicon
from spacy_lowres.learn.hashing import Keys, by_column, hash_strings
from spacy_lowres.learn.sequences import Floats, Lengths, ranges, starts

# With this much evidence for a word, its letters have nothing to add.
_WELL_KNOWN = 8
_NEGLIGIBLE_SHARE = 0.002
_LETTER_WEIGHT = 0.5
_FLOOR = 1e-3
_COUNT_STEPS = np.array([0.01, 0.7, 1.5, 2.5, 5, 10, 30, 100, 1000])
_SHARE_STEPS = np.array([0.003, 0.02, 0.07, 0.2, 0.4, 0.6, 0.8, 0.93, 0.98, 0.997])
_ODDS_STEPS = np.array([-5, -2, 0, 2, 4, 6, 9, 13])


class Proposals(NamedTuple):
    """Rows for the spellings of some words, and how many each word has."""

    spellings: list[str]
    counts: Lengths
    log_priors: Floats
    #: What the sources and the letters say.
    features: Keys
    #: The spelling itself and the classes it belongs to, each to be joined with the context.
    classes: Keys


def beyond_doubt(words: Sequence[str], lexicon: Lexicon) -> list[tuple[str, str]]:
    """The words for which `propose` would give one spelling and is not worth asking, each with that spelling."""
    numbers = lexicon.numbers(words)
    (settled,) = ((lexicon.totals[numbers] >= _WELL_KNOWN) & (lexicon.sizes[numbers] == 1)).nonzero()
    rows = lexicon.firsts[numbers[settled]]
    return [(words[word], lexicon.spellings[row]) for word, row in zip(settled.tolist(), rows.tolist(), strict=True)]


def propose(
    words: Sequence[str],
    lexicon: Lexicon,
    letter_model: LetterModel,
    log_odds: Callable[[Sequence[str], Floats], Floats],
) -> Proposals:
    numbers = lexicon.numbers(words)
    totals = lexicon.totals[numbers]
    rare = [word for word in np.flatnonzero(totals < _WELL_KNOWN).tolist() if len(words[word]) <= LONGEST_WORD]
    rare_words = [words[word] for word in rare]
    guesses = dict(zip(rare, letter_model.guesses(rare_words), strict=True)) if rare else {}
    nativeness = np.zeros(len(words), np.uint32)
    if rare:
        nativeness[rare] = 1 + _steps(log_odds(rare_words, totals[rare]), _ODDS_STEPS)

    known = _known_spellings(numbers, lexicon)
    # For each proposal: its word, its row in the lexicon, its probability by letters, and whether it is bare.
    spellings: list[str] = []
    facts: list[float] = []
    for number, (word, rows) in enumerate(zip(words, known, strict=True)):
        guess = guesses.get(number, {})
        is_open = (guess or not rows) and lexicon.standard.keys().isdisjoint(rows)
        for spelling in {word: 0, **rows, **guess} if is_open else rows:
            spellings.append(spelling)
            facts += number, rows.get(spelling, -1), guess.get(spelling, 0), spelling == word
    table = np.array(facts, np.float32).reshape(-1, 4).T
    (owners, rows_found), chances, is_bare = table[:2].astype(np.int64), table[2], table[3].astype(np.uint32)
    counts = np.bincount(owners)

    listed = lexicon.counts[rows_found].T * (rows_found >= 0)
    listed_totals = np.add.reduceat(listed, starts(counts), axis=1).take(owners, axis=1)
    evidence = lexicon.evidence[rows_found] * (rows_found >= 0)
    priors = (evidence + _LETTER_WEIGHT * chances + _FLOOR) / (totals[owners] + _LETTER_WEIGHT)
    familiarity = _steps(totals, _COUNT_STEPS)[owners]
    standing = is_bare + 2 * np.minimum(familiarity, 2) + 8 * nativeness[owners]
    shares = np.vstack([priors, chances, listed / np.maximum(listed_totals, 1e-6)])
    # Small numbers side by side make a conjunction.
    features = np.vstack(
        [
            standing,
            _steps(shares, _SHARE_STEPS) + 16 * familiarity + 256 * is_bare,
            _steps(listed, _COUNT_STEPS) + 16 * _steps(listed_totals, _COUNT_STEPS) + 256 * is_bare,
        ]
    )
    pattern, initial, ending = _classes(spellings)
    classes = by_column(np.column_stack([hash_strings(spellings), pattern, standing + 1, initial, ending]))
    # The bare spelling is what the others are measured against, so it needs no classes: that halves the look-ups.
    classes[is_bare == 1] = 0
    return Proposals(spellings, counts, np.log(priors).astype(np.float32), by_column(features.T + 1), classes)


def _known_spellings(numbers: Lengths, lexicon: Lexicon) -> list[dict[str, int]]:
    """Each word's spellings with their rows: the standard one if there is one, or else all that are not negligible."""
    sizes = lexicon.sizes[numbers]
    rows, owners = ranges(lexicon.firsts[numbers], sizes), np.arange(len(numbers)).repeat(sizes)
    spellings = list(map(lexicon.spellings.__getitem__, rows.tolist()))
    is_standard = np.fromiter(map(lexicon.standard.__contains__, spellings), np.bool_, len(rows))
    is_common = lexicon.evidence[rows] >= lexicon.totals[numbers][owners] * _NEGLIGIBLE_SHARE
    is_kept = np.where(np.bincount(owners, is_standard)[owners], is_standard, is_common)
    known: list[dict[str, int]] = [{} for _ in numbers]
    for word, spelling, row in compress(zip(owners.tolist(), spellings, rows.tolist(), strict=True), is_kept.tolist()):
        known[word][spelling] = row
    return known


def _classes(spellings: list[str]) -> tuple[Keys, ...]:
    """Where the first letters are marked, which related words share (ōna and āku); the initial; and the ending."""
    first = np.array(spellings, "<U5").view(np.uint32).reshape(-1, 5)
    pattern = (np.sign(first) + (first > 127) * (np.arange(5) < 4)).dot(3 ** np.arange(5)).astype(np.uint32)
    return pattern, first[:, 0], hash_strings([spelling[-2:] for spelling in spellings])


def _steps(values: np.ndarray, steps: np.ndarray) -> Keys:
    return steps.searchsorted(values).astype(np.uint32)
