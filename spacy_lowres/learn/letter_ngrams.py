"""How likely a string of letters is in each of some languages, by interpolated n-gram models."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from spacy_lowres.learn.hashing import KeyIndex, Keys, code_points, running_keys
from spacy_lowres.learn.sequences import Floats

_ORDER = 4
_UNSEEN_LETTER = 0.01
_PADDING, _END = "^", "$"


class LetterNgrams:
    """Witten-Bell smoothing. `weights[key, language]` is an n-gram's share, or all that a history gives its n-grams."""

    def __init__(self, keys: Keys, weights: np.ndarray) -> None:
        self._index, self._weights = KeyIndex(keys), weights.astype(np.float32)

    @classmethod
    def fit(cls, vocabularies: Sequence[Sequence[str]]) -> "LetterNgrams":
        keys = [_keys(words)[0].reshape(2, -1) for words in vocabularies]
        index = KeyIndex(np.concatenate(keys, axis=None))
        weights = np.zeros((len(index), len(keys)), np.float16)
        for language, (histories, ngrams) in enumerate(map(index.rows, keys)):
            distinct, firsts, counts = np.unique(ngrams, return_index=True, return_counts=True)
            variety = np.bincount(histories[firsts], minlength=len(index))
            masses = np.maximum(np.bincount(histories, minlength=len(index)) + variety, 1)
            weights[:, language] = np.where(variety, 1 - np.maximum(variety / masses, 1e-3), 0)
            weights[distinct, language] = counts / masses[histories[firsts]]
        return cls(index.keys, weights)

    def log_probabilities(self, words: Sequence[str]) -> Floats:
        """A row for each word, with a column for each language."""
        keys, firsts = _keys(words)
        kept, shares = self._weights.take(self._index.rows(keys), axis=0)
        probabilities = np.float32(_UNSEEN_LETTER)
        for share, left in zip(shares, 1 - kept, strict=True):
            probabilities = share + left * probabilities
        return np.add.reduceat(np.log(probabilities), firsts)

    def to_state(self) -> dict[str, Any]:
        return {"keys": self._index.keys, "weights": self._weights.astype(np.float16)}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "LetterNgrams":
        return cls(**state)


def _keys(words: Sequence[str]) -> tuple[Keys, np.ndarray]:
    """`keys[history or n-gram, order, letter]` at every letter and word end, and where each word starts."""
    padding = _PADDING * (_ORDER - 1)
    text = code_points(padding + (_END + padding).join(words) + _END)
    places = np.flatnonzero(text != ord(_PADDING))
    near = text[places - np.arange(_ORDER)[:, None]]
    ngrams = running_keys(near)[1:]
    return np.stack([ngrams - ngrams[0] + np.uint32(1), ngrams]), np.flatnonzero(near[1] == ord(_PADDING))
