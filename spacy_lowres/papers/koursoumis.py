"""Koursoumis and others (2012), Learning to Case-Tag Modern Greek Text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.errors import LowresError
from spacy_lowres.features.keys import Keys, hash_strings, suffix_keys
from spacy_lowres.features.sequences import Lengths, flatten, window
from spacy_lowres.features.words import normal_form
from spacy_lowres.learn.learner import Resources
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.papers.classifiers import CLASSIFIERS, Classifier
from spacy_lowres.papers.counts import gain_ratios
from spacy_lowres.papers.published import Published
from spacy_lowres.tagging.case.analyser import CaseAnalyser, CaseSentence, Morphosyntax
from spacy_lowres.tagging.tagger import Tagging

_FARTHEST_VERB = 10


@dataclass(kw_only=True)
class WindowClassifier(Published[CaseSentence], CaseAnalyser):
    """It chooses the case of each declinable word from the annotation around it.

    It learns from gold annotation, and then reads what is on the Doc, gold or predicted. There, a word is declinable
    if it has any case; which case it has is a feature only of the words after it.
    """

    registered_as = "spacy_lowres.WindowClassifier.v1"
    saved = saved_as("ranking", model=Classifier.from_state)

    classifier: str = "pruned_tree"
    #: The window: how many words before and after the target are seen. Verbs are sought on the sides that it covers.
    before: int = 2
    after: int = 2
    #: The number of neighbours, alone or in stacking.
    k: int = 7

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("classifier", CLASSIFIERS)
        self.require("before", range(6))
        self.require("after", range(6))
        self.require("k", range(1, 50))
        #: The gain ratio of each feature in the training data, highest first.
        self.ranking: dict[str, float] = {}

    def features(self, words: Sequence[str], lengths: Lengths, given: Sequence[Morphosyntax | None]) -> dict[str, Keys]:
        analyses = [analysis or Morphosyntax() for analysis in given]
        own = {
            name: hash_strings(getattr(analysis, name) for analysis in analyses) for name in Morphosyntax._fields[:6]
        }
        endings = suffix_keys(list(map(normal_form, words)), 3)
        own |= {"last 3 letters": endings[:, 2], "last 2 letters": endings[:, 1]}
        columns = {
            f"{name} {offset:+}" if offset else name: window(own[name], lengths, [offset])[0]
            for offset in range(-self.before, self.after + 1)
            for name in ("last 3 letters", "last 2 letters", "pos", "gender", "number", "case")
            if name != "case" or offset < 0
        }
        # A verb that is in no sentence stands at each end, so that every word has one on both sides.
        is_verb = [analysis.pos in ("VERB", "AUX") and bool(analysis.person) for analysis in analyses]
        verbs, places = np.hstack([-1, np.flatnonzero(is_verb), len(words)]), np.arange(len(words))
        sentences = np.append(np.arange(len(lengths)).repeat(lengths), -1)
        for side, reach, nearest in (
            ("before", self.before, verbs[verbs.searchsorted(places) - 1]),
            ("after", self.after, verbs[verbs.searchsorted(places, "right")]),
        ):
            if reach:
                is_found = sentences[nearest] == sentences[places]
                distances = np.minimum(abs(nearest - places), _FARTHEST_VERB).astype(np.uint32)
                columns[f"distance of verb {side}"] = distances * is_found
                for name in ("number", "voice"):
                    columns[f"{name} of verb {side}"] = own[name].take(nearest, mode="clip") * is_found
        return columns

    def fit(self, lessons: Sequence[CaseSentence], resources: Resources) -> None:
        self.start_afresh()
        words, lengths = flatten(lesson.words for lesson in lessons)
        given, _ = flatten(lesson.analyses for lesson in lessons)
        columns, at = self.features(words, lengths, given), _declinable(given)
        features = np.column_stack(list(columns.values()))[at]
        cases, labels = np.unique([given[place].case for place in at], return_inverse=True)
        self.analyses = [Morphosyntax(case=case) for case in ("", *cases.tolist())]
        self.model = Classifier.fit(self.classifier, features, labels, len(cases), self.k)
        ratios = zip(columns, gain_ratios(features, labels).tolist(), strict=True)
        self.ranking = dict(sorted(ratios, key=lambda item: -item[1]))

    def predict(self, words: Sequence[str], lengths: Lengths, given: Iterable[Morphosyntax | None] = ()) -> Tagging:
        analyses = list(given)
        if words and not any(analyses):
            raise LowresError(
                "WindowClassifier reads parts of speech and features, but these words have none. Put a component "
                "that sets them before it, such as the default case_tagger."
            )
        tagging = Tagging(np.zeros(len(words), np.int64), np.ones(len(words), np.float32))
        if at := _declinable(analyses):
            features = np.column_stack(list(self.features(words, lengths, analyses).values()))
            chances = self.model.probabilities(features[at])
            tagging.labels[at], tagging.confidences[at] = 1 + chances.argmax(axis=1), chances.max(axis=1)
        return tagging


def _declinable(analyses: Sequence[Morphosyntax | None]) -> list[int]:
    return [place for place, analysis in enumerate(analyses) if analysis and analysis.case]
