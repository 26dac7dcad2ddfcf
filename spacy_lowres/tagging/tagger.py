"""What every tagging method offers."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Floats, Lengths, flatten
from spacy_lowres.features.words import normal_form
from spacy_lowres.learn.learner import Learner
from spacy_lowres.learn.saved import list_of, saved_as

#: In place of a label's part of speech: the one that the word has already.
KEPT = "kept"


class Morphemes(NamedTuple):
    """What a segmenter found in a word."""

    parts: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    pos: str = ""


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
    saved = saved_as("vocabulary", labels=list_of(Label))
    #: Whether `predict` takes `offsets`, which add to each word's scores in its first network.
    takes_offsets: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.labels: list[Label] = []
        #: The keys of the normal forms of the training words.
        self.vocabulary = np.zeros(0, np.uint32)

    @abstractmethod
    def predict(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None = None) -> Tagging:
        """Tag the words of sentences with these lengths."""

    def knows(self, words: Sequence[str]) -> NDArray[np.bool_]:
        """Whether each word was in the training data."""
        return np.isin(word_keys(words), self.vocabulary)

    def identity(self, lesson: TaggedSentence) -> Hashable:
        return lesson._replace(morphemes=None)


def word_keys(words: Iterable[str]) -> Keys:
    return hash_strings(map(normal_form, words))


def morphemes_of(sentences: Sequence[TaggedSentence]) -> list[Morphemes] | None:
    """For each word, unless no sentence has any."""
    morphemes, _ = flatten(sentence.morphemes or [Morphemes()] * len(sentence.words) for sentence in sentences)
    return morphemes if any(sentence.morphemes for sentence in sentences) else None
