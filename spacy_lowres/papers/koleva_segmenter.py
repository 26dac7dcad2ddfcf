"""The morpheme detector and labeler of Koleva (2013), Towards Adaptation of NLP Tools for Closely-Related Bantu
Languages: Building a Part-of-Speech Tagger for Zulu.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, pairwise

import numpy as np

from spacy_lowres.errors import LowresError
from spacy_lowres.features.keys import hash_strings
from spacy_lowres.features.sequences import Lengths, flatten, split
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.learner import Course, GradientLearner, Resources, weights_of
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.saved import saved_as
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
class MaxentSegmenter(Settings, GradientLearner[AnalysedSentence], Published[AnalysedSentence], Segmenter):
    """One model decides at each place in a word whether to cut, and another labels
    the pieces from left to right. Words are read alone, and each different analysis of one is an entry to learn from.

    It knows written morphemes only, gives them as canonical too, and takes the longest for the stem.
    """

    registered_as = "spacy_lowres.MaxentSegmenter.v1"
    saved = saved_as("detector", "labeler", "labels", "vocabulary")

    #: "original", "conflated" (without noun-class numbers), or "none" for the detector alone.
    label_set: str = "original"
    epochs: int = 6
    learn_rate: float = 0.3
    dropout: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("label_set", ("original", "conflated", "none"))
        self.detector, self.labeler = (Maxent(Crf(self, is_chain=False), has_history) for has_history in (False, True))
        self.networks = [self.detector.crf, self.labeler.crf]
        self.vocabulary = np.zeros(0, np.uint32)

    def study(self, lessons: Sequence[AnalysedSentence], resources: Resources) -> Course:
        entries = {
            (tuple(map(fold, analysis.morphemes)), analysis.morpheme_labels): number
            for number, lesson in enumerate(lessons)
            for analysis in lesson.analyses
            if analysis and analysis.morphemes
        }
        forms = ["".join(parts) for parts, _ in entries]
        bags, lengths = flatten(map(_cut_features, forms))
        if not bags and not self.detector.crf.is_trained:
            raise LowresError("MaxentSegmenter learns from written morphemes, and the training data has none.")
        self.vocabulary = np.union1d(self.vocabulary, hash_strings(forms))
        ends = [set(accumulate(map(len, parts))) for parts, _ in entries]
        cuts = [place in own for own, size in zip(ends, lengths, strict=True) for place in range(1, size + 1)]
        numbers, weights = np.array(list(entries.values()), np.int64), weights_of(lessons)
        course = self.detector.exercises(bags, lengths, np.array(cuts, np.int64), weights[numbers], numbers)
        if (labelled := [entry for entry in entries if entry[1]]) and self.label_set != "none":
            names = [conflated(name) if self.label_set == "conflated" else name for _, own in labelled for name in own]
            self.labels += sorted(set(names) - set(self.labels))
            gold, numbers = np.array(list(map(self.labels.index, names))), np.array([entries[e] for e in labelled])
            bags, lengths = flatten(_label_features(parts) for parts, _ in labelled)
            course |= self.labeler.exercises(bags, lengths, gold, weights[numbers], numbers)
        return course

    def detect(self, words: Sequence[str]) -> list[tuple[Strings, float]]:
        """Each word's morphemes, and the probability of the least sure decision behind them."""
        bags, lengths = flatten(_cut_features(fold(word)) for word in words)
        cuts, chances = self.detector.predict(bags, lengths)
        found = []
        for word, own, sure in zip(words, split(cuts.tolist(), lengths), split(chances.tolist(), lengths), strict=True):
            places = [0, *compress(range(1, len(word)), own), len(word)]
            found.append((tuple(word[start:end] for start, end in pairwise(places)), min(sure, default=1)))
        return found

    def label(self, words: Sequence[str], morphemes: Sequence[Strings], lengths: Lengths) -> list[Strings]:
        """Label morphemes that are given."""
        if not self.labeler.crf.is_trained:
            return [()] * len(morphemes)
        bags, sizes = flatten(_label_features(tuple(map(fold, parts))) for parts in morphemes)
        labels, _ = self.labeler.predict(bags, sizes)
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
        return np.isin(hash_strings(map(fold, words)), self.vocabulary).tolist()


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
