"""What every segmenting method offers."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from spacy_lowres.features.sequences import Lengths
from spacy_lowres.learn.learner import Learner

Strings = tuple[str, ...]


class Analysis(NamedTuple):
    """A word's morphemes. In gold, whatever the corpus does not give is empty."""

    #: They join back to the word.
    morphemes: Strings = ()
    morpheme_labels: Strings = ()
    #: The morphemes before sound changes, those that left no trace included.
    canonical_morphemes: Strings = ()
    canonical_labels: Strings = ()
    noun_class: str = ""
    stem: str = ""
    #: The universal part of speech and features, from a method that knows the grammar.
    pos: str = ""
    features: str = ""
    #: How each canonical morpheme is attached, as `glossing.leipzig` has it. Empty where all are plain affixes.
    morpheme_joints: Strings = ()
    #: The probability that all of this is right, or 0 from a segmenter that cannot tell.
    morpheme_confidence: float = 0.0

    def with_canonical(self) -> "Analysis":
        """In a corpus of written morphemes only, they are canonical too."""
        if self.canonical_morphemes:
            return self
        return self._replace(canonical_morphemes=self.morphemes, canonical_labels=self.morpheme_labels)


class AnalysedSentence(NamedTuple):
    words: Strings
    #: None where a word has no gold.
    analyses: tuple[Analysis | None, ...]
    weight: float = 1.0


@dataclass(kw_only=True)
class Segmenter(Learner[AnalysedSentence]):
    #: Whether it can learn from a word whose gold has a stem and a part of speech, but no morphemes.
    learns_from_stems: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.labels: list[str] = []

    @abstractmethod
    def predict(self, words: Sequence[str], lengths: Lengths) -> list[Analysis]:
        """Analyse the words of sentences with these lengths."""

    @abstractmethod
    def knows(self, words: Sequence[str]) -> list[bool]:
        """Whether each word was in the training data."""

    def understudy(self) -> "Segmenter | None":
        """An untrained segmenter that errs as this one does, for jack-knifing. It may cut corners to learn faster.

        None where later components are to trust this one in full.
        """
        return self.untrained()
