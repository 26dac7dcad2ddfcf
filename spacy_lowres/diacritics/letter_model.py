"""Marks from letters alone, for words that no text or list has shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from spacy_lowres.diacritics.marks import letters, marks_of, strip_marks
from spacy_lowres.features.keys import Keys, code_points, running_keys
from spacy_lowres.features.sequences import Floats, Lengths, pick, positions, sizes_of, window
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.letter_ngrams import LetterNgrams

_REACH = 7
# The runs of letters around the target that are features: where each starts and ends, the target being 0 to 1.
_RUNS = [(-left, right) for left in range(6) for right in range(1, min(_REACH, 8 - left) + 2)]
_RUN_STARTS, _RUN_ENDS = np.array(_RUNS).T + _REACH
_SKIP_STARTS = np.array([-4, 2, 3]) + _REACH
_VOWEL_OFFSETS = range(-2, 4)
_VOWEL_STARTS, _VOWEL_ENDS = np.array([(1, 3), (2, 4), (1, 4), (0, 3), (2, 5), (2, 6), (0, 5)]).T
_VOWELS = np.zeros(128, np.bool_)
_VOWELS[code_points("aeiou")] = True
_UNLIKELY = 0.015
_MOST_RIVALS = 4
_NGRAM_ORDER, _NGRAM_WEIGHT = 5, 0.35
# Stands in for letters that Unicode writes with several code points, so that each letter is one array item.
_PRIVATE_USE = 0xF0000


class Guesses(NamedTuple):
    """Spellings, the number of the word that each is of, and its probability."""

    spellings: list[str]
    owners: Lengths
    chances: np.ndarray


class _Targets(NamedTuple):
    """The letters of some words that could take a mark."""

    features: Keys
    #: How many each word has.
    lengths: Lengths
    #: Which letter each is, the number of its word, and its place there.
    bases: Lengths
    owners: Lengths
    places: Lengths
    #: The words with spaces between, and each letter's place in that.
    text: Keys
    in_text: Lengths


class LetterModel:
    """A chain over the letters that can take marks, so that neighbouring vowels can agree. Its labels are marks."""

    def __init__(self, marked_letters: Iterable[str], marks: Sequence[str] = ("",)) -> None:
        self._marked_letters = sorted(marked_letters)
        self._marks = [*marks, *sorted(set(map(marks_of, self._marked_letters)) - set(marks))]
        self._crf: Crf | None = None
        self._ngrams: LetterNgrams | None = None
        self._bases = np.unique(code_points(strip_marks("".join(self._marked_letters))))
        self._codes = np.zeros((len(self._bases), len(self._marks)), np.uint32)
        self._long_forms: dict[int, str] = {}
        self._labels: dict[str, int] = {}
        for number, letter in enumerate((*map(chr, self._bases.tolist()), *self._marked_letters), _PRIVATE_USE):
            if len(letter) > 1:
                self._long_forms[number] = letter
            self._labels[letter] = label = self._marks.index(marks_of(letter))
            base = self._bases.searchsorted(ord(strip_marks(letter)))
            self._codes[base, label] = number if len(letter) > 1 else ord(letter)
        self._allowed = self._codes != 0

    @property
    def is_trained(self) -> bool:
        return self._crf is not None

    def trained(
        self, spellings: Mapping[str, float], marked_letters: Iterable[str], settings: CrfSettings
    ) -> "LetterModel":
        """A model that goes on from this one, learning from spellings with these weights."""
        model = LetterModel({*self._marked_letters, *marked_letters}, self._marks)
        found = model._targets([strip_marks(spelling) for spelling in spellings])
        spelt = list(map(letters, spellings))
        gold = [
            model._labels.get(spelt[word][place], 0)
            for word, place in zip(found.owners.tolist(), found.places.tolist(), strict=True)
        ]
        stand_ins = {letter: chr(code) for code, letter in model._long_forms.items()}
        model._ngrams = LetterNgrams.fit([["".join(map(stand_ins.get, word, word)) for word in spelt]], _NGRAM_ORDER)
        model._crf = Crf.fit(
            found.features,
            found.lengths,
            np.array(gold, np.int64),
            len(model._marks),
            settings,
            weights=np.array(list(spellings.values()), np.float32),
            allowed=model._allowed[found.bases],
            start=self._crf,
        )
        return model

    def guesses(self, words: Sequence[str]) -> Guesses:
        """Each word's likeliest spelling, and those that differ from it in one doubtful letter."""
        assert self._crf is not None and self._ngrams is not None
        found = self._targets(words)
        marginals = self._crf.marginals(found.features, found.lengths, self._allowed[found.bases])
        items, labels = np.arange(len(marginals)), marginals.argmax(axis=1)
        sureness = marginals[items, labels]
        text = found.text.copy()
        text[found.in_text] = self._codes[found.bases, labels]
        spellings = text.tobytes().decode("utf-32-le").split()
        chances = np.exp(np.bincount(found.owners, np.log(sureness), len(words)))

        marginals[items, labels] = 0
        items, labels = (marginals > _UNLIKELY).nonzero()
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
        assert self._ngrams is not None
        spellings, owners, chances = guesses
        (rivals,) = (np.bincount(owners)[owners] > 1).nonzero()
        scores = self._ngrams.log_probabilities(pick(spellings, rivals))[:, 0]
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
        letter = runs[_REACH + 1] - runs[_REACH]
        distances = np.minimum([places, sizes[owners] - places + 10], [[9], [19]]).astype(np.uint32)

        # The neighbouring vowels with the consonants left out, which is what harmony goes by.
        kept = np.flatnonzero(_VOWELS.take(text, mode="clip") | is_target)
        skeleton_lengths = np.diff(kept.searchsorted(firsts), append=len(kept))
        vowels = running_keys(~window(text[kept], skeleton_lengths, _VOWEL_OFFSETS, at=kept.searchsorted(targets)))
        features = [
            runs[_RUN_ENDS] - runs[_RUN_STARTS],
            runs[_SKIP_STARTS + 3] - runs[_SKIP_STARTS] + letter,
            letter + distances + np.uint32(1),
            vowels[_VOWEL_ENDS] - vowels[_VOWEL_STARTS],
        ]
        lengths = np.bincount(owners, minlength=len(words))
        return _Targets(np.concatenate(features).T, lengths, bases[targets], owners, places, text, targets)

    def to_state(self) -> dict[str, Any]:
        assert self._crf is not None and self._ngrams is not None
        models = {"crf": self._crf.to_state(), "ngrams": self._ngrams.to_state()}
        return {"marked_letters": self._marked_letters, "marks": self._marks, **models}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "LetterModel":
        model = cls(state["marked_letters"], state["marks"])
        model._crf, model._ngrams = Crf.from_state(state["crf"]), LetterNgrams.from_state(state["ngrams"])
        return model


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
