"""Whose word it is, where English has one with the same letters: *to* or *tō*, *pa* or *pā*."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.diacritics.passages import Evidence, support
from spacy_lowres.diacritics.reading import Context, Reading
from spacy_lowres.diacritics.surroundings import in_context
from spacy_lowres.features.cache import Columns
from spacy_lowres.features.sequences import Floats, Lengths, sizes_of, starts
from spacy_lowres.features.templates import Items, lines_of
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.network import Settings

#: `kind` is what a word alone says of its language; `left`, `right` and `sentence` are what the others say.
#: The templates without a `word` are the ones that carry over to a restorer for another language.
TEMPLATES = """
    word; word capital before; word after; word left; word right; word sentence
    word kind[-1] before; word kind[+1] after; word kind[-1] kind[+1]; word capital capital[-1] capital[+1]
    word word[-1]; word word[+1]; word word[-2]; word word[+2]; word word[+1] capital[+1]; word[-1]; word[+1]
    left right; left before; right after; kind left; kind right; kind sentence; capital before
    kind[-1] kind[+1]; kind[-2] kind[-1] before; kind[+1] kind[+2] after; capital[+1] kind[+1]; capital[-1] kind[-1]
"""
# With more support than this, a word is too deep in the language's own text to be English.
_SURE = 70
_SHORT = 2
_STEPS = np.array([-80, -45, -30, -16, -5, 5, 16, 30, 45, 80])


class Surroundings(NamedTuple):
    """Some text, the `Speller.word_languages` of each of its words, and their `support`."""

    context: Context
    words: Columns
    evidence: Evidence
    left: Evidence
    right: Evidence

    @classmethod
    def of(cls, context: Context, words: Columns, evidence: Evidence, breaks: NDArray[np.uint32]) -> "Surroundings":
        return cls(context, words, evidence, *support(evidence, breaks))

    @property
    def margins(self) -> Evidence:
        """Above 0 in a passage of the language's own."""
        return self.left + self.evidence + self.right

    @property
    def is_contested(self) -> NDArray[np.bool_]:
        """Inside English, a word of a letter or two may be anyone's."""
        margins = self.margins
        return np.where(self.words["is_english"], margins <= _SURE, (self.words["size"] <= _SHORT) & (margins <= 0))

    def items(self, at: Lengths) -> Items:
        sentences = np.add.reduceat(self.evidence, starts(self.context.lengths)).repeat(self.context.lengths)
        others = {"left": self.left[at], "right": self.right[at], "sentence": sentences[at] - self.evidence[at]}
        items = in_context(self.context, at, {name: _steps(values) for name, values in others.items()})
        items.atoms["kind"] = _steps(self.evidence) + 16 * self.words["is_loan"] + 32 * self.words["is_english"]
        return items


class Homographs(Crf):
    """A classifier that learns from mixed text."""

    def __init__(self) -> None:
        super().__init__(Settings(epochs=6, dropout=0.25, min_count=3, prune=0.08), lines_of(TEMPLATES), is_chain=False)

    def learn(self, lines: Sequence[str], word_languages: Callable[[list[str]], Columns]) -> None:
        """In the lines, the words of the restorer's own language are in braces."""
        pieces = [re.split("[{}]", strip_marks(line)) for line in lines]
        reading = Reading(list(map("".join, pieces)))
        is_own = [number % 2 for line in pieces for number, piece in enumerate(line) for _ in WORD.findall(piece)]
        forms = word_languages(reading.forms) | {"size": sizes_of(reading.forms)}
        words: Columns = {name: column[reading.numbers] for name, column in forms.items()}
        breaks = reading.breaks(np.array(list(map(str.islower, reading.words))))
        text = Surroundings.of(reading.context(reading.forms, breaks), words, words["evidence"], breaks)
        at = np.flatnonzero(text.is_contested & (words["total"] > 0))
        ones = np.ones(len(at), np.int64)
        self.set_labels(2)
        self.fit(
            Exercises(self.features(text.items(at)), np.array(is_own, np.int64)[at], ones, ones.astype(np.float32), at)
        )

    def chances(self, text: Surroundings, at: Lengths) -> Floats:
        """That the words at these places are the language's own."""
        if not self.is_trained:
            return (text.margins[at] > 0).astype(np.float32)
        english, own = self.scores(text.items(at)).T
        return np.exp(-np.logaddexp(0, english - own))


def _steps(evidence: Evidence) -> Lengths:
    return 2 + _STEPS.searchsorted(evidence)
