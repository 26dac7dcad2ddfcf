"""A tagger for suffixing languages with little labelled text, where a third of the words it meets are new."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.learn.hashing import Keys, by_column, combine
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.learn.sequences import Lengths, window
from spacy_lowres.tagging.chain_tagger import WORD, ChainTagger
from spacy_lowres.tagging.tagger import Morphemes, TaggedSentence
from spacy_lowres.tagging.word_profiles import BAG, WordProfiles
from spacy_lowres.tagging.words import normal_form

_NUMBER = re.compile(r"\d+(?:[.,]\d+)+")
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

    def form_keys(self, words: list[str], forms: list[str]) -> Keys:
        keys = super().form_keys(
            [w.replace(":", "ः") if "ः" in f else w for w, f in zip(words, forms, strict=True)], forms
        )
        letters = np.array(forms, f"<U{_TRIGRAMS + 4}").view(np.uint32).reshape(len(forms), -1)
        trigrams = combine(letters[:, 1:-3], letters[:, 2:-2], letters[:, 3:-1]) * (letters[:, 4:] != 0)
        return np.hstack([keys, self._profiles.keys(forms, keys[:, WORD]), trigrams])

    def features(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Keys:
        own = self.cached_word_keys(words)
        neighbours = by_column(window(own[:, _LISTED_CLASS], lengths, [-1, 1]).T, 1000)
        return np.hstack([self.in_context(own[:, :-_UNORDERED], lengths), own[:, -_UNORDERED:], neighbours])

    def allowed(self, words: Sequence[str]) -> NDArray[np.bool_] | None:
        """A decimal or grouped number is a numeral, whatever its neighbours suggest."""
        numbers = [place for place, word in enumerate(words) if word[0].isdigit() and _NUMBER.fullmatch(word)]
        if not numbers or not any(numerals := [label.pos == "NUM" for label in self.labels]):
            return None
        allowed = np.ones((len(words), len(numerals)), np.bool_)
        allowed[numbers] = numerals
        return allowed

    def to_state(self) -> State:
        return {**super().to_state(), "profiles": self._profiles.to_state()}

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self._profiles = WordProfiles(**state["profiles"])
