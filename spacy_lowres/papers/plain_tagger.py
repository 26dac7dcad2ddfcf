"""What the published taggers share."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Floats, Lengths, flatten
from spacy_lowres.features.words import normal_form
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.papers.published import Published
from spacy_lowres.tagging.tagger import Label, TaggedSentence, Tagger


@dataclass(kw_only=True)
class PlainTagger(Published[TaggedSentence], Tagger):
    """Knows tags alone, as the papers do. Each tag is given the part of speech that it has most often."""

    @abstractmethod
    def learn(self, lessons: Sequence[TaggedSentence], gold: Lengths, weights: Floats, resources: Resources) -> None:
        """`gold` has each word's place in `labels`, or -1; `weights` has a value for each lesson."""

    def train(self, lessons: Sequence[TaggedSentence], resources: Resources) -> None:
        labels, _ = flatten(lesson.labels for lesson in lessons)
        by_tag = {label.tag or label.pos: label for label, _ in Counter(filter(None, labels)).most_common()[::-1]}
        self.labels = sorted(by_tag.values())
        numbers = {label.tag or label.pos: number for number, label in enumerate(self.labels)}
        gold = np.array([numbers[label.tag or label.pos] if label else -1 for label in labels])
        self._vocabulary = np.unique(word_keys(flatten(lesson.words for lesson in lessons)[0])[gold >= 0])
        self.learn(lessons, gold, np.array([lesson.weight for lesson in lessons], np.float32), resources)

    def knows(self, words: Sequence[str]) -> NDArray[np.bool_]:
        return np.isin(word_keys(words), self._vocabulary)

    def weights(self) -> State:
        return {"labels": [list(label) for label in self.labels], "vocabulary": self._vocabulary}

    def load_weights(self, weights: State) -> None:
        self.labels, self._vocabulary = [Label(*label) for label in weights["labels"]], weights["vocabulary"]


def word_keys(words: Sequence[str]) -> Keys:
    return hash_strings(map(normal_form, words))
