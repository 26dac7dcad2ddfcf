"""The default restoring method: sources and letters propose spellings, and the sentence chooses among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

import numpy as np

from spacy_lowres.diacritics.letter_model import LetterModel
from spacy_lowres.diacritics.lexicon import LONGEST_WORD, Lexicon
from spacy_lowres.diacritics.proposer import beyond_doubt, propose
from spacy_lowres.diacritics.reading import Context
from spacy_lowres.diacritics.speller import Candidates, Corpus, MarkedText, Speller
from spacy_lowres.diacritics.surroundings import candidate_features
from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.sequences import Floats, Lengths, numbered, pick, ranges, split, starts
from spacy_lowres.learn.crf import CrfSettings
from spacy_lowres.learn.learner import Resources, State, folds
from spacy_lowres.learn.ranker import fit_ranker, group_softmax
from spacy_lowres.learn.table import Table, Weights

# A small lexicon gets more passes, up to about this many words in all.
_LETTER_STEPS = 120_000


@dataclass(kw_only=True)
class ContextSpeller(Speller):
    """`spacy_lowres.ContextSpeller.v1`.

    The ranker learns from proposals that were made without the text in question, so it knows how far to trust each
    source on new text, and its probabilities hold there.
    """

    #: Whether a word's marks can depend on those of the words it agrees with. Māori is faster without.
    agreement: bool = True
    epochs: int = 12
    learn_rate: float = 0.06
    dropout: float = 0.35
    letter_epochs: int = 4
    folds: int = 5
    #: Features whose weights stay below this are not kept.
    prune: float = 0.025
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self._letters = LetterModel(())
        self._ranker = Table.empty()

    def learn(self, lessons: Sequence[MarkedText], corpus: Corpus, earlier: Lexicon, resources: Resources) -> None:
        parts = []
        for fold in folds(len(lessons), self.folds):
            rest = Corpus.read([*lessons[: fold.start], *lessons[fold.stop :]])
            lexicon = earlier.extended(rest.counts() or corpus.counts(), resources.get("word_lists", {}))
            # A letter model that was inherited has not seen the held-out text either, and saves training one.
            letters = self._letters if self._letters.is_trained else self._letter_model(lexicon)
            parts.append(self._choices(Corpus.read(lessons[fold]), lexicon, letters))
        features, offsets, counts, is_gold, weights, dropout = (
            np.concatenate(part) for part in zip(*parts, strict=True)
        )
        ranker = Weights(features, 1, 2, self._ranker)
        fit_ranker(
            ranker,
            features,
            offsets,
            counts,
            is_gold,
            weights,
            n_epochs=self.epochs,
            learn_rate=self.learn_rate,
            dropout=dropout[: features.shape[1]],
            seed=self.seed,
        )
        self._ranker = ranker.rounded(0.01, self.prune)
        self._letters = self._letter_model(self.lexicon)

    def _letter_model(self, lexicon: Lexicon) -> LetterModel:
        """Learns from each word once, as rare words are the ones most like the unknown."""
        spellings = {}
        for word in lexicon.words:
            attested = lexicon.attested(word)
            if total := sum(attested.values()):
                spellings.update({s: count / max(total, 1) for s, count in attested.items() if count > total / 5})
        epochs = max(self.letter_epochs, min(12, _LETTER_STEPS // (len(spellings) + 1)))
        settings = CrfSettings(epochs=epochs, min_count=2, prune=2 * self.prune, batch_items=1500, seed=self.seed)
        return self._letters.trained(spellings, self.marked_letters, settings)

    def _choices(self, held_out: Corpus, lexicon: Lexicon, letters: LetterModel) -> tuple[np.ndarray, ...]:
        """The ranker's training items: the words that have several proposals, the right one among them."""
        distinct, numbers = numbered([form[:LONGEST_WORD].lower() for form in held_out.context.forms] or ["a"])
        proposals = propose(distinct, self.nativeness_by(lexicon, distinct)[:, 1], lexicon, letters)
        places = {spelling: place for place, spelling in enumerate(proposals.spellings)}
        types = numbers[held_out.context.numbers]
        gold = np.array([places.get(spelling, -1) for spelling in held_out.spellings], np.int64)
        firsts, counts = starts(proposals.counts)[types], proposals.counts[types]
        items = np.flatnonzero((counts > 1) & (gold >= firsts) & (gold < firsts + counts) & (held_out.weights > 0))
        rows = ranges(firsts[items], counts[items])
        joined = candidate_features(
            held_out.context, items.repeat(counts[items]), proposals.classes[rows], self.agreement
        )
        joined *= proposals.classes[rows, :1] != 0
        dropout = np.array([0] * proposals.features.shape[1] + [self.dropout] * joined.shape[1], np.float32)
        return (
            np.hstack([proposals.features[rows], joined]),
            proposals.log_priors[rows],
            counts[items],
            rows == gold[items].repeat(counts[items]),
            held_out.weights[items],
            dropout,
        )

    def _describe(self, words: list[str]) -> list[tuple[Candidates, bytes]]:
        """Each word's candidates and a row for each: its score so far and its classes."""
        described: dict[str, tuple[Candidates, bytes]] = {
            word: ({spelling: 1.0}, b"") for word, spelling in beyond_doubt(words, self.lexicon).items()
        }
        if doubtful := [word for word in words if word not in described]:
            described.update(zip(doubtful, self._weigh(doubtful), strict=True))
        return list(map(described.__getitem__, words))

    def _weigh(self, words: list[str]) -> list[tuple[Candidates, bytes]]:
        proposals = propose(words, self.nativeness(words)[:, 1], self.lexicon, self._letters)
        scores = proposals.log_priors + self._ranker.sum(proposals.features)[:, 0]
        priors = list(zip(proposals.spellings, group_softmax(scores, proposals.counts).tolist(), strict=True))
        rows = np.column_stack([scores.view(np.uint32), proposals.classes])
        return list(
            zip(
                map(dict, split(priors, proposals.counts)),
                split(rows.tobytes(), proposals.counts * rows[0].nbytes),
                strict=True,
            )
        )

    @cached_property
    def _described(self) -> WordCache[tuple[Candidates, bytes]]:
        return WordCache(self._describe)

    def candidates(self, words: list[str]) -> list[Candidates]:
        return [candidates for candidates, _ in self._described(words)]

    def probabilities(self, context: Context, counts: Lengths) -> Floats:
        items = np.flatnonzero(counts > 1)
        probabilities = np.ones(counts.sum(), np.float32)
        if len(items):
            item_counts, numbers = counts[items], context.numbers[items]
            form_counts = np.zeros(len(context.forms), np.int64)
            form_counts[numbers] = item_counts
            described = self._described(list(map(str.lower, pick(context.forms, form_counts.nonzero()[0]))))
            rows = np.frombuffer(b"".join(map(itemgetter(1), described)), np.uint32).reshape(form_counts.sum(), -1)
            rows = rows.take(ranges(starts(form_counts)[numbers], item_counts), axis=0)
            marked = np.flatnonzero(rows[:, 1])
            scores = rows[:, 0].copy().view(np.float32)
            features = candidate_features(context, items.repeat(item_counts)[marked], rows[marked, 1:], self.agreement)
            scores[marked] += self._ranker.sum(features)[:, 0]
            probabilities[(counts > 1).repeat(counts)] = group_softmax(scores, item_counts)
        return probabilities

    def to_state(self) -> State:
        return {
            **super().to_state(),
            "letters": self._letters.to_state(),
            "ranker": self._ranker.to_state(),
            "agreement": self.agreement,
        }

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self._letters = LetterModel.from_state(state["letters"])
        self._ranker = Table.from_state(state["ranker"])
        self.agreement = state["agreement"]
