"""Cocks (2012), Diacritic Restoration and the Development of a Part-of-Speech Tagset for the Māori Language.

Naive Bayes chooses among the spellings of a word, or the forms of a letter. A feature (offset, length) is that many
bare words, or letters, starting so far from the target. With no features, the commonest spelling or form wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from spacy_lowres.diacritics.candidates import Candidates
from spacy_lowres.diacritics.lexicon import Lexicon
from spacy_lowres.diacritics.reading import Context
from spacy_lowres.diacritics.speller import Corpus, MarkedText
from spacy_lowres.errors import LowresError
from spacy_lowres.features.keys import Keys, combine, hash_strings
from spacy_lowres.features.sequences import Floats, Lengths, flatten, pick, split, starts, window
from spacy_lowres.features.templates import Atoms
from spacy_lowres.learn.learner import Resources
from spacy_lowres.learn.ranker import group_argmax, group_softmax
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.papers.bayes import NaiveBayes
from spacy_lowres.papers.plain_speller import PlainSpeller

Spans = list[tuple[int, int]]

LETTER_SETS: dict[str, Spans] = {
    "FSG1": [(offset, 1) for offset in range(-3, 4) if offset],
    "FSG2": [(offset, 1) for offset in range(-5, 6) if offset],
    "FSG3": [(offset, 3) for offset in range(-4, 3)],
    "FSG4": [(-3, 3), (-1, 3), (1, 3)],
    "FSG5": [(-3, 5), (-2, 5), (-1, 5)],
}
WORD_SETS: dict[str, Spans] = {
    "FSW1": [(-1, 1)],
    "FSW2": [(-2, 2)],
    "FSW3": [(-3, 3)],
    "FSW4": [(1, 1)],
    "FSW5": [(1, 2)],
    "FSW6": [(1, 3)],
    "FSW7": [(-1, 1), (-2, 2)],
    "FSW8": [(1, 1), (1, 2)],
    "FSW9": [(-1, 1), (1, 1)],
    "FSW10": [(-2, 2), (-1, 1), (1, 1), (1, 2)],
    "FSW11": [(-1, 3), (-2, 2), (1, 2), (-1, 4), (-2, 4)],
}
_FARTHEST = 50


@dataclass(kw_only=True)
class _BayesSpeller(PlainSpeller):
    saved = saved_as(bayes=NaiveBayes.from_state)

    #: The name of one of the thesis's sets, or a list of [offset, length].
    features: str | list[list[int]]
    named_sets: ClassVar[dict[str, Spans]]

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.features, str):
            self.require("features", self.named_sets)
        elif not all(map(_is_span, self.features)):
            raise LowresError(
                f"A feature is [offset, length], such as [-2, 2], with a length of 1 or more and neither number "
                f"beyond {_FARTHEST}. These are not: {self.features}."
            )

    def _keys(self, items: Keys, lengths: Lengths, at: Lengths) -> Keys:
        spans = self.named_sets[self.features] if isinstance(self.features, str) else self.features
        keys = [combine(*window(items, lengths, range(offset, offset + size), at=at)) for offset, size in spans]
        return np.array(keys, np.uint32).reshape(len(spans), len(at)).T

    def _fit(self, items: Keys, lengths: Lengths, at: Lengths, gold: Keys, weights: Floats) -> None:
        self.bayes = NaiveBayes.fit(self._keys(items, lengths, at), gold, weights, per_feature=True)

    def _scores(self, items: Keys, lengths: Lengths, at: Lengths, choices: Sequence) -> tuple[list, Floats, Lengths]:
        """The choices of the items `at` in one list, their scores, and how many each item has."""
        flat, counts = flatten(choices)
        return flat, self.bayes.scores(self._keys(items, lengths, at.repeat(counts)), hash_strings(flat)), counts


@dataclass(kw_only=True)
class WordBayes(_BayesSpeller):
    """Features stay within the sentence and count punctuation as words.

    An unknown word stays bare.
    """

    registered_as = "spacy_lowres.WordBayes.v1"

    features: str | list[list[int]] = "FSW11"
    named_sets = WORD_SETS

    def learn(self, lessons: Sequence[MarkedText], corpus: Corpus, earlier: Lexicon, resources: Resources) -> None:
        gold, sizes = hash_strings(corpus.spellings), self.lexicon.sizes
        at = np.flatnonzero(np.isin(gold, hash_strings(self.lexicon.spellings)[(sizes > 1).repeat(sizes)]))
        self._fit(*_with_punctuation(corpus.context, at), gold[at], corpus.weights[at])

    def candidates(self, words: list[str], log_odds: Floats) -> Candidates:
        counts = [self.lexicon.attested(word) or {word: 1.0} for word in words]
        shares = [{spelling: count / sum(seen.values()) for spelling, count in seen.items()} for seen in counts]
        return Candidates.of(shares)

    def probabilities(self, context: Context, counts: Lengths, notes: Atoms, rows: Lengths) -> Floats:
        at = np.flatnonzero(counts > 1)
        choices = list(map(self.lexicon.attested, pick(context.lower_words(), at)))
        _, scores, _ = self._scores(*_with_punctuation(context, at), choices)
        probabilities = super().probabilities(context, counts, notes, rows)
        probabilities[(counts > 1).repeat(counts)] = group_softmax(scores, counts[at])
        return probabilities


@dataclass(kw_only=True)
class LetterBayes(_BayesSpeller):
    """Features stay within the word, and a word counts as often as it occurs."""

    registered_as = "spacy_lowres.LetterBayes.v1"

    features: str | list[list[int]] = "FSG5"
    named_sets = LETTER_SETS

    def learn(self, lessons: Sequence[MarkedText], corpus: Corpus, earlier: Lexicon, resources: Resources) -> None:
        bare, marked, lengths = self.lexicon_letters()
        at = np.flatnonzero(np.isin(bare, hash_strings(self.forms)))
        self._fit(bare, lengths, at, marked[at], self.lexicon.evidence.repeat(lengths)[at])

    def spell(self, words: list[str]) -> list[str]:
        text, lengths = flatten(words)
        if at := [place for place, letter in enumerate(text) if letter in self.forms]:
            choices = [self.forms[text[place]] for place in at]
            forms, scores, counts = self._scores(hash_strings(text), lengths, np.array(at), choices)
            for place, best in zip(at, group_argmax(scores, counts).tolist(), strict=True):
                text[place] = forms[best]
        return list(map("".join, split(text, lengths)))


def _with_punctuation(context: Context, at: Lengths) -> tuple[Keys, Lengths, Lengths]:
    """The keys of the words and of the punctuation after them, their sentences' lengths, and where `at` now lies."""
    keys = np.column_stack([hash_strings(context.lower_words()), context.after])
    is_kept = np.column_stack([np.ones(len(keys), np.bool_), context.after != 0])
    sizes = is_kept.sum(axis=1)
    return keys[is_kept], np.add.reduceat(sizes, starts(context.lengths)), starts(sizes)[at]


def _is_span(span: object) -> bool:
    is_pair = isinstance(span, list | tuple) and [type(number) for number in span] == [int, int]
    return is_pair and abs(span[0]) <= _FARTHEST and 0 < span[1] <= _FARTHEST  # type: ignore[index]
