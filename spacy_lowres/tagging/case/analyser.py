"""What every method of finding case offers."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from spacy_lowres.features.sequences import Lengths
from spacy_lowres.learn.learner import Learner
from spacy_lowres.learn.saved import list_of, saved_as
from spacy_lowres.tagging.tagger import Tagging


class Morphosyntax(NamedTuple):
    """A word's universal part of speech and the features that can depend on its context, each "" where it has none."""

    pos: str = ""
    case: str = ""
    gender: str = ""
    number: str = ""
    person: str = ""
    voice: str = ""
    verb_form: str = ""
    mood: str = ""
    tense: str = ""
    aspect: str = ""
    poss: str = ""
    abbr: str = ""
    foreign: str = ""

    def features(self) -> dict[str, str]:
        return {name: value for name, value in zip(FEATURES, self[1:], strict=True) if value}


#: The Universal Dependencies names of the fields that follow `pos`, such as Case and VerbForm.
FEATURES = tuple(name.title().replace("_", "") for name in Morphosyntax._fields[1:])


class CaseSentence(NamedTuple):
    words: tuple[str, ...]
    #: None where a word has no gold.
    analyses: tuple[Morphosyntax | None, ...]
    weight: float = 1.0


@dataclass(kw_only=True)
class CaseAnalyser(Learner[CaseSentence]):
    saved = saved_as(analyses=list_of(Morphosyntax))
    #: As for a `Tagger`.
    takes_offsets: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.analyses: list[Morphosyntax] = []

    @abstractmethod
    def predict(self, words: Sequence[str], lengths: Lengths, given: Iterable[Morphosyntax | None] = ()) -> Tagging:
        """For the words of sentences with these lengths: a place in `analyses`, and how likely its case is.

        `given` yields what earlier components have set on each word, for methods that build on that.
        """
