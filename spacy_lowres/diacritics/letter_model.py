"""Marks from letters alone, for words that no text or list has shown."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from spacy_lowres.diacritics.marks import letters, marks_of, strip_marks
from spacy_lowres.features.keys import Keys, code_points, running_keys
from spacy_lowres.features.sequences import Floats, Lengths, pick, positions, sizes_of, window
from spacy_lowres.features.templates import Items
from spacy_lowres.features.words import capped
from spacy_lowres.learn.crf import Crf, only
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.letter_ngrams import LetterNgrams
from spacy_lowres.learn.saved import Saved, State, saved_as

#: `letters[0,1]` is the letter itself. `vowels` runs likewise over the vowels alone, which is what harmony goes by.
TEMPLATES = (
    ";".join(f"letters[{-left},{right}]" for left in range(6) for right in range(1, min(7, 8 - left) + 2))
    + """
    letters[-4,-1] letters[0,1]; letters[2,5] letters[0,1]; letters[3,6] letters[0,1]
    letters[0,1] from_start; letters[0,1] from_end
    vowels[-1,1]; vowels[0,2]; vowels[-1,2]; vowels[-2,1]; vowels[0,3]; vowels[0,4]; vowels[-2,3]
"""
)
_REACH = 7
_VOWEL_OFFSETS = range(-2, 4)
_VOWELS = np.zeros(128, np.bool_)
_VOWELS[code_points("aeiou")] = True
_UNLIKELY = 0.015
_MOST_RIVALS = 4
_NGRAM_ORDER, _NGRAM_WEIGHT = 6, 0.35
# Stands in for letters that Unicode writes with several code points, so that each letter is one array item.
_PRIVATE_USE = 0xF0000


class Guesses(NamedTuple):
    """Spellings, the number of the word that each is of, and its probability."""

    spellings: list[str]
    owners: Lengths
    chances: np.ndarray


class _Targets(NamedTuple):
    """The letters of some words that could take a mark."""

    items: Items
    #: How many each word has.
    lengths: Lengths
    #: Which letter each is, the number of its word, and its place there.
    bases: Lengths
    owners: Lengths
    places: Lengths
    #: The words with spaces between, and each letter's place in that.
    text: Keys
    in_text: Lengths


class LetterModel(Saved):
    """A chain over the letters that can take marks, so that neighbouring vowels can agree. Its labels are marks."""

    saved = saved_as("crf", "marked_letters", "marks", ngrams=LetterNgrams.from_state)

    def __init__(self, crf: Crf) -> None:
        self.crf = crf
        self.marked_letters: list[str] = []
        self.marks = [""]

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self._add_letters(())

    def _add_letters(self, marked_letters: Iterable[str]) -> None:
        self.marked_letters = sorted({*self.marked_letters, *marked_letters})
        self.marks = [*self.marks, *sorted(set(map(marks_of, self.marked_letters)) - set(self.marks))]
        self._bases = np.unique(code_points(strip_marks("".join(self.marked_letters))))
        self._codes = np.zeros((len(self._bases), len(self.marks)), np.uint32)
        self._long_forms: dict[int, str] = {}
        self._labels: dict[str, int] = {}
        for number, letter in enumerate((*map(chr, self._bases.tolist()), *self.marked_letters), _PRIVATE_USE):
            if len(letter) > 1:
                self._long_forms[number] = letter
            self._labels[letter] = label = self.marks.index(marks_of(letter))
            base = self._bases.searchsorted(ord(strip_marks(letter)))
            self._codes[base, label] = number if len(letter) > 1 else ord(letter)
        self._allowed = self._codes != 0

    def fit(self, spellings: Mapping[str, float], marked_letters: Iterable[str]) -> None:
        """Learn, or go on learning, from spellings with these weights."""
        self._add_letters(marked_letters)
        found = self._targets([strip_marks(spelling) for spelling in spellings])
        spelt = list(map(letters, spellings))
        places = zip(found.owners.tolist(), found.places.tolist(), strict=True)
        gold = np.array([self._labels.get(spelt[word][place], 0) for word, place in places], np.int64)
        stand_ins = {letter: chr(code) for code, letter in self._long_forms.items()}
        self.ngrams = LetterNgrams.fit([["".join(map(stand_ins.get, word, word)) for word in spelt]], _NGRAM_ORDER)
        weights, allowed = np.array(list(spellings.values()), np.float32), only(self._allowed[found.bases])
        self.crf.set_labels(len(self.marks))
        self.crf.fit(
            Exercises(self.crf.features(found.items), gold, found.lengths, weights, np.arange(len(spelt)), allowed)
        )

    def guesses(self, words: Sequence[str], unlikely: float = _UNLIKELY) -> Guesses:
        """Each word's likeliest spelling, and those that differ from it in one doubtful letter."""
        found = self._targets(words)
        marginals = self.crf.marginals(self.crf.scores(found.items) + only(self._allowed[found.bases]), found.lengths)
        items, labels = np.arange(len(marginals)), marginals.argmax(axis=1)
        sureness = marginals[items, labels]
        text = found.text.copy()
        text[found.in_text] = self._codes[found.bases, labels]
        spellings = text.tobytes().decode("utf-32-le").split()
        chances = np.exp(np.bincount(found.owners, np.log(sureness), len(words)))

        marginals[items, labels] = 0
        items, labels = ((marginals > unlikely) & self._allowed[found.bases]).nonzero()
        guesses = Guesses(spellings, np.arange(len(words)), chances)
        if len(items):
            odds = marginals[items, labels] / sureness[items]
            codes = self._codes[found.bases[items], labels]
            guesses = self._rescored(_with_rivals(guesses, found.owners[items], found.places[items], codes, odds))
        if self._long_forms:
            guesses.spellings[:] = " ".join(guesses.spellings).translate(self._long_forms).split()
        # Rounded, so that a word's guesses cannot depend on its batch.
        return guesses._replace(chances=guesses.chances.round(4))

    def _rescored(self, guesses: Guesses) -> Guesses:
        """The chain reads only bare letters, so n-grams of marked ones have a say between rival spellings."""
        spellings, owners, chances = guesses
        (rivals,) = (np.bincount(owners)[owners] > 1).nonzero()
        scores = self.ngrams.log_probabilities(pick(spellings, rivals))[:, 0]
        owners, before = owners[rivals], chances[rivals]
        after = before * np.exp(_NGRAM_WEIGHT * scores.astype(np.float64))
        chances[rivals] = after * np.bincount(owners, before)[owners] / np.bincount(owners, after)[owners]
        return guesses

    def _targets(self, words: Sequence[str]) -> _Targets:
        sizes = sizes_of(words)
        margin = " " * _REACH
        text = code_points(margin + margin.join(words) + margin)
        bases = self._bases.searchsorted(text)
        is_target = self._bases.take(bases, mode="clip") == text
        targets = np.flatnonzero(is_target)
        firsts = (sizes + _REACH).cumsum() - sizes
        owners = firsts.searchsorted(targets, "right") - 1
        places = targets - firsts[owners]
        runs = running_keys(text[targets + np.arange(-_REACH, _REACH + 1)[:, None]])
        kept = np.flatnonzero(_VOWELS.take(text, mode="clip") | is_target)
        skeleton_lengths = np.diff(kept.searchsorted(firsts), append=len(kept))
        vowels = running_keys(~window(text[kept], skeleton_lengths, _VOWEL_OFFSETS, at=kept.searchsorted(targets)))
        lengths = np.bincount(owners, minlength=len(words))
        atoms = {"from_start": capped(places, 9) + 1, "from_end": capped(sizes[owners] - places, 9) + 11}
        spans = {"letters": partial(_run, runs, -_REACH), "vowels": partial(_run, vowels, _VOWEL_OFFSETS[0])}
        return _Targets(Items(atoms, lengths, spans=spans), lengths, bases[targets], owners, places, text, targets)


def _run(sums: Keys, first: int, starts: Lengths, ends: Lengths) -> Keys:
    """From `running_keys` that start at the offset `first`. A run goes no further than they do."""
    return sums.take(ends.ravel() - first, axis=0, mode="clip") - sums.take(starts.ravel() - first, axis=0, mode="clip")


def _with_rivals(best: Guesses, owners: Lengths, places: Lengths, codes: Keys, odds: Floats) -> Guesses:
    """Add the likeliest few of the spellings that have another letter at one place."""
    order = np.lexsort((-odds.round(3), owners))
    order = order[positions(np.bincount(owners)) < _MOST_RIVALS]
    owners = owners[order]
    originals = pick(best.spellings, owners)
    rivals = [
        word[:place] + chr(code) + word[place + 1 :]
        for word, place, code in zip(originals, places[order].tolist(), codes[order].tolist(), strict=True)
    ]
    chances = best.chances[owners] * odds[order]
    return Guesses(best.spellings + rivals, np.append(best.owners, owners), np.append(best.chances, chances))
