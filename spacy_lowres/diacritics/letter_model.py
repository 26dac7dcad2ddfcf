"""Marks from letters alone, for words that no text or list has shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from spacy_lowres.diacritics.marks import letters, marks_of, strip_marks
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.hashing import Keys, code_points, running_keys
from spacy_lowres.learn.sequences import Lengths, split, window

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
_MOST_GUESSES = 5
# Stands in for letters that Unicode writes with several code points, so that each letter is one array item.
_PRIVATE_USE = 0xF0000


class _Targets(NamedTuple):
    """The letters of some words that could take a mark."""

    features: Keys
    #: How many each word has.
    lengths: Lengths
    #: Which letter each is, and its place in its word.
    bases: Lengths
    places: Lengths
    #: The words with spaces between, and each letter's place in that.
    text: Keys
    in_text: Lengths


class LetterModel:
    """A chain over the letters that can take marks, so that neighbouring vowels can agree. Its labels are marks."""

    def __init__(self, marked_letters: Iterable[str], marks: Sequence[str] = ("",), crf: Crf | None = None) -> None:
        self._marked_letters = sorted(marked_letters)
        self._marks = [*marks, *sorted(set(map(marks_of, self._marked_letters)) - set(marks))]
        self._crf = crf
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
        features, lengths, bases, places, *_ = model._targets([strip_marks(spelling) for spelling in spellings])
        gold = [
            model._labels.get(word_letters[place], 0)
            for word_letters, word_places in zip(map(letters, spellings), split(places.tolist(), lengths), strict=True)
            for place in word_places
        ]
        model._crf = Crf.fit(
            features,
            lengths,
            np.array(gold, np.int64),
            len(model._marks),
            settings,
            weights=np.array(list(spellings.values()), np.float32),
            allowed=model._allowed[bases],
            start=self._crf,
        )
        return model

    def guesses(self, words: Sequence[str]) -> list[dict[str, float]]:
        """Each word's likeliest spelling, and those that differ from it in one doubtful letter, with probabilities."""
        assert self._crf is not None
        found = self._targets(words)
        marginals = self._crf.marginals(found.features, found.lengths, self._allowed[found.bases])
        items, labels = np.arange(len(marginals)), marginals.argmax(axis=1)
        chances = marginals[items, labels]
        text = found.text.copy()
        text[found.in_text] = self._codes[found.bases, labels]
        best = text.tobytes().decode("utf-32-le").split()
        owners = np.arange(len(words)).repeat(found.lengths)
        best_chances = np.exp(np.bincount(owners, np.log(chances), len(words)))
        guesses = [{spelling: chance} for spelling, chance in zip(best, best_chances.round(4).tolist(), strict=True)]

        marginals[items, labels] = 0
        items, labels = np.nonzero(marginals > _UNLIKELY)
        flipped = (best_chances[owners[items]] * marginals[items, labels] / chances[items]).round(4)
        flips = np.stack([owners[items], found.places[items], self._codes[found.bases[items], labels]], axis=1)
        for chance, (word, place, code) in sorted(zip(flipped.tolist(), flips.tolist(), strict=True), reverse=True):
            if len(guesses[word]) < _MOST_GUESSES:
                guesses[word][best[word][:place] + chr(code) + best[word][place + 1 :]] = chance
        if self._long_forms:
            return [{s.translate(self._long_forms): chance for s, chance in guess.items()} for guess in guesses]
        return guesses

    def _targets(self, words: Sequence[str]) -> _Targets:
        sizes = np.fromiter(map(len, words), np.int64, len(words))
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
        return _Targets(np.concatenate(features).T, lengths, bases[targets], places, text, targets)

    def to_state(self) -> dict[str, Any]:
        assert self._crf is not None
        return {"marked_letters": self._marked_letters, "marks": self._marks, "crf": self._crf.to_state()}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "LetterModel":
        return cls(state["marked_letters"], state["marks"], Crf.from_state(state["crf"]))
