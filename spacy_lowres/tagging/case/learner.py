"""The default way to find case: analyse each word from its neighbours, then settle doubtful phrases from the clause."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.features.sequences import Floats, Lengths, blocks, flatten, ranges
from spacy_lowres.learn.chain import exponentiate
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.joiner import SpacedKeys
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.learn.shortlist import shortlists
from spacy_lowres.tagging.case.agreement import agreement_scores
from spacy_lowres.tagging.case.analyser import CaseAnalyser, CaseSentence, Morphosyntax
from spacy_lowres.tagging.case.classifier import ClauseModel, Phrases, alike_at_first, fit_classifier
from spacy_lowres.tagging.case.clauses import Doubts, FirstPass, doubtful_phrases
from spacy_lowres.tagging.case.listed_forms import ListedForms
from spacy_lowres.tagging.case.traits import trait_table
from spacy_lowres.tagging.case.words import WordKeys, window_features
from spacy_lowres.tagging.tagger import Tagging

_BLOCK = 2048
# Neighbouring sentences share names and topics, so runs of them are held out together.
_RUN = 25
# How far below a word's best score an analysis may be, and still be given to it for the sake of its phrase.
_WIDEST_GAP = 7
_RETYPINGS: tuple[Callable[[str], str], ...] = (str.upper, str.upper, str.lower, str)


class _Gold(NamedTuple):
    """Sentences to learn from, with an analysis (-1 if unknown) and a weight for each word."""

    words: list[str]
    lengths: Lengths
    analyses: Lengths
    weights: Floats


@dataclass(kw_only=True)
class ClauseTagger(CrfSettings, CaseAnalyser):
    """`spacy_lowres.ClauseTagger.v1`.

    It can use two resources: "readings", which lists those of each inflected form, and "classes", which gives stems
    a class such as "intransitive". It learns what their notation means from the lessons.
    """

    epochs: int = 12
    dropout: float = 0.4
    hidden: int = 32
    #: Rarer analyses keep only their part of speech and case.
    most_analyses: int = 200
    #: How much counts of neighbouring analyses add to the word model.
    agreement: float = 0.7
    #: The share of sentences that are also learned without accents: in capitals, in lower case or as they are.
    plain_share: float = 0.3
    #: The clause model learns from the mistakes that the word model makes on this many held-out parts.
    folds: int = 3
    clause_learn_rate: float = 0.05

    def __post_init__(self) -> None:
        super().__post_init__()
        self._word_keys = WordKeys(ListedForms.build({}, {}))
        self._word_model: Crf | None = None
        self._clause_model: ClauseModel | None = None

    def _set_analyses(self, analyses: list[Morphosyntax]) -> None:
        self.analyses = analyses
        cases = list(dict.fromkeys(["", *(analysis.case for analysis in analyses)]))
        self._n_cases = len(cases)
        self._case_of = np.array([cases.index(analysis.case) for analysis in analyses])
        self._traits = trait_table(analyses)

    def _set_word_model(self, model: Crf) -> None:
        self._word_model, self._potentials = model, np.exp(model.transitions)

    def predict(self, words: Sequence[str], lengths: Lengths, given: Iterable[Morphosyntax | None] = ()) -> Tagging:
        assert self._word_model is not None and self._clause_model is not None
        tagging = Tagging(np.zeros(len(words), np.int64), np.zeros(len(words), np.float32))
        for span, block_lengths in blocks(lengths, _BLOCK):
            text = self._word_keys(words[span], block_lengths)
            scores = self._word_model.scores(window_features(text))
            first_pass = self._first_pass(scores, self._potentials, block_lengths)
            tagging.labels[span], tagging.confidences[span] = self._settle(text, scores, first_pass)
        return tagging

    def _first_pass(self, scores: Floats, potentials: Floats, lengths: Lengths) -> FirstPass:
        labels, probabilities = shortlists(scores, potentials, lengths)
        words = np.arange(len(scores))
        cases, guesses = self._case_of[labels], labels[probabilities.argmax(axis=0), words]
        probabilities[cases == self._case_of[guesses]] = 0
        return FirstPass(guesses, 1 - probabilities.sum(axis=0), cases[probabilities.argmax(axis=0), words])

    def _doubts(self, text: SpacedKeys, first_pass: FirstPass) -> tuple[Doubts, Phrases]:
        doubts = doubtful_phrases(self._traits, text, first_pass)
        lasts = doubts.firsts + doubts.lengths - 1
        return doubts, Phrases(doubts.features, self._case_of[first_pass.guesses[lasts]], first_pass.odds[lasts])

    def _settle(self, text: SpacedKeys, scores: Floats, first_pass: FirstPass) -> tuple[NDArray, Floats]:
        assert self._clause_model is not None
        guesses, odds, _ = first_pass
        doubts, phrases = self._doubts(text, first_pass)
        chances = exponentiate(self._clause_model.scores(phrases))
        places = ranges(doubts.firsts, doubts.lengths)
        cases = chances.argmax(axis=1).repeat(doubts.lengths)
        confidences = (1 / chances.sum(axis=1)).repeat(doubts.lengths)
        if len(changed := (cases != self._case_of[guesses[places]]).nonzero()[0]):
            words = places[changed]
            fitting = np.where(cases[changed, None] == self._case_of, scores[words], -np.inf)
            # A phrase may have been cut wrongly, so a word follows it only into a case that its own form allows.
            allowed = fitting.max(axis=1) > scores[words].max(axis=1) - _WIDEST_GAP
            guesses[words[allowed]] = fitting[allowed].argmax(axis=1)
            confidences[changed[~allowed]] = odds[words[~allowed]]
        odds[places] = confidences
        return guesses, odds

    def fit(self, lessons: Sequence[CaseSentence], resources: Resources) -> None:
        if "readings" in resources or "classes" in resources:
            self._word_keys = WordKeys(ListedForms.build(resources.get("readings", {}), resources.get("classes", {})))
        numbers = self._number_analyses(lessons)
        run = int(np.clip(len(lessons) // self.folds, 1, _RUN))
        parts: list[list[CaseSentence]] = [[] for _ in range(min(self.folds, len(lessons)))]
        for number, sentence in self._with_plain_copies(lessons):
            parts[number // run % self.folds].append(sentence)

        doubted: list[tuple[NDArray, ...]] = []
        for part in parts:
            rest = [sentence for other in parts if other is not part for sentence in other]
            doubted += self._doubtful_gold(self._fit_words(_gold(rest or part, numbers)), _gold(part, numbers))
        self._set_word_model(self._fit_words(_gold([sentence for part in parts for sentence in part], numbers)))

        cases, weights, *phrases = map(np.concatenate, zip(*doubted, strict=True))
        settings = replace(
            self, hidden=0, learn_rate=self.clause_learn_rate, min_count=max(self.min_count, 2), batch_items=100
        )
        start = self._clause_model.crf if self._clause_model else None
        self._clause_model = ClauseModel.fit(Phrases(*phrases), cases, weights, self._n_cases, settings, start)

    def _fit_words(self, gold: _Gold) -> Crf:
        features = window_features(self._word_keys(gold.words, gold.lengths))
        start = self._word_model or alike_at_first(features, self.analyses, self)
        model = fit_classifier(features, gold.analyses, gold.weights, len(self.analyses), self, start)
        counted = np.round(self.agreement * agreement_scores(self.analyses, gold.analyses, gold.lengths), 1)
        # The classifier learns no transitions, so those that are there were counted in an earlier training.
        model.transitions = np.where(model.transitions, model.transitions, counted)
        return model

    def _doubtful_gold(self, word_model: Crf, gold: _Gold) -> Iterator[tuple[NDArray, ...]]:
        """Block by block, the gold case and weight of the phrases that the word model doubts, then the phrases."""
        potentials, cases = np.exp(word_model.transitions), np.append(self._case_of, -1)[gold.analyses]
        for span, lengths in blocks(gold.lengths, _BLOCK):
            text = self._word_keys(gold.words[span], lengths)
            first_pass = self._first_pass(word_model.scores(window_features(text)), potentials, lengths)
            doubts, phrases = self._doubts(text, first_pass)
            firsts = span.start + doubts.firsts
            # An article keeps its case before a name that turns out to have none.
            of_last = cases[firsts + doubts.lengths - 1]
            yield np.where(of_last, of_last, cases[firsts]), gold.weights[firsts], *phrases

    def _number_analyses(self, lessons: Sequence[CaseSentence]) -> dict[Morphosyntax | None, int]:
        counts = Counter(analysis for lesson in lessons for analysis in lesson.analyses if analysis)
        common = {*self.analyses, *(analysis for analysis, _ in counts.most_common(self.most_analyses))}
        kept = {found: found if found in common else Morphosyntax(found.pos, found.case) for found in counts}
        self._set_analyses(list(dict.fromkeys([*self.analyses, *kept.values()])))
        return {None: -1, **{found: self.analyses.index(analysis) for found, analysis in kept.items()}}

    def _with_plain_copies(self, lessons: Sequence[CaseSentence]) -> Iterator[tuple[int, CaseSentence]]:
        draws = np.random.default_rng(self.seed).random(len(lessons))
        for number, (lesson, draw) in enumerate(zip(lessons, draws, strict=True)):
            yield number, lesson
            if draw < self.plain_share:
                retype = _RETYPINGS[int(draw / self.plain_share * len(_RETYPINGS))]
                yield number, lesson._replace(words=tuple(retype(strip_marks(word) or word) for word in lesson.words))

    def to_state(self) -> State:
        assert self._word_model is not None and self._clause_model is not None
        return {
            "analyses": [list(analysis) for analysis in self.analyses],
            "lexicon": self._word_keys.lexicon.to_state(),
            "word_model": self._word_model.to_state(),
            "clause_model": self._clause_model.crf.to_state(),
            "trust": self._clause_model.trust,
        }

    def load_state(self, state: State) -> None:
        self._set_analyses([Morphosyntax(*analysis) for analysis in state["analyses"]])
        self._word_keys = WordKeys(ListedForms.from_state(state["lexicon"]))
        self._set_word_model(Crf.from_state(state["word_model"]))
        self._clause_model = ClauseModel(Crf.from_state(state["clause_model"]), state["trust"])


def _gold(sentences: Sequence[CaseSentence], numbers: dict[Morphosyntax | None, int]) -> _Gold:
    words, lengths = flatten(sentence.words for sentence in sentences)
    analyses = np.array([numbers[analysis] for sentence in sentences for analysis in sentence.analyses])
    weights = np.array([sentence.weight for sentence in sentences], np.float32)
    return _Gold(words, lengths, analyses, weights.repeat(lengths))
