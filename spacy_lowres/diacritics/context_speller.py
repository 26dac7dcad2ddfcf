"""The default restoring method: sources and letters propose spellings, and the sentence chooses among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from spacy_lowres.diacritics import letter_model, surroundings
from spacy_lowres.diacritics.letter_model import LetterModel
from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, LONGEST_WORD, Lexicon
from spacy_lowres.diacritics.proposer import CLASSES, beyond_doubt, evidence_atoms, propose
from spacy_lowres.diacritics.reading import Context
from spacy_lowres.diacritics.speller import Candidates, Corpus, MarkedText, Speller
from spacy_lowres.diacritics.usage import no_usage_classes, usage_classes
from spacy_lowres.features.cache import Columns, Parts, WordCache
from spacy_lowres.features.sequences import Floats, Lengths, numbered, pick, ranges, split, starts
from spacy_lowres.features.templates import Atoms, Items, Templates
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course, Resources, TemplateLearner, folds
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.ranker import Ranker, group_softmax
from spacy_lowres.learn.saved import key_map, saved_as

_NO_SPELLINGS = {"score": np.zeros(0, np.float32), **dict.fromkeys(CLASSES, np.zeros(0, np.uint32))}


@dataclass(kw_only=True)
class ContextSpeller(TemplateLearner[MarkedText], Speller):
    """Its networks are "ranker" and "letters".

    The ranker learns from proposals that were made without the text in question, so it knows how far to trust each
    source on new text, and its probabilities hold there. The letter model makes those proposals, so it learns first.
    """

    registered_as = "spacy_lowres.ContextSpeller.v1"
    saved = saved_as("ranker", "letters", "caution", usage=key_map)

    #: Whether a word's marks can depend on those of the words it agrees with. Māori is faster without.
    agreement: bool = True
    epochs: int = 12
    learn_rate: float = 0.06
    dropout: float = 0.35
    letter_epochs: int = 5
    folds: int = 5
    #: Features whose weights stay below this are not kept.
    prune: float = 0.025
    #: How far probabilities are evened out in a sentence of unfamiliar words, where the ranker is too sure.
    caution: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        context = surroundings.TEMPLATES + surroundings.AGREEMENT * self.agreement
        self._given = self.templates_for(ranker=context, letters=letter_model.TEMPLATES)
        settings = Settings(min_count=2, precision=0.01, prune=self.prune, batch_items=1000, seed=self.seed)
        settings = settings.but(epochs=self.epochs, learn_rate=self.learn_rate, dropout=self.dropout)
        self.ranker, self.letters = Ranker(settings, self._given["ranker"]), self._new_letter_model()
        self.usage = no_usage_classes()
        self.networks = [self.ranker, self.letters.crf]

    def _new_letter_model(self) -> LetterModel:
        settings = Settings(
            epochs=self.letter_epochs, prune=2 * self.prune, batch_items=1500, seed=self.seed
        )
        return LetterModel(Crf(settings, self._given["letters"]))

    @cached_property
    def _templates(self) -> tuple[Templates, Templates]:
        """The ranker's: those of the evidence for a spelling, which needs no context, and the rest."""
        return self.ranker.templates.split(evidence_atoms(self.lexicon.weights))

    def study(self, lessons: Sequence[MarkedText], resources: Resources) -> Course:
        corpus, earlier = self.count(lessons, resources)
        if not self.ranker.is_trained:
            self.usage = usage_classes(corpus.context)
        self._add_templates()
        parts, word_lists = [], self.word_lists(resources)
        for fold in folds(len(lessons), self.folds):
            rest = Corpus.read([*lessons[: fold.start], *lessons[fold.stop :]], self.as_read)
            lexicon = earlier.extended(rest.counts() or corpus.counts(), word_lists)
            # A letter model that was inherited has not seen the held-out text either, and saves training one.
            letters = self.letters if self.letters.crf.is_trained else self._taught(self._new_letter_model(), lexicon)
            parts.append(self._choices(Corpus.read(lessons[fold], self.as_read), lexicon, letters))
            parts[-1].lessons += fold.start
        self._taught(self.letters, self.lexicon)
        return {self.ranker: Exercises.join(parts)}

    def study_more(self, lessons: Sequence[MarkedText]) -> Course:
        self._add_templates()
        corpus = Corpus.read(lessons, self.as_read)
        choices = self._choices(corpus, self.lexicon, self.letters)
        self.add_counts(corpus)
        return {self.ranker: choices}

    def _add_templates(self) -> None:
        self.ranker.add_templates(evidence_atoms(self.lexicon.weights))
        self.forget_derived()
        self.ranker.spared = len(self._templates[0].lines)

    def _taught(self, letters: LetterModel, lexicon: Lexicon) -> LetterModel:
        """It learns from each word once, as rare words are the ones most like the unknown."""
        spellings = {}
        for word in lexicon.words:
            attested = lexicon.attested(word)
            if total := sum(attested.values()):
                spellings.update({s: count / max(total, 1) for s, count in attested.items() if count > total / 5})
        letters.fit(spellings, self.marked_letters)
        return letters

    def _choices(self, held_out: Corpus, lexicon: Lexicon, letters: LetterModel) -> Exercises:
        """On the words that have several proposals, the right one among them."""
        context = held_out.context._replace(forms=held_out.context.forms or ["a"])
        distinct, numbers = numbered([form[:LONGEST_WORD].lower() for form in context.forms])
        proposals = propose(distinct, self.nativeness_by(lexicon, distinct)["log_odds"], lexicon, letters)
        places = {spelling: place for place, spelling in enumerate(proposals.spellings)}
        types = numbers[context.numbers]
        gold = np.array([places.get(spelling, -1) for spelling in held_out.spellings], np.int64)
        firsts, counts = starts(proposals.counts)[types], proposals.counts[types]
        words = np.flatnonzero((counts > 1) & (gold >= firsts) & (gold < firsts + counts) & (held_out.weights > 0))
        rows, counts = ranges(firsts[words], counts[words]), counts[words]
        classes = {name: keys[rows] for name, keys in proposals.classes.items()}
        of_evidence, of_context = self._templates
        joined = of_context(self._in_context(context, words.repeat(counts), classes))
        features = np.hstack(
            [of_evidence(Items(proposals.evidence))[rows], joined * (classes["spelling"] != 0)[:, None]]
        )
        is_right = rows == gold[words].repeat(counts)
        return Exercises(
            features, is_right, counts, held_out.weights[words], held_out.lessons[words], proposals.log_priors[rows]
        )

    @cached_property
    def _words(self) -> WordCache:
        return WordCache(self._describe)

    def _describe(self, words: list[str]) -> Columns:
        """Each word's candidates and, unless it is beyond doubt, each one's score so far and its classes."""
        candidates = {word: {spelling: 1.0} for word, spelling in beyond_doubt(words, self.lexicon).items()}
        is_doubtful = np.array([word not in candidates for word in words])
        spellings = Parts(np.zeros(len(words), np.int64), _NO_SPELLINGS)
        if doubtful := list(compress(words, is_doubtful)):
            proposals = propose(doubtful, self.nativeness(doubtful)["log_odds"], self.lexicon, self.letters)
            scores = (
                proposals.log_priors
                + self.ranker.table.rounded.sum(self._templates[0](Items(proposals.evidence)))[:, 0]
            )
            priors = list(zip(proposals.spellings, group_softmax(scores, proposals.counts).tolist(), strict=True))
            candidates.update(zip(doubtful, map(dict, split(priors, proposals.counts)), strict=True))
            spellings.sizes[is_doubtful] = proposals.counts
            spellings = Parts(spellings.sizes, {"score": scores, **proposals.classes})
        return {"candidates": [candidates[word] for word in words], "spellings": spellings}

    def candidates(self, words: list[str]) -> list[Candidates]:
        return list(self._words(words)["candidates"]) if words else []

    def probabilities(self, context: Context, counts: Lengths) -> Floats:
        probabilities = np.ones(counts.sum(), np.float32)
        if len(words := np.flatnonzero(counts > 1)):
            forms, numbers = np.unique(context.numbers[words], return_inverse=True)
            sizes, columns = self._words(list(map(str.lower, pick(context.forms, forms))))["spellings"]
            rows = ranges(starts(sizes)[numbers], counts[words])
            scores, marked = columns["score"][rows], np.flatnonzero(columns["spelling"][rows])
            classes = {name: columns[name][rows[marked]] for name in CLASSES}
            items = self._in_context(context, words.repeat(counts[words])[marked], classes)
            scores[marked] += self.ranker.table.rounded.sum(self._templates[1](items))[:, 0]
            if self.caution:
                scores /= 1 + self.caution * self._unfamiliarity(context)[words].repeat(counts[words])
            probabilities[(counts > 1).repeat(counts)] = group_softmax(scores, counts[words])
        return probabilities

    def _in_context(self, context: Context, at: Lengths, classes: Atoms) -> Items:
        items = surroundings.in_context(context, at, classes)
        items.atoms["usage"] = self.usage[items.atoms["word"]]
        return items

    def _unfamiliarity(self, context: Context) -> Floats:
        """For each word, the share of its sentence's words that have little evidence."""
        totals = self.lexicon.totals[self.lexicon.numbers(list(map(str.lower, context.forms)))]
        rare = np.add.reduceat(totals[context.numbers] < ENOUGH_EVIDENCE, starts(context.lengths), dtype=np.int64)
        return (rare / context.lengths).astype(np.float32).repeat(context.lengths)
