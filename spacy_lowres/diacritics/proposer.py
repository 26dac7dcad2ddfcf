"""The spellings worth considering for a word, and what speaks for each of them out of context."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from spacy_lowres.diacritics.letter_model import LetterModel, likelihood, likeliest
from spacy_lowres.diacritics.lexicon import LONGEST_WORD, Lexicon
from spacy_lowres.learn.hashing import Keys, by_column, combine, hash_strings
from spacy_lowres.learn.sequences import Floats, Lengths, flatten, starts

# With this much evidence for a word, its letters have nothing to add.
_WELL_KNOWN = 8
_NEGLIGIBLE_SHARE = 0.002
_LETTER_WEIGHT = 0.5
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


def propose(
    words: Sequence[str], lexicon: Lexicon, letter_model: LetterModel, log_odds: Callable[[Sequence[str]], Floats]
) -> Proposals:
    options = [_known_spellings(word, lexicon) for word in words]
    rare = [
        number
        for number, word in enumerate(words)
        if len(word) <= LONGEST_WORD and sum(lexicon.attested(word).values()) < _WELL_KNOWN
    ]
    rare_words = [words[number] for number in rare]
    for number, word, odds in zip(rare, rare_words, letter_model.odds(rare_words), strict=True):
        known, guessed = options[number], likeliest(word, odds)
        options[number] = {
            spelling: (known.get(spelling, (-1,))[0], guessed.get(spelling) or likelihood(spelling, odds))
            for spelling in (*known, *guessed)
        }
    spellings, counts = flatten(list(option) for option in options)
    rows, chances = np.array([values for option in options for values in option.values()]).T
    rows = rows.astype(np.int64)
    firsts = starts(counts)

    evidence = np.where(rows < 0, 0, lexicon.evidence[rows])
    totals = np.add.reduceat(evidence, firsts).repeat(counts)
    priors = (evidence + _LETTER_WEIGHT * chances + 1e-4) / (totals + _LETTER_WEIGHT)
    listed = np.where(rows[:, None] < 0, 0, lexicon.counts[rows])
    listed_totals = np.add.reduceat(listed, firsts).repeat(counts, axis=0)

    is_bare = np.array(
        [
            spelling == words[word]
            for spelling, word in zip(spellings, np.arange(len(words)).repeat(counts), strict=True)
        ],
        np.uint32,
    )
    familiarity = _steps(totals, _COUNT_STEPS)
    nativeness = np.zeros(len(words), np.uint32)
    nativeness[rare] = 1 + _steps(log_odds(rare_words), _ODDS_STEPS) if rare else 0
    standing = combine(is_bare, np.minimum(familiarity, 2), nativeness.repeat(counts))
    by_source = combine(_steps(listed, _COUNT_STEPS), _steps(listed_totals, _COUNT_STEPS), is_bare[:, None])
    features = [
        combine(_steps(priors, _SHARE_STEPS), familiarity, is_bare),
        combine(_steps(chances, _SHARE_STEPS), familiarity, is_bare),
        standing,
        by_source,
        combine(_steps(listed / np.maximum(listed_totals, 1e-6), _SHARE_STEPS), familiarity[:, None]),
    ]
    classes = [
        hash_strings(spellings),
        hash_strings(map(_pattern, spellings)),
        hash_strings(spelling[:1] for spelling in spellings),
        hash_strings(spelling[-2:] for spelling in spellings),
        standing,
    ]
    return Proposals(
        spellings,
        counts,
        np.log(priors).astype(np.float32),
        by_column(np.column_stack(features) | 1, 1000),
        np.column_stack(classes),
    )


def _known_spellings(word: str, lexicon: Lexicon) -> dict[str, tuple[int, float]]:
    """Each with its row in the lexicon, and room for its probability by letters."""
    attested = lexicon.attested(word)
    floor = sum(attested.values()) * _NEGLIGIBLE_SHARE
    is_settled = not lexicon.standard.keys().isdisjoint(attested)
    known = {
        spelling: (row, 0.0)
        for row, (spelling, evidence) in zip(lexicon.rows(word), attested.items(), strict=True)
        if (spelling in lexicon.standard if is_settled else evidence >= floor)
    }
    return known if is_settled or floor >= _WELL_KNOWN * _NEGLIGIBLE_SHARE else {word: (-1, 0.0), **known}


def _pattern(spelling: str) -> str:
    """Where the first letters are marked, which related words share: ōna and āku, wāhine and tāngata."""
    return f"{spelling[:4].encode('ascii', 'replace').translate(_ONLY_MARKS)!r}{min(len(spelling), 5)}"


_ONLY_MARKS = bytes.maketrans(bytes(range(97, 123)), b"." * 26)


def _steps(values: np.ndarray, steps: np.ndarray) -> Keys:
    return steps.searchsorted(values).astype(np.uint32)
