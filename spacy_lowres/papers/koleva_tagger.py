"""The taggers of Koleva (2013), Towards Adaptation of NLP Tools for Closely-Related Bantu Languages: Building a
Part-of-Speech Tagger for Zulu.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_lowres.errors import LowresError
from spacy_lowres.features.sequences import Lengths, blocks, flatten, split
from spacy_lowres.features.words import normal_form, shape
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.learner import Course, GradientLearner, Resources, weights_of
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.papers.maxent import Maxent
from spacy_lowres.papers.plain_tagger import PlainTagger
from spacy_lowres.tagging.tagger import Morphemes, TaggedSentence, Tagging, morphemes_of

_BLOCK = 4096
# Every bag in a block is padded to the size of the largest, so one endless word must not set that size.
_MOST_LETTERS = 16
_MOST_MORPHEMES = 24


class _Token(NamedTuple):
    text: str
    #: The normal forms of the word and of two on each side.
    window: Sequence[str]
    parts: Sequence[str]
    labels: Sequence[str]


def _substrings(token: _Token) -> list[str]:
    form = token.window[2]
    if len(form) > _MOST_LETTERS:
        form = form[: _MOST_LETTERS // 2] + form[-_MOST_LETTERS // 2 :]
    return list(dict.fromkeys(form[start : end + 1] for end in range(len(form)) for start in range(end + 1)))


_FROM_WORDS: dict[str, Callable[[_Token], Sequence[str]]] = {
    "word": lambda token: token.window[2:3],
    "previous": lambda token: token.window[1:2],
    "next": lambda token: token.window[3:4],
    "distant": lambda token: [f"<{token.window[0]}", f">{token.window[4]}"],
    "prefixes": lambda token: [token.window[2][:size] for size in range(1, 5)],
    "suffixes": lambda token: [token.window[2][-size:] for size in range(1, 5)],
    "shape": lambda token: [shape(token.text)],
    "substrings": _substrings,
}
_FROM_MORPHEMES: dict[str, Callable[[_Token], Sequence[str]]] = {
    "morphemes": lambda token: token.parts,
    "first": lambda token: token.parts[:1],
    "second": lambda token: token.parts[1:2],
    "last": lambda token: token.parts[-1:],
    "after_first": lambda token: token.parts[1:],
    "middle": lambda token: token.parts[1:-1],
    "labels": lambda token: token.labels,
}
#: The two tags before the word.
_HISTORY = "tags"
_FEATURES = _FROM_WORDS | _FROM_MORPHEMES

SYSTEMS = {
    "Alfa": ["word", "previous", "next", "distant", "prefixes", "suffixes", "shape", _HISTORY],
    "Bravo": ["word"],
    "Charlie": ["word", "previous", "next"],
    "Delta-Annie": ["word", "morphemes"],
    "Delta-Bobbie": ["word", "first", "after_first"],
    "Delta-Carrie": ["word", "first", "last"],
    "Delta-Eddie": ["word", "first", "middle", "last"],
    "Echo": ["word", "first", "second", "last", "previous", "next"],
    "Foxtrot-Annie": ["word", "first", "after_first", "labels"],
    "Foxtrot-Bobbie": ["word", "first", "after_first", "labels", "previous"],
    "Foxtrot-Carrie": ["word", "first", "after_first", "labels", "next"],
    "Foxtrot-Donnie": ["word", "first", "after_first", "labels", "previous", "next"],
    "Substrings": ["word", "substrings"],
}


@dataclass(kw_only=True)
class MaxentTagger(Settings, GradientLearner[TaggedSentence], PlainTagger):
    """The resource "target_words" biases it toward a related language. A word that is not among them is learned by its
    morphemes alone, as those are what the languages share.
    """

    registered_as = "spacy_lowres.MaxentTagger.v1"
    saved = saved_as("model")

    #: The name of one of the thesis's systems, or a list of the features that they are made of.
    features: str | list[str] = "Delta-Eddie"
    learn_rate: float = 0.3
    dropout: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.features, str):
            self.require("features", SYSTEMS)
        elif not self.features or not {*_FEATURES, _HISTORY}.issuperset(self.features):
            raise LowresError(f"Choose features from {', '.join([*_FEATURES, _HISTORY])}, not {self.features}.")
        if _HISTORY in self._names:
            self.require("hidden", [0])
        self.model = Maxent(Crf(self, is_chain=False), _HISTORY in self._names)
        self.networks = [self.model.crf]

    @property
    def _names(self) -> list[str]:
        return SYSTEMS[self.features] if isinstance(self.features, str) else self.features

    def _bags(
        self,
        words: Sequence[str],
        lengths: Lengths,
        morphemes: Sequence[Morphemes] | None,
        kept: Container | None = None,
    ) -> list[list[str]]:
        if not morphemes and (missing := [name for name in self._names if name in _FROM_MORPHEMES]):
            raise LowresError(f"The features {', '.join(missing)} need a morpheme_segmenter before the tagger.")
        padded = [["", "", *forms, "", ""] for forms in split(list(map(normal_form, words)), lengths)]
        windows = [forms[first : first + 5] for forms in padded for first in range(len(forms) - 4)]
        bags = []
        for word, forms, (parts, labels, _) in zip(
            words, windows, morphemes or [Morphemes()] * len(words), strict=True
        ):
            token = _Token(word, forms, [part.lower() for part in parts[:_MOST_MORPHEMES]], labels[:_MOST_MORPHEMES])
            hidden = (_HISTORY,) if kept is None or forms[2] in kept else (_HISTORY, "word")
            bags.append(
                [f"{name} {value}" for name in self._names if name not in hidden for value in _FEATURES[name](token)]
            )
        return bags

    def study(self, lessons: Sequence[TaggedSentence], resources: Resources) -> Course:
        words, lengths = flatten(lesson.words for lesson in lessons)
        kept = set(map(normal_form, resources["target_words"])) if "target_words" in resources else None
        bags = self._bags(words, lengths, morphemes_of(lessons), kept)
        return self.model.exercises(bags, lengths, self.gold(lessons), weights_of(lessons), np.arange(len(lessons)))

    def predict(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None = None) -> Tagging:
        tagging = Tagging(np.zeros(len(words), np.int64), np.zeros(len(words), np.float32))
        for span, block_lengths in blocks(lengths, _BLOCK):
            bags = self._bags(words[span], block_lengths, morphemes and morphemes[span])
            tagging.labels[span], tagging.confidences[span] = self.model.predict(bags, block_lengths)
        return tagging
