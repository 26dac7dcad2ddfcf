"""The default restoring method: sources and letters propose spellings, and the sentence chooses among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_lowres.diacritics import letter_model, surroundings
from spacy_lowres.diacritics.candidates import Candidates
from spacy_lowres.diacritics.letter_model import LetterModel
from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, LONGEST_WORD, Lexicon
from spacy_lowres.diacritics.proposer import CLASSES, beyond_doubt, evidence_atoms, propose
from spacy_lowres.diacritics.reading import Context
from spacy_lowres.diacritics.speller import Corpus, MarkedText, Speller
from spacy_lowres.diacritics.usage import no_usage_classes, usage_classes
from spacy_lowres.features.sequences import Floats, Lengths, numbered, pick, ranges, starts
from spacy_lowres.features.templates import Atoms, Items, Templates
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course, Resources, TemplateLearner, folds
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.ranker import Ranker, group_softmax
from spacy_lowres.learn.saved import key_map, saved_as

_NO_CANDIDATES = Candidates.of([])._replace(
    notes={"score": np.zeros(0, np.float32), "classes": np.zeros((0, len(CLASSES)), np.uint32)}
)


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
        settings = Settings(epochs=self.letter_epochs, prune=2 * self.prune, batch_items=1500, seed=self.seed)
        return LetterModel(Crf(settings, self._given["letters"]))

    @cached_property
    def _templates(self) -> tuple[Templates, Templates]:
        """The ranker's: those of the evidence for a spelling, which needs no context, and the rest."""
        return self.ranker.templates.split(evidence_atoms(*self.lexicon.weights))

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
        self.ranker.add_templates(evidence_atoms(*self.lexicon.weights))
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
        log_odds = self.log_odds(distinct, lexicon.totals[lexicon.numbers(distinct)])
        proposals = propose(distinct, log_odds, lexicon, letters)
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

    def candidates(self, words: list[str], log_odds: Floats) -> Candidates:
        """Their notes are each one's score so far and its classes, unless its word is beyond doubt."""
        is_settled, spellings = beyond_doubt(words, self.lexicon)
        (doubtful,), candidates = (~is_settled).nonzero(), _NO_CANDIDATES
        if len(doubtful):
            proposals = propose(pick(words, doubtful), log_odds[doubtful], self.lexicon, self.letters)
            features = self._templates[0](Items(proposals.evidence))
            scores = proposals.log_priors + self.ranker.table.rounded.sum(features)[:, 0]
            notes = {"score": scores, "classes": np.array(list(proposals.classes.values())).T}
            candidates = Candidates(
                proposals.spellings, proposals.counts, group_softmax(scores, proposals.counts), notes
            )
        return candidates.among(~is_settled, spellings)

    def long_shots(self, words: list[str]) -> list[str]:
        spellings, owners, chances = self.letters.guesses(words, unlikely=0)
        found = words.copy()
        for _, spelling, owner in sorted(zip(chances.tolist(), spellings, owners.tolist(), strict=True)):
            if spelling != words[owner]:
                found[owner] = spelling
        return found

    def probabilities(self, context: Context, counts: Lengths, notes: Atoms, rows: Lengths) -> Floats:
        words, scores = np.arange(len(counts)).repeat(counts), notes["score"][rows]
        (marked,) = ((notes["classes"][rows, 0] != 0) & (counts[words] > 1)).nonzero()
        if len(marked):
            classes = dict(zip(CLASSES, notes["classes"][rows[marked]].T, strict=True))
            items = self._in_context(context, words[marked], classes)
            scores[marked] += self.ranker.table.rounded.sum(self._templates[1](items))[:, 0]
            if self.caution:
                scores /= 1 + self.caution * _unfamiliarity(context)[words]
        return group_softmax(scores, counts)

    def _in_context(self, context: Context, at: Lengths, classes: Atoms) -> Items:
        items = surroundings.in_context(context, at, classes)
        items.atoms["usage"] = self.usage[items.atoms["word"]]
        return items


def _unfamiliarity(context: Context) -> Floats:
    """For each word, the share of its sentence's words that have little evidence."""
    rare = np.add.reduceat(context.words["total"] < ENOUGH_EVIDENCE, starts(context.lengths), dtype=np.int64)
    return (rare / context.lengths).astype(np.float32).repeat(context.lengths)
