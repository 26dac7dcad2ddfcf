"""A tagger for suffixing languages with little labelled text, where a third of the words it meets are new."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys, by_column, combine, hash_strings
from spacy_lowres.features.sequences import Lengths, window
from spacy_lowres.features.words import Forms, normal_form, shape
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.tagging.chain_tagger import SHAPE, ChainTagger, form_keys
from spacy_lowres.tagging.tagger import Morphemes, TaggedSentence
from spacy_lowres.tagging.word_profiles import BAG, LONGEST_ENDING, LONGEST_STEM, WordProfiles

_NUMBER = re.compile(r"\d+(?:[.,]\d+)+")
(_NUMBER_SHAPE,) = hash_strings([shape("0.0")])
_TRIGRAMS = 5
_UNORDERED = BAG + _TRIGRAMS
_LISTED_CLASS = -_UNORDERED - 3


@dataclass(kw_only=True)
class SuffixTagger(ChainTagger):
    """`spacy_lowres.SuffixTagger.v1`: a ChainTagger that also finds stems and endings, and reads word profiles.

    Resources, both optional: "unlabelled" is a list of sentences with spaces between their tokens, and "word_classes"
    maps any names to lists of words.
    """

    hidden: int = 32
    learn_rate: float = 0.05
    dropout: float = 0.4
    epochs: int = 20
    precision: float = 0.01
    prune: float = 0.02

    def fit(self, lessons: Sequence[TaggedSentence], resources: Resources) -> None:
        # Weights that training goes on from belong with the profiles that they were learned on.
        if self.crf is None:
            sentences = [*(lesson.words for lesson in lessons), *map(str.split, resources.get("unlabelled", ()))]
            classes = {name: list(map(normal_form, words)) for name, words in resources.get("word_classes", {}).items()}
            self._profiles = WordProfiles.fit([list(map(normal_form, words)) for words in sentences], classes)
        super().fit(lessons, resources)

    def word_keys(self, words: list[str]) -> Keys:
        forms = Forms.of(words, LONGEST_STEM, LONGEST_ENDING)
        # A colon typed for visarga must not change the word's shape.
        meant = [form if "ः" in form else word for word, form in zip(words, forms.strings, strict=True)]
        letters = forms.letters[:, : _TRIGRAMS + 4]
        trigrams = combine(letters[:, 1:-3], letters[:, 2:-2], letters[:, 3:-1]) * (letters[:, 4:] != 0)
        return np.hstack([form_keys(meant, forms), self._profiles.keys(forms), trigrams])

    def own_features(self, own: Keys) -> Keys:
        return np.hstack([by_column(own[:, :-_UNORDERED]), own[:, -_UNORDERED:]])

    def context_features(self, own: Keys, lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Keys:
        neighbours = by_column(window(own[:, _LISTED_CLASS], lengths, [-1, 1]).T, 1000)
        return np.hstack([super().context_features(own[:, :-_UNORDERED], lengths, None), neighbours])

    def allowed(self, words: Sequence[str], own: Keys) -> NDArray[np.bool_] | None:
        """A decimal or grouped number is a numeral, whatever its neighbours suggest."""
        numbers = [at for at in (own[:, SHAPE] == _NUMBER_SHAPE).nonzero()[0].tolist() if _NUMBER.fullmatch(words[at])]
        if not numbers or not any(numerals := [label.pos == "NUM" for label in self.labels]):
            return None
        allowed = np.ones((len(words), len(numerals)), np.bool_)
        allowed[numbers] = numerals
        return allowed

    def to_state(self) -> State:
        return {**super().to_state(), "profiles": self._profiles.to_state()}

    def load_state(self, state: State) -> None:
        self._profiles = WordProfiles(**state["profiles"])
        super().load_state(state)
