"""Finding the passages that are in neither the restorer's language nor English.

Every language is modelled alike, by the counts of its words and of their runs of three letters. That takes no
training, so a restorer that was saved without any neighbours can be given them as it opens.
"""

from collections.abc import Mapping, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.glottal_stop import MARK, GlottalStop
from spacy_lowres.diacritics.lexicon import Lexicon
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.diacritics.passages import UNIT, Evidence, support
from spacy_lowres.features.keys import code_points
from spacy_lowres.features.sequences import Lengths, Mask, pick, sizes_of, starts

#: How often each bare, lower-case word occurs.
Counts = Mapping[str, float]

# A word's edge, a to z, and any other letter.
_LETTERS = 28
_CODES = np.full(128, _LETTERS - 1)
_CODES[code_points(" abcdefghijklmnopqrstuvwxyz")] = range(_LETTERS - 1)
_ENOUGH_WORDS, _COMMONEST = 12_000, 1000
# The share of any text's words that come from other languages.
_BORROWING = 0.02
# A sample whose pairs of letters overlap the restorer's own this far is of the same language.
_SAME_LANGUAGE = 0.935
# A small vocabulary lacks many pairs by chance. It must ignore more samples, or they would claim its own text.
_CHANCE_GAP, _ENOUGH_LETTERS = 70, 4000
# By `Break`: what a change of language costs there, and what a sentence must show to be another language's.
_SWITCH_COSTS = np.array([70, 70, 30, 25, 0], np.int32)
_DOUBT = 15
# The neighbours share most short words, and their samples are small. So where a sentence has only words that the
# restorer knows well, each counts so much less.
_SHARED = 12
_NAME_SHARE = np.float32(0.25)


class OtherLanguages:
    def __init__(self, own: Lexicon, english: Counts, others: Mapping[str, Counts]) -> None:
        self._own, self._english = own, english
        commonest = own.totals[:-1].argsort(kind="stable")[-_COMMONEST:]
        words, totals = pick(own.words, commonest), own.totals[commonest].tolist()
        # A sample's words are cut at any glottal stops that it writes.
        cut = [_cut_at_stops(max(seen, key=seen.__getitem__)) for seen in map(own.attested, words)]
        own_pairs = np.array([_pairs(dict(zip(some, totals, strict=True))) for some in (words, cut)])
        least_overlap = _SAME_LANGUAGE - _CHANCE_GAP * max(1 / sum(map(len, words), 1) - 1 / _ENOUGH_LETTERS, 0)
        samples = [counts for counts in others.values() if own_pairs.dot(_pairs(counts)).max() < least_overlap]
        vocabularies = [own.words[:: 1 + len(own.words) // _ENOUGH_WORDS], list(english), *map(list, samples)]
        runs = np.array([np.bincount(_runs(words)[0], minlength=_LETTERS**3) for words in vocabularies], np.float32)
        chances = _smoothed(runs.reshape(-1, _LETTERS, _LETTERS, _LETTERS))
        self._log_chances = np.log(chances).reshape(len(runs), -1).T.copy()
        self._rows = {word: row for row, word in enumerate({word for counts in samples for word in counts}, 1)}
        self._counts = np.zeros((len(self._rows) + 1, 2 + len(samples)), np.float32)
        for column, counts in enumerate(samples, 2):
            self._counts[list(map(self._rows.__getitem__, counts)), column] = list(counts.values())
        self._variety = np.array([len(own.words), len(english), *map(len, samples)], np.float32)
        self._sizes = self._variety + self._counts.sum(axis=0) + 1
        self._sizes[:2] += own.totals.sum(), sum(english.values())

    def evidence(self, words: Sequence[str], numbers: Lengths) -> NDArray[np.int8]:
        """For each bare, lower-case word and its number in the lexicon: how far it speaks for each neighbour."""
        counts = self._counts[list(map(self._rows.get, words, repeat(0)))]
        counts[:, 0] = self._own.totals[numbers]
        counts[:, 1] = list(map(self._english.get, words, repeat(0)))
        runs, firsts = _runs(words)
        by_letters = np.exp(np.add.reduceat(self._log_chances.take(runs, axis=0), firsts), dtype=np.float64)
        chances = (counts + self._variety * by_letters) / self._sizes + 1e-300
        scores = np.log(chances + _BORROWING * chances.sum(axis=1, keepdims=True) / len(self._sizes))
        return np.rint(UNIT * (scores[:, 2:] - scores[:, :2].max(axis=1, keepdims=True))).astype(np.int8)


def foreign_passages(
    evidence: NDArray[np.int8], is_prose: Mask, is_name: Mask, is_familiar: Mask, breaks: NDArray[np.uint32]
) -> Mask:
    """Where the text is in a neighbour: the likeliest one for each sentence."""
    (bounds,) = breaks.nonzero()
    # Names travel, though a capital at the start of a sentence does not show one.
    shares = np.where(is_name & (breaks[:-1] == 0), _NAME_SHARE, np.float32(1)) * is_prose
    if not evidence.size:
        return np.zeros(len(shares), np.bool_)
    weighed = evidence * shares[:, None]
    totals, lengths = np.add.reduceat(weighed, bounds[:-1]), bounds[1:] - bounds[:-1]
    best: Evidence = weighed[np.arange(len(shares)), totals.argmax(axis=1).repeat(lengths)].astype(np.int32)
    best -= _SHARED * np.logical_and.reduceat(is_familiar, bounds[:-1]).repeat(lengths)
    best[bounds[:-1]] -= _DOUBT
    return best + sum(support(best, breaks, _SWITCH_COSTS)) > 0


def _cut_at_stops(spelling: str) -> str:
    return strip_marks(GlottalStop("", " ").written(spelling) if MARK in spelling else spelling)


def _runs(words: Sequence[str]) -> tuple[Lengths, Lengths]:
    """A number for each letter or word's end with the two before it, and the place of each word's first."""
    codes = _CODES.take(code_points("  " + " ".join(words) + " "), mode="clip")
    # What comes before a word's start says nothing of the word.
    earlier = codes[:-2] * (codes[1:-1] != 0)
    return (earlier * _LETTERS + codes[1:-1]) * _LETTERS + codes[2:], starts(sizes_of(words) + 1)


def _smoothed(counts: NDArray) -> NDArray:
    """Witten-Bell: each language's chance of the last letter, given those before it."""
    shorter = _smoothed(counts.sum(axis=1))[:, None] if counts.ndim > 2 else np.float32(1e-4)
    variety = np.maximum(np.count_nonzero(counts, axis=-1, keepdims=True), 1).astype(np.float32)
    return (counts + variety * shorter) / (counts.sum(axis=-1, keepdims=True) + variety)


def _pairs(counts: Counts) -> NDArray:
    """The roots of how common each pair of letters is, so that the product of two languages' is their overlap."""
    words = list(counts)
    weights = np.repeat(list(counts.values()), sizes_of(words) + 1)
    return np.sqrt(np.bincount(_runs(words)[0] % _LETTERS**2, weights / weights.sum(), _LETTERS**2))
