"""What every tagging method offers."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.learn.learner import Learner

#: A word's morphemes, and their labels if they have any.
Morphemes = tuple[tuple[str, ...], tuple[str, ...]]


class Label(NamedTuple):
    tag: str
    #: The universal part of speech, or "".
    pos: str


class TaggedSentence(NamedTuple):
    words: tuple[str, ...]
    #: None where a word has no gold.
    labels: tuple[Label | None, ...]
    morphemes: tuple[Morphemes, ...] | None = None
    weight: float = 1.0


class Tagging(NamedTuple):
    #: For each word, a place in the tagger's `labels`.
    labels: NDArray[np.int64]
    confidences: Floats


@dataclass(kw_only=True)
class Tagger(Learner[TaggedSentence]):
    def __post_init__(self) -> None:
        self.labels: list[Label] = []

    @abstractmethod
    def predict(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None = None) -> Tagging:
        """Tag the words of sentences with these lengths."""

    @abstractmethod
    def knows(self, words: Sequence[str]) -> NDArray[np.bool_]:
        """Whether each word was in the training data."""
