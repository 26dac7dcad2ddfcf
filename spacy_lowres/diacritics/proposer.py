"""The spellings worth considering for a word, and what speaks for each of them out of context."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import count
from operator import eq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.letter_model import LetterModel
from spacy_lowres.diacritics.lexicon import Lexicon
from spacy_lowres.features.keys import Keys, first_letters, hash_strings, in_slot
from spacy_lowres.features.sequences import Floats, Lengths, pick, ranges, starts
from spacy_lowres.features.templates import Atoms

# With this much evidence for a word, its letters have nothing to add.
_WELL_KNOWN = 8
_NEGLIGIBLE_SHARE = 0.002
_LETTER_WEIGHT = 0.5
_FLOOR = 1e-3
_COUNT_STEPS = np.array([0.01, 0.7, 1.5, 2.5, 5, 10, 30, 100, 1000])
_SHARE_STEPS = np.array([0.003, 0.02, 0.07, 0.2, 0.4, 0.6, 0.8, 0.93, 0.98, 0.997])
_ODDS_STEPS = np.array([-5, -2, 0, 2, 4, 6, 9, 13])


CLASSES = ("spelling", "pattern", "standing", "initial", "ending")


class Proposals(NamedTuple):
    """Rows for the spellings of some words, and how many each word has."""

    spellings: list[str]
    counts: Lengths
    log_priors: Floats
    #: What the sources and the letters say.
    evidence: Atoms
    #: The spelling itself and the classes it belongs to, each to be joined with the context.
    classes: Atoms


class _Found(NamedTuple):
    """Spellings, each with the number of its word, its row in the lexicon or -1, and its probability by letters."""

    spellings: list[str]
    owners: Lengths
    rows: Lengths
    chances: np.ndarray


def beyond_doubt(words: Sequence[str], lexicon: Lexicon) -> tuple[NDArray[np.bool_], list[str]]:
    """The words for which `propose` would give one spelling and is not worth asking, and those spellings."""
    numbers = lexicon.numbers(words)
    is_settled = (lexicon.totals[numbers] >= _WELL_KNOWN) & (lexicon.sizes[numbers] == 1)
    return is_settled, pick(lexicon.spellings, lexicon.firsts[numbers[is_settled]])


def propose(words: Sequence[str], log_odds: Floats, lexicon: Lexicon, letter_model: LetterModel) -> Proposals:
    """`log_odds` says how much likelier each word is in the language than in English."""
    numbers = lexicon.numbers(words)
    totals = lexicon.totals[numbers]
    is_rare = totals < _WELL_KNOWN
    rows, owners, has_standard = _known_spellings(numbers, lexicon)
    found = _Found(pick(lexicon.spellings, rows), owners, rows, np.zeros(len(rows)))
    if len(unsure := (is_rare & ~has_standard).nonzero()[0]):
        found = _with_guesses(found, words, unsure, letter_model)
    spellings, owners, rows, chances = found
    counts = np.bincount(owners)
    is_bare = np.fromiter(map(eq, spellings, pick(words, owners)), np.uint32, len(spellings))
    nativeness = is_rare * (1 + _steps(log_odds, _ODDS_STEPS))

    listed = lexicon.counts[rows].T * (rows >= 0)
    listed_totals = np.add.reduceat(listed, starts(counts), axis=1).take(owners, axis=1)
    evidence = lexicon.evidence[rows] * (rows >= 0)
    priors = (evidence + _LETTER_WEIGHT * chances + _FLOOR) / (totals[owners] + _LETTER_WEIGHT)
    familiarity = _steps(totals, _COUNT_STEPS)[owners]
    standing = is_bare + 2 * np.minimum(familiarity, 2) + 8 * nativeness[owners]
    # Small numbers side by side make a conjunction.
    shares = _steps(np.vstack([priors, chances, listed / np.maximum(listed_totals, 1e-6)]), _SHARE_STEPS)
    amounts = _steps(listed, _COUNT_STEPS) + 16 * _steps(listed_totals, _COUNT_STEPS)
    facts = [standing, *(shares + 16 * familiarity + 256 * is_bare), *(amounts + 256 * is_bare)]
    said = dict(zip(evidence_atoms(*lexicon.weights), np.array(facts, np.uint32) + 1, strict=True))
    pattern, initial, ending = _classes(spellings)
    # The bare spelling is what the others are measured against, so it needs no classes: that halves the look-ups.
    classes = np.array([hash_strings(spellings), pattern, standing + 1, initial, ending], np.uint32) * (1 - is_bare)
    named = dict(zip(CLASSES, in_slot(classes, np.arange(len(classes))[:, None]), strict=True))
    return Proposals(spellings, counts, np.log(priors).astype(np.float32), said, named)


@cache
def evidence_atoms(*sources: str) -> list[str]:
    """The names in `Proposals.evidence`, for a lexicon with these columns."""
    names = [re.sub("[^A-Za-z0-9_]", lambda sign: f"_{ord(sign[0]):x}_", source) for source in sources]
    return ["situation", "prior", "by_letters", *(f"{fact}_in_{name}" for fact in ("share", "count") for name in names)]


def _known_spellings(numbers: Lengths, lexicon: Lexicon) -> tuple[Lengths, Lengths, NDArray[np.bool_]]:
    """The lexicon's rows for some words, whose each is, and which words have a standard spelling and so no other."""
    sizes = lexicon.sizes[numbers]
    rows, owners = ranges(lexicon.firsts[numbers], sizes), np.arange(len(numbers)).repeat(sizes)
    is_standard = lexicon.is_standard[rows]
    has_standard = np.bincount(owners, is_standard, len(numbers)) > 0
    is_common = lexicon.evidence[rows] >= lexicon.totals[numbers][owners] * _NEGLIGIBLE_SHARE
    is_kept = np.where(has_standard[owners], is_standard, is_common)
    return rows[is_kept], owners[is_kept], has_standard


def _with_guesses(known: _Found, words: Sequence[str], unsure: Lengths, letter_model: LetterModel) -> _Found:
    """The words at the places `unsure` may also be bare, or as their letters suggest."""
    bare = pick(words, unsure)
    guesses = letter_model.guesses(bare)
    spellings = bare + known.spellings + guesses.spellings
    owners = np.concatenate([unsure, known.owners, unsure[guesses.owners]])
    first_places: dict[tuple[int, str], int] = {}
    places = np.fromiter(map(first_places.setdefault, zip(owners.tolist(), spellings, strict=True), count()), np.int64)
    rows, chances = np.full(len(places), -1), np.zeros(len(places))
    rows[places[len(bare) : len(bare) + len(known.rows)]] = known.rows
    chances[places[-len(guesses.chances) :]] = guesses.chances
    (kept,) = (places == np.arange(len(places))).nonzero()
    kept = kept[owners[kept].argsort(kind="stable")]
    return _Found(pick(spellings, kept), owners[kept], rows[kept], chances[kept])


def _classes(spellings: list[str]) -> tuple[Keys, ...]:
    """Where the first letters are marked, which related words share (ōna and āku); the initial; and the ending."""
    first = first_letters(spellings, 5)
    pattern = (np.sign(first) + (first > 127) * (np.arange(5) < 4)).dot(3 ** np.arange(5)).astype(np.uint32)
    return pattern, first[:, 0], hash_strings([spelling[-2:] for spelling in spellings])


def _steps(values: np.ndarray, steps: np.ndarray) -> Keys:
    return steps.searchsorted(values).astype(np.uint32)
