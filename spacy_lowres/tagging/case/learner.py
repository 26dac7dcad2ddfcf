"""The default way to find case: analyse each word from its neighbours, then settle doubtful phrases from the clause."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths, blocks, flatten, numbered, pick, ranges
from spacy_lowres.features.templates import Items
from spacy_lowres.learn.chain import exponentiate
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course, Resources, TemplateLearner, weights_of
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.learn.shortlist import shortlists
from spacy_lowres.tagging.case import clause_templates
from spacy_lowres.tagging.case.agreement import agreement_scores
from spacy_lowres.tagging.case.analyser import CaseAnalyser, CaseSentence, Morphosyntax
from spacy_lowres.tagging.case.clauses import Doubts, FirstPass, doubtful_phrases
from spacy_lowres.tagging.case.listed_forms import ListedForms
from spacy_lowres.tagging.case.traits import trait_table
from spacy_lowres.tagging.case.words import TEMPLATES, in_sentences, word_atoms
from spacy_lowres.tagging.tagger import Tagging

_BLOCK = 2048
# Neighbouring sentences share names and topics, so runs of them are held out together.
_RUN = 25
_RETYPINGS: tuple[Callable[[str], str], ...] = (str.upper, str.upper, str.lower, str)
_TRUSTS = (2.0, 0.5, 0.0)


@dataclass(kw_only=True)
class ClauseTagger(Settings, TemplateLearner[CaseSentence], CaseAnalyser):
    """Its networks, "words" and "clauses", are classifiers.

    It can use two resources: "readings", which lists those of each inflected form, and "classes", which gives stems
    a class such as "intransitive". It learns what their notation means from the lessons.
    """

    registered_as = "spacy_lowres.ClauseTagger.v1"
    saved = saved_as("word_model", "clause_model", "trust", "sure", "widest_gap", lexicon=ListedForms.from_state)
    takes_offsets = True

    dropout: float = 0.4
    hidden: int = 32
    #: Rarer analyses keep only their part of speech and case.
    most_analyses: int = 200
    #: How much counts of neighbouring analyses add to the word model.
    agreement: float = 0.7
    #: The share of sentences that are also learned without accents: in capitals, in lower case or as they are.
    plain_share: float = 0.3
    #: The clause model learns from the mistakes that word models make on this many held-out parts.
    folds: int = 3
    understudy_epochs: int = 12
    clause_learn_rate: float = 0.05
    #: How much the clause model counts a phrase in each case, where that is not 1: for labels that lean to another.
    case_weights: dict[str, float] | None = None
    #: A phrase whose words all have a case this likely is left as it is.
    sure: float = 0.995
    #: How far below a word's best score an analysis may be, and still be given to it for the sake of its phrase.
    widest_gap: float = 7

    def __post_init__(self) -> None:
        super().__post_init__()
        templates = self.templates_for(words=TEMPLATES, clauses=clause_templates.TEMPLATES)
        linear = self.but(
            hidden=0, learn_rate=self.clause_learn_rate, min_count=max(self.min_count, 2), batch_items=100
        )
        self.word_model = Crf(self, templates["words"], is_chain=False)
        self.clause_model = Crf(linear, templates["clauses"], is_chain=False)
        self.clause_model.occasion = "word[before] word[first] word[last] word[after]"
        self.networks = [self.word_model, self.clause_model]
        self.lexicon = ListedForms.build({}, {})
        #: How much the first pass counts beside the clause model, which a small corpus cannot teach to beat it.
        self.trust = 0.0

    @cached_property
    def _case_of(self) -> Lengths:
        """A number for each analysis's case, 0 for none."""
        return numbered(["", *(analysis.case for analysis in self.analyses)])[1][1:]

    @cached_property
    def _traits(self) -> Keys:
        return trait_table(self.analyses)

    @cached_property
    def _words(self) -> WordCache:
        return WordCache(lambda words: self.word_model.summed(word_atoms(self.lexicon, words)))

    def predict(
        self,
        words: Sequence[str],
        lengths: Lengths,
        given: Iterable[Morphosyntax | None] = (),
        offsets: Floats | None = None,
    ) -> Tagging:
        tagging = Tagging(np.zeros(len(words), np.int64), np.zeros(len(words), np.float32))
        for span, block_lengths in blocks(lengths, _BLOCK):
            text = in_sentences(self._words(words[span]), block_lengths)
            scores = self.word_model.scores(text)
            if offsets is not None:
                scores += offsets[span]
            first_pass, doubts = self._doubts(text, scores, self.word_model)
            tagging.labels[span], tagging.confidences[span] = self._settle(first_pass, doubts, scores)
        return tagging

    def _doubts(self, text: Items, scores: Floats, word_model: Crf) -> tuple[FirstPass, Doubts]:
        assert text.lengths is not None
        labels, probabilities = shortlists(scores, word_model.links, text.lengths)
        words = np.arange(len(scores))
        cases, guesses = self._case_of[labels], labels[probabilities.argmax(axis=0), words]
        probabilities[cases == self._case_of[guesses]] = 0
        first_pass = FirstPass(guesses, 1 - probabilities.sum(axis=0), cases[probabilities.argmax(axis=0), words])
        return first_pass, doubtful_phrases(self._traits, text.atoms, text.lengths, first_pass, self.sure)

    def _leaning(self, first_pass: FirstPass, doubts: Doubts) -> Floats:
        """For each phrase, a score for the case that the first pass gave its last word."""
        leaning = np.zeros((len(doubts.lasts), len(self.clause_model.bias)), np.float32)
        cases = self._case_of[first_pass.guesses[doubts.lasts]]
        leaning[np.arange(len(cases)), cases] = -np.log(1.01 - first_pass.odds[doubts.lasts])
        return leaning

    def _settle(self, first_pass: FirstPass, doubts: Doubts, scores: Floats) -> Tagging:
        guesses, odds, _ = first_pass
        if doubts.phrases is None:
            return Tagging(guesses, odds)
        clause_scores = self.clause_model.scores(doubts.phrases)
        if self.trust:
            clause_scores += self.trust * self._leaning(first_pass, doubts)
        chances, sizes = exponentiate(clause_scores), doubts.lasts + 1 - doubts.firsts
        places = ranges(doubts.firsts, sizes)
        cases, confidences = chances.argmax(axis=1).repeat(sizes), (1 / chances.sum(axis=1)).repeat(sizes)
        if len(changed := (cases != self._case_of[guesses[places]]).nonzero()[0]):
            words = places[changed]
            fitting = np.where(cases[changed, None] == self._case_of, scores[words], -np.inf)
            # A phrase may have been cut wrongly, so a word follows it only into a case that its own form allows.
            allowed = fitting.max(axis=1) > scores[words].max(axis=1) - self.widest_gap
            guesses[words[allowed]] = fitting[allowed].argmax(axis=1)
            confidences[changed[~allowed]] = odds[words[~allowed]]
        odds[places] = confidences
        return Tagging(guesses, odds)

    def study(self, lessons: Sequence[CaseSentence], resources: Resources) -> Course:
        if "readings" in resources or "classes" in resources:
            self.lexicon = ListedForms.build(resources.get("readings", {}), resources.get("classes", {}))
        words, exercises = self._word_exercises(lessons)
        run = int(np.clip(len(lessons) // self.folds, 1, _RUN))
        fold_of = exercises.lessons // run % self.folds
        held_out: list[Exercises] = []
        for fold in np.unique(fold_of):
            rest = exercises.take(np.flatnonzero((fold_of != fold) | (fold_of == fold).all()))
            understudy = self._copy_of(self.word_model, epochs=self.understudy_epochs)
            self._ready(understudy, rest)
            understudy.fit(rest)
            held_out += self._clause_exercises(understudy, words, exercises, np.flatnonzero(fold_of == fold))
        self._ready(self.word_model, exercises)
        return self._course(exercises, held_out, choose_trust=True)

    def study_more(self, lessons: Sequence[CaseSentence]) -> Course:
        words, exercises = self._word_exercises(lessons)
        self.word_model.set_labels(len(self.analyses))
        self.word_model.admit(exercises)
        held_out = self._clause_exercises(self.word_model, words, exercises, np.arange(len(words)))
        return self._course(exercises, list(held_out), choose_trust=False)

    def _word_exercises(self, lessons: Sequence[CaseSentence]) -> tuple[list[Sequence[str]], Exercises]:
        """The words of each sequence, and the exercises on them."""
        numbers = self._number_analyses(lessons)
        owners, words = zip(*self._with_plain_copies(lessons), strict=True)
        flat, lengths = flatten(words)
        features = self.word_model.features(in_sentences(WordCache(partial(word_atoms, self.lexicon))(flat), lengths))
        gold = np.array([numbers[analysis] for owner in owners for analysis in lessons[owner].analyses])
        return list(words), Exercises(features, gold, lengths, weights_of(lessons)[list(owners)], np.array(owners))

    def _number_analyses(self, lessons: Sequence[CaseSentence]) -> dict[Morphosyntax | None, int]:
        counts = Counter(analysis for lesson in lessons for analysis in lesson.analyses if analysis)
        common = {*self.analyses, *(analysis for analysis, _ in counts.most_common(self.most_analyses))}
        kept = {found: found if found in common else Morphosyntax(found.pos, found.case) for found in counts}
        self.analyses = list(dict.fromkeys([*self.analyses, *kept.values()]))
        self.forget_derived()
        self.clause_model.set_labels(self._case_of.max() + 1)
        return {None: -1, **{found: self.analyses.index(analysis) for found, analysis in kept.items()}}

    def _with_plain_copies(self, lessons: Sequence[CaseSentence]) -> Iterator[tuple[int, Sequence[str]]]:
        for number, (lesson, draw) in enumerate(zip(lessons, self.word_model.rng.random(len(lessons)), strict=True)):
            yield number, lesson.words
            if draw < self.plain_share:
                retype = _RETYPINGS[int(draw / self.plain_share * len(_RETYPINGS))]
                yield number, [retype(strip_marks(word) or word) for word in lesson.words]

    def _copy_of(self, model: Crf, **settings: Any) -> Crf:
        copy = Crf(model.settings.but(**settings), is_chain=False)
        copy.load_state(model.to_state())
        return copy

    def _ready(self, model: Crf, exercises: Exercises) -> None:
        """Give a word model its labels, and the transitions, which are counted."""
        model.set_labels(len(self.analyses))
        if model.output is not None and not model.is_trained:
            # Analyses start by sharing weights as they share features, so that each teaches the others.
            model.output /= 2
            for values in zip(*self.analyses, strict=True):
                distinct, places = numbered(values)
                noise = model.noise(len(model.output), len(distinct))
                model.output += 0.6 * len(model.output) ** -0.5 * noise[:, places]
        counted = np.round(self.agreement * agreement_scores(self.analyses, exercises.gold, exercises.lengths), 1)
        model.transitions[:] = np.where(model.transitions, model.transitions, counted)

    def _clause_exercises(
        self, word_model: Crf, words: list[Sequence[str]], exercises: Exercises, chosen: Lengths
    ) -> Iterator[Exercises]:
        """On the phrases that a word model doubts in the chosen sentences. The offsets are its own leaning."""
        part, flat = exercises.take(chosen), flatten(pick(words, chosen))[0]
        each, cases = part.apart(), np.append(self._case_of, -1)[part.gold]
        cache = WordCache(partial(word_atoms, self.lexicon))
        for span, lengths in blocks(part.lengths, _BLOCK):
            scores = word_model.score_sums(word_model.table.rounded.sum(part.features[span]))
            first_pass, doubts = self._doubts(in_sentences(cache(flat[span]), lengths), scores, word_model)
            if doubts.phrases is not None:
                firsts, of_last = span.start + doubts.firsts, cases[span.start + doubts.lasts]
                # An article keeps its case before a name that turns out to have none.
                gold, features = np.where(of_last, of_last, cases[firsts]), self.clause_model.features(doubts.phrases)
                leaning = self._leaning(first_pass, doubts)
                weights = each.weights[firsts] * self._weight_of_case()[gold]
                yield replace(each.take(firsts), features=features, gold=gold, weights=weights, offsets=leaning)

    def _weight_of_case(self) -> Floats:
        """By each case's number, and last for an unknown one."""
        cases = dict.fromkeys(["", *(analysis.case for analysis in self.analyses)])
        return np.array([*((self.case_weights or {}).get(case, 1) for case in cases), 1], np.float32)

    def _course(self, words: Exercises, phrases: list[Exercises], *, choose_trust: bool) -> Course:
        nothing = np.zeros((0, len(self.clause_model.bias)), np.float32)
        clauses = Exercises.join([replace(words.take(np.arange(0)), offsets=nothing), *phrases])
        leaning, clauses.offsets = clauses.offsets, None
        if choose_trust and leaning is not None:
            cut, trial = len(leaning) * 2 // 3, self._copy_of(self.clause_model, epochs=self.understudy_epochs)
            trial.set_labels(leaning.shape[1])
            trial.fit(clauses.take(np.arange(cut)))
            scores, gold = trial.score_sums(trial.table.rounded.sum(clauses.features[cut:])), clauses.gold[cut:]
            self.trust = max(_TRUSTS, key=lambda trust: np.sum((scores + trust * leaning[cut:]).argmax(1) == gold))
        return {self.word_model: words, self.clause_model: clauses}
