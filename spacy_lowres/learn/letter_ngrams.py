"""How likely a string of letters is, by an interpolated n-gram model."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from spacy_lowres.learn.hashing import KeyIndex, Keys, code_points, combine
from spacy_lowres.learn.sequences import Floats, Lengths, starts

_ORDER = 4
_UNSEEN_LETTER = 0.01


class LetterNgrams:
    """Witten-Bell smoothing. Each key holds its count as an n-gram, and its count and variety as a history."""

    def __init__(self, keys: Keys, counts: Floats) -> None:
        self._index, self._counts = KeyIndex(keys), counts

    @classmethod
    def fit(cls, words: Sequence[str]) -> "LetterNgrams":
        histories, ngrams = (np.concatenate(keys) for keys in zip(*_ngrams(words), strict=True))
        index = KeyIndex(np.concatenate([histories, ngrams]))
        distinct = np.unique(ngrams, return_index=True)[1]
        counts = [
            np.bincount(index.rows(keys), minlength=len(index)) for keys in (ngrams, histories, histories[distinct])
        ]
        return cls(index.keys, np.column_stack(counts).astype(np.float32))

    def log_probabilities(self, words: Sequence[str]) -> Floats:
        sizes = _sizes(words)
        probabilities = np.full(sizes.sum(), _UNSEEN_LETTER)
        for histories, ngrams in _ngrams(words):
            _, total, variety = self._counts[self._index.rows(histories)].T
            variety = np.maximum(variety, 1)
            probabilities = (self._counts[self._index.rows(ngrams), 0] + variety * probabilities) / (total + variety)
        return np.add.reduceat(np.log(probabilities), starts(sizes)).astype(np.float32)

    def to_state(self) -> dict[str, Any]:
        return {"keys": self._index.keys, "counts": self._counts}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "LetterNgrams":
        return cls(**state)


def _sizes(words: Sequence[str]) -> Lengths:
    return np.fromiter(map(len, words), np.int64, len(words)) + 1


def _ngrams(words: Sequence[str]) -> Iterator[tuple[Keys, Keys]]:
    """For each order, the history and the n-gram at every letter and word end."""
    padding = "^" * (_ORDER - 1)
    text = code_points("".join(f"{padding}{word}$" for word in words))
    places = np.flatnonzero(text != ord("^"))
    histories = np.ones(len(places), np.uint32)
    for order in range(_ORDER):
        yield histories, combine(text[places], histories)
        histories = combine(histories, text[places - order - 1])
