"""The default way to find case: analyse each word from its neighbours, then settle doubtful phrases from the clause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.hashing import Keys
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.learn.sequences import Floats, Lengths, blocks, flatten, starts
from spacy_lowres.tagging.case.agreement import agreement_scores
from spacy_lowres.tagging.case.analyser import AnalysedSentence, Analysis, CaseAnalyser
from spacy_lowres.tagging.case.clauses import ClauseReader
from spacy_lowres.tagging.case.lexicon import Lexicon
from spacy_lowres.tagging.case.words import WordKeys, window_features
from spacy_lowres.tagging.tagger import Tagging

_BLOCK = 4096
# Neighbouring sentences share names and topics, so runs of them are held out together.
_RUN = 25


@dataclass(kw_only=True)
class ClauseTagger(CrfSettings, CaseAnalyser):
    """`spacy_lowres.ClauseTagger.v1`. It can use the resource "lexicon": the readings of each inflected form."""

    epochs: int = 8
    hidden: int = 48
    #: The time that a word takes grows with the square of this. Rarer analyses keep only part of speech and case.
    most_analyses: int = 180
    #: How much counts of neighbouring analyses add to the word model.
    agreement: float = 0.6
    #: The share of sentences that are also learned without accents, half of them in capitals.
    plain_share: float = 0.3
    #: The clause model learns from the mistakes that the word model makes on this many held-out parts.
    folds: int = 3
    clause_epochs: int = 8
    clause_learn_rate: float = 0.05

    def __post_init__(self) -> None:
        super().__post_init__()
        self._word_keys = WordKeys(Lexicon.build({}))
        self._word_model: Crf | None = None
        self._clause_model: Crf | None = None

    def _set_analyses(self, analyses: list[Analysis]) -> None:
        self.analyses = analyses
        cases = list(dict.fromkeys(["", *(analysis.case for analysis in analyses)]))
        self._case_of = np.array([cases.index(analysis.case) for analysis in analyses])
        self._has_case = np.eye(len(cases), dtype=np.float32)[self._case_of]
        self._reader = ClauseReader(analyses)

    def predict(self, words: Sequence[str], lengths: Lengths) -> Tagging:
        assert self._word_model is not None and self._clause_model is not None
        tagging = Tagging(np.zeros(len(words), np.int64), np.zeros(len(words), np.float32))
        for span, block_lengths in blocks(lengths, _BLOCK):
            keys = self._word_keys(words[span], block_lengths)
            joint = self._word_model.marginals(window_features(keys, block_lengths), block_lengths)
            guesses, case_odds = joint.argmax(axis=1), joint.dot(self._has_case)
            doubts = self._reader.doubts(keys, block_lengths, guesses, case_odds)
            if len(doubts.places):
                settled = case_odds[doubts.places] = self._clause_model.marginals(doubts.features, doubts.lengths)
                fitting = self._has_case.T[settled.argmax(axis=1)]
                guesses[doubts.places] = ((joint[doubts.places] + np.float32(1e-20)) * fitting).argmax(axis=1)
            tagging.labels[span] = guesses
            tagging.confidences[span] = np.minimum(case_odds[np.arange(len(guesses)), self._case_of[guesses]], 1)
        return tagging

    def fit(self, lessons: Sequence[AnalysedSentence], resources: Resources) -> None:
        if "lexicon" in resources:
            self._word_keys = WordKeys(Lexicon.build(resources["lexicon"]))
        numbers = self._number_analyses(lessons)
        origins, sentences = zip(*self._with_plain_copies(lessons), strict=True)
        words, lengths = flatten(sentence.words for sentence in sentences)
        gold = np.array([numbers.get(analysis, -1) for sentence in sentences for analysis in sentence.analyses])
        weights = np.array([sentence.weight for sentence in sentences], np.float32)
        keys = self._word_keys(words, lengths)
        features = window_features(keys, lengths)

        def word_model(chosen: np.ndarray) -> Crf:
            items = chosen.repeat(lengths)
            model = Crf.fit(
                features[items],
                lengths[chosen],
                gold[items],
                len(self.analyses),
                self,
                weights=weights[chosen],
                start=self._word_model,
            )
            if self._word_model is None:
                model.transitions += self.agreement * agreement_scores(self.analyses, gold[items], lengths[chosen])
            return model

        parts = np.array(origins) // np.clip(len(lessons) // self.folds, 1, _RUN) % self.folds
        guesses = np.zeros(len(words), np.int64)
        case_odds = np.zeros((len(words), self._has_case.shape[1]), np.float32)
        for part in np.unique(parts):
            held_out = parts == part
            model = word_model(held_out if held_out.all() else ~held_out)
            items = np.flatnonzero(held_out.repeat(lengths))
            for span, block_lengths in blocks(lengths[held_out], _BLOCK):
                joint = model.marginals(features[items[span]], block_lengths)
                guesses[items[span]], case_odds[items[span]] = joint.argmax(axis=1), joint.dot(self._has_case)
        self._word_model = word_model(np.ones(len(lengths), np.bool_))
        self._fit_clauses(keys, lengths, guesses, case_odds, gold, weights)

    def _fit_clauses(
        self, keys: Keys, lengths: Lengths, guesses: Lengths, case_odds: Floats, gold: Lengths, weights: Floats
    ) -> None:
        doubts = self._reader.doubts(keys, lengths, guesses, case_odds)
        self._clause_model = Crf.fit(
            doubts.features,
            doubts.lengths,
            np.append(self._case_of, -1)[gold[doubts.places]],
            case_odds.shape[1],
            replace(self, hidden=0, epochs=self.clause_epochs, learn_rate=self.clause_learn_rate, min_count=2),
            weights=weights.repeat(lengths)[doubts.places[starts(doubts.lengths)]],
            start=self._clause_model,
        )

    def _number_analyses(self, lessons: Sequence[AnalysedSentence]) -> dict[Analysis | None, int]:
        counts = Counter(analysis for lesson in lessons for analysis in lesson.analyses if analysis)
        common = {*self.analyses, *(analysis for analysis, _ in counts.most_common(self.most_analyses))}
        kept = {found: found if found in common else Analysis(found.pos, found.case) for found in counts}
        self._set_analyses(list(dict.fromkeys([*self.analyses, *kept.values()])))
        return {found: self.analyses.index(analysis) for found, analysis in kept.items()}

    def _with_plain_copies(self, lessons: Sequence[AnalysedSentence]) -> Iterator[tuple[int, AnalysedSentence]]:
        draws = np.random.default_rng(self.seed).random(len(lessons))
        for number, (lesson, draw) in enumerate(zip(lessons, draws, strict=True)):
            yield number, lesson
            if draw < self.plain_share:
                words = [strip_marks(word) or word for word in lesson.words]
                in_capitals = draw < self.plain_share / 2
                yield number, lesson._replace(words=tuple(map(str.upper, words) if in_capitals else words))

    def to_state(self) -> State:
        assert self._word_model is not None and self._clause_model is not None
        return {
            "analyses": [list(analysis) for analysis in self.analyses],
            "lexicon": self._word_keys.lexicon.to_state(),
            "word_model": self._word_model.to_state(),
            "clause_model": self._clause_model.to_state(),
        }

    def load_state(self, state: State) -> None:
        self._set_analyses([Analysis(*analysis) for analysis in state["analyses"]])
        self._word_keys = WordKeys(Lexicon.from_state(state["lexicon"]))
        self._word_model = Crf.from_state(state["word_model"])
        self._clause_model = Crf.from_state(state["clause_model"])
