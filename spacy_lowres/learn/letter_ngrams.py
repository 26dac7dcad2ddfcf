"""How likely a string of letters is in each of some languages, by interpolated n-gram models."""

from collections.abc import Sequence

import numpy as np

from spacy_lowres.features.keys import KeyIndex, Keys, code_points, running_keys
from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.learn.saved import Saved, saved_as

_UNSEEN_LETTER = np.float32(1e-5)
_LEAST_LEFT = 1e-3
_EDGE = " "


class LetterNgrams(Saved):
    """Witten-Bell smoothing.

    `weights[row, 0, language]` is an n-gram's share of its history, and `weights[row, 1, language]` what it leaves to
    shorter histories when it is one itself. So one look-up serves a letter and the next.
    """

    saved = saved_as("order", "keys", "weights")

    def __init__(self, order: int, keys: Keys, weights: np.ndarray) -> None:
        self.order, self.keys, self.weights = order, keys, weights
        self._index, self._weights = KeyIndex(keys), weights.astype(np.float32)

    @classmethod
    def fit(cls, vocabularies: Sequence[Sequence[str]], order: int) -> "LetterNgrams":
        found = [_ngrams(words, order) for words in vocabularies]
        index = KeyIndex(np.concatenate([keys for keys, _ in found], axis=None))
        weights = np.zeros((len(index), 2, len(found)), np.float16)
        for language, (keys, openings) in enumerate(found):
            rows, places = index.rows(keys), np.delete(np.arange(keys.shape[1]), openings)
            # Row 0 stands for the empty history while counting.
            histories = np.pad(rows[:-1, places - 1], ((1, 0), (0, 0))).ravel()
            distinct, firsts, counts = np.unique(rows[:, places], return_index=True, return_counts=True)
            variety = np.bincount(histories[firsts], minlength=len(index))
            masses = np.maximum(np.bincount(histories, minlength=len(index)) + variety, 1)
            weights[distinct, 0, language] = counts / masses[histories[firsts]]
            weights[:, 1, language] = np.where(variety, np.maximum(variety / masses, _LEAST_LEFT), 1)
        weights[0] = [[0], [1]]
        return cls(order, index.keys, weights)

    def log_probabilities(self, words: Sequence[str]) -> Floats:
        """A row for each word, with a column for each language."""
        keys, openings = _ngrams(words, self.order)
        shares, left = self._weights.take(self._index.rows(keys), axis=0).transpose(2, 0, 3, 1).copy()
        probabilities = shares[0] + _UNSEEN_LETTER
        for length in range(1, self.order):
            probabilities[:, 1:] *= left[length - 1, :, :-1]
            probabilities += shares[length]
        probabilities[:, openings] = 1
        return np.add.reduceat(np.log(probabilities), openings, axis=1).T


def _ngrams(words: Sequence[str], order: int) -> tuple[Keys, Lengths]:
    """`keys[length - 1, place]` for the n-grams that end on a letter or edge, and each word's first place."""
    margin = _EDGE * order
    text = code_points(margin + margin.join(words) + margin)
    is_letter = text != ord(_EDGE)
    places = 1 + (is_letter[:-2] | is_letter[1:-1] | is_letter[2:]).nonzero()[0]
    near = text.take(places - np.arange(order)[:, None])
    return running_keys(near)[1:], (np.maximum(near[0], near[1]) == ord(_EDGE)).nonzero()[0]
