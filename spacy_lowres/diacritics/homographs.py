"""Whose word it is, where English has one with the same letters: *to* or *tō*, *pa* or *pā*."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.diacritics.passages import SWITCH_COSTS, Evidence, support
from spacy_lowres.diacritics.reading import Break, Context, Reading
from spacy_lowres.diacritics.surroundings import in_context
from spacy_lowres.features.cache import Columns
from spacy_lowres.features.sequences import Floats, Lengths, starts
from spacy_lowres.features.templates import Items, lines_of
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.network import Settings

#: `kind` is what a word alone says of its language; `left`, `right` and `sentence` are what the others say.
#: `company` counts the sentence's words that lean to the language, and those that lean to English.
#: The templates without a `word` are the ones that carry over to a restorer for another language.
TEMPLATES = """
    word; word capital before; word after; word left; word right; word sentence
    word kind[-1] before; word kind[+1] after; word kind[-1] kind[+1]; word capital capital[-1] capital[+1]
    word word[-1]; word word[+1]; word word[-2]; word word[+2]; word word[+1] capital[+1]; word[-1]; word[+1]
    word company; word capital company; company; capital company kind[+1]; word left kind[+1]; word kind[-2] kind[-1]
    word company capital[+1]; word company kind[+1]
    left right; left before; right after; kind left; kind right; kind sentence; capital before
    kind[-1] kind[+1]; kind[-2] kind[-1] before; kind[+1] kind[+2] after; capital[+1] kind[+1]; capital[-1] kind[-1]
"""
# With more support than this, a word is too deep in the language's own text to be English.
_SURE = 70
_WITHIN_LINES = SWITCH_COSTS * (np.arange(len(Break)) < Break.LINE)
_SHORT, _LEANING = 2, 10
_STEPS = np.array([-80, -45, -30, -16, -5, 5, 16, 30, 45, 80])


class MixedText:
    """Some text, with the `Speller.word_languages` of each of its words and what the others say of it."""

    def __init__(self, context: Context, words: Columns, evidence: Evidence, breaks: NDArray[np.uint32]) -> None:
        self.context, self.words, self.evidence = context, words, evidence
        self.left, self.right = support(evidence, breaks)
        #: Above 0 in a passage of the language's own.
        self.margins = self.left + evidence + self.right
        # Whose a word is must not depend on the lines around it, which may be of either language.
        if (breaks == Break.LINE.value).any():
            self.left, self.right = support(evidence, breaks, _WITHIN_LINES)
        # One English word may join a greeting to a name: "haere mai to Te Papa".
        is_exposed = self.margins <= _SURE
        is_exposed[:-1] |= words["is_name"][1:] & (breaks[1:-1] == 0)
        #: The words that may be English. Inside English, a word of a letter or two may be anyone's.
        self.is_contested = np.where(words["is_english"], is_exposed, (words["size"] <= _SHORT) & (self.margins <= 0))

    def items(self, at: Lengths) -> Items:
        lengths = self.context.lengths
        each = np.array([self.evidence, self.evidence > _LEANING, self.evidence < -_LEANING])
        sentence, own, english = (np.add.reduceat(each, starts(lengths), axis=1).repeat(lengths, axis=1) - each)[:, at]
        others = {"left": _steps(self.left[at]), "right": _steps(self.right[at]), "sentence": _steps(sentence)}
        items = in_context(self.context, at, others | {"company": 2 + np.minimum(own, 3) + 4 * np.minimum(english, 2)})
        items.atoms["kind"] = _steps(self.evidence) + 16 * self.words["is_loan"] + 32 * self.words["is_english"]
        return items


class Homographs(Crf):
    """A classifier that learns from mixed text."""

    def __init__(self) -> None:
        super().__init__(Settings(epochs=12, dropout=0.4, min_count=3, prune=0.04), lines_of(TEMPLATES), is_chain=False)

    def learn(self, lines: Sequence[str], word_languages: Callable[[list[str]], Columns]) -> None:
        """In the lines, the words of the restorer's own language are in braces."""
        pieces = [re.split("[{}]", strip_marks(line)) for line in lines]
        reading = Reading(list(map("".join, pieces)))
        is_own = [number % 2 for line in pieces for number, piece in enumerate(line) for _ in WORD.findall(piece)]
        forms = word_languages(reading.forms)
        words: Columns = {name: column[reading.numbers] for name, column in forms.items()}
        breaks = reading.breaks(np.array(list(map(str.islower, reading.words))))
        text = MixedText(reading.context(reading.forms, breaks), words, words["evidence"], breaks)
        at = np.flatnonzero(text.is_contested & ~words["is_borrowed"])
        ones = np.ones(len(at), np.int64)
        self.set_labels(2)
        self.fit(
            Exercises(self.features(text.items(at)), np.array(is_own, np.int64)[at], ones, ones.astype(np.float32), at)
        )

    def chances(self, text: MixedText, at: Lengths) -> Floats:
        """That the words at these places are the language's own."""
        if not self.is_trained:
            return (text.margins[at] > 0).astype(np.float32)
        english, own = self.scores(text.items(at)).T
        return np.exp(-np.logaddexp(0, english - own))


def _steps(evidence: Evidence) -> Lengths:
    return 2 + _STEPS.searchsorted(evidence)
