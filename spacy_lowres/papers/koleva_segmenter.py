"""The morpheme detector and labeler of Koleva (2013), Towards Adaptation of NLP Tools for Closely-Related Bantu
Languages: Building a Part-of-Speech Tagger for Zulu.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, pairwise

import numpy as np

from spacy_lowres.errors import LowresError
from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Lengths, flatten, split
from spacy_lowres.learn.crf import CrfSettings
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.morphology.alignment import LONGEST_WORD, fold
from spacy_lowres.morphology.noun_classes import noun_class
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis, Segmenter, Strings
from spacy_lowres.papers.maxent import Maxent
from spacy_lowres.papers.published import Published

_CLASS_NUMBER = re.compile(r"\d+[abps]?")


def conflated(label: str) -> str:
    """The label without its noun classes and persons: s for s10, and iv_n for iv_n1."""
    return _CLASS_NUMBER.sub("", label)


@dataclass(kw_only=True)
class MaxentSegmenter(CrfSettings, Published[AnalysedSentence], Segmenter):
    """`spacy_lowres.MaxentSegmenter.v1`. One model decides at each place in a word whether to cut, and another labels
    the pieces from left to right. Words are read alone, and each different analysis of one is an entry to learn from.

    It knows written morphemes only, gives them as canonical too, and takes the longest for the stem.
    """

    #: "original", "conflated" (without noun-class numbers), or "none" for the detector alone.
    label_set: str = "original"
    epochs: int = 6
    learn_rate: float = 0.3
    dropout: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("label_set", ("original", "conflated", "none"))
        self._labeler: Maxent | None = None

    def train(self, lessons: Sequence[AnalysedSentence], resources: Resources) -> None:
        entries = {
            (tuple(map(fold, analysis.morphemes)), analysis.morpheme_labels): lesson.weight
            for lesson in lessons
            for analysis in lesson.analyses
            if analysis and analysis.morphemes
        }
        forms = ["".join(parts) for parts, _ in entries]
        bags, lengths = flatten(map(_cut_features, forms))
        if not bags:
            raise LowresError("MaxentSegmenter learns from written morphemes, and the training data has none.")
        self._vocabulary: Keys = np.unique(hash_strings(forms))
        ends = [set(accumulate(map(len, parts))) for parts, _ in entries]
        cuts = [place in own for own, size in zip(ends, lengths, strict=True) for place in range(1, size + 1)]
        weights = np.array(list(entries.values()), np.float32)
        self._detector = Maxent.fit(bags, lengths, np.array(cuts, np.int64), weights, self, has_history=False)
        labelled = {entry: weight for entry, weight in entries.items() if entry[1]}
        if labelled and self.label_set != "none":
            self._train_labeler(labelled)

    def _train_labeler(self, entries: dict[tuple[Strings, Strings], float]) -> None:
        bags, lengths = flatten(_label_features(parts) for parts, _ in entries)
        names = [conflated(name) if self.label_set == "conflated" else name for _, own in entries for name in own]
        labels, gold = np.unique(names, return_inverse=True)
        self.labels = labels.tolist()
        self._labeler = Maxent.fit(bags, lengths, gold, np.array(list(entries.values())), self, has_history=True)

    def detect(self, words: Sequence[str]) -> list[tuple[Strings, float]]:
        """Each word's morphemes, and the probability of the least sure decision behind them."""
        bags, lengths = flatten(_cut_features(fold(word)) for word in words)
        cuts, chances = self._detector.predict(bags, lengths)
        found = []
        for word, own, sure in zip(words, split(cuts.tolist(), lengths), split(chances.tolist(), lengths), strict=True):
            places = [0, *compress(range(1, len(word)), own), len(word)]
            found.append((tuple(word[start:end] for start, end in pairwise(places)), min(sure, default=1)))
        return found

    def label(self, words: Sequence[str], morphemes: Sequence[Strings], lengths: Lengths) -> list[Strings]:
        """Label morphemes that are given."""
        if self._labeler is None:
            return [()] * len(morphemes)
        bags, sizes = flatten(_label_features(tuple(map(fold, parts))) for parts in morphemes)
        labels, _ = self._labeler.predict(bags, sizes)
        return list(map(tuple, split([self.labels[label] for label in labels.tolist()], sizes)))

    def predict(self, words: Sequence[str], lengths: Lengths) -> list[Analysis]:
        distinct = list(dict.fromkeys(words))
        morphemes = [parts for parts, _ in self.detect(distinct)]
        found = zip(distinct, morphemes, self.label(distinct, morphemes, lengths), strict=True)
        analyses = {
            word: Analysis(parts, labels, parts, labels, noun_class(labels), max(reversed(parts), key=len))
            for word, parts, labels in found
        }
        return [analyses[word] for word in words]

    def knows(self, words: Sequence[str]) -> list[bool]:
        return np.isin(hash_strings(map(fold, words)), self._vocabulary).tolist()

    def weights(self) -> State:
        models = {"detector": self._detector.to_state(), "labeler": self._labeler and self._labeler.to_state()}
        return {**models, "labels": self.labels, "vocabulary": self._vocabulary}

    def load_weights(self, weights: State) -> None:
        self._detector = Maxent.from_state(weights["detector"])
        self._labeler = weights["labeler"] and Maxent.from_state(weights["labeler"])
        self.labels, self._vocabulary = weights["labels"], weights["vocabulary"]


def _cut_features(form: str) -> list[list[str]]:
    """For each place between letters, what a maximum-entropy tokenizer sees: both parts, and the nearest letters."""
    sides = [(form[:place], form[place:]) for place in range(1, len(form))] if len(form) <= LONGEST_WORD else []
    return [
        [
            f"<{left}",
            f">{right}",
            f"-1{left[-1]}",
            f"-2{left[-2:]}",
            f"+1{right[0]}",
            f"+2{right[:2]}",
            f"|{left[-1]}{right[0]}",
        ]
        for left, right in sides
    ]


def _label_features(parts: Strings) -> list[list[str]]:
    """For each morpheme, what a maximum-entropy tagger sees of a word: itself, its edges, and two on each side."""
    padded = ["", "", *parts, "", ""]
    return [
        [f"<{part[:2]}", f">{part[-2:]}", *(f"{offset} {padded[place + offset]}" for offset in range(5))]
        for place, part in enumerate(parts)
    ]
