"""Marks from letters alone, for words that no text or list has shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import letters, marks_of, strip_marks
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.hashing import Keys, by_column, code_points, combine
from spacy_lowres.learn.sequences import Lengths, split, window

_REACH = 7
_VOWELS = np.zeros(128, np.bool_)
_VOWELS[code_points("aeiou")] = True
_UNLIKELY = 0.01
_BEAM = 4

#: For each letter that could take a mark and its place in the word, the likely forms with their probabilities.
LetterOdds = list[tuple[int, dict[str, float]]]


class LetterModel:
    """A chain over the letters that can take marks, so that neighbouring vowels can agree. Its labels are marks."""

    def __init__(self, marked_letters: Iterable[str], marks: Sequence[str] = ("",), crf: Crf | None = None) -> None:
        self._marked_letters = sorted(marked_letters)
        self._marks = [*marks, *sorted(set(map(marks_of, self._marked_letters)) - set(marks))]
        self._crf = crf
        self._bases = np.unique(code_points(strip_marks("".join(self._marked_letters))))
        self._forms = np.full((len(self._bases), len(self._marks)), "", object)
        for letter in (*map(chr, self._bases.tolist()), *self._marked_letters):
            self._forms[self._bases.searchsorted(ord(strip_marks(letter))), self._marks.index(marks_of(letter))] = (
                letter
            )
        self._allowed = self._forms != ""

    def trained(
        self, spellings: Mapping[str, float], marked_letters: Iterable[str], settings: CrfSettings
    ) -> "LetterModel":
        """A model that goes on from this one, learning from spellings with these weights."""
        model = LetterModel({*self._marked_letters, *marked_letters}, self._marks)
        features, lengths, bases, places = model._features([strip_marks(spelling) for spelling in spellings])
        labels = {form: label for (_, label), form in np.ndenumerate(model._forms)}
        gold = [
            labels.get(word_letters[place], 0)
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

    def odds(self, words: Sequence[str]) -> list[LetterOdds]:
        assert self._crf is not None
        features, lengths, bases, places = self._features(words)
        marginals = self._crf.marginals(features, lengths, self._allowed[bases])
        items, labels = np.nonzero(marginals > _UNLIKELY)
        odds: LetterOdds = [(place, {}) for place in places.tolist()]
        forms, chances = self._forms[bases[items], labels].tolist(), marginals[items, labels].round(4).tolist()
        for item, form, chance in zip(items.tolist(), forms, chances, strict=True):
            odds[item][1][form] = chance
        return split(odds, lengths)

    def _features(self, words: Sequence[str]) -> tuple[Keys, Lengths, NDArray[np.int64], NDArray[np.int64]]:
        """For each letter that could take a mark: its features, and which letter it is and where, by word."""
        sizes = np.fromiter(map(len, words), np.int64, len(words))
        margin = " " * _REACH
        text = code_points(margin + margin.join(words) + margin)
        targets = np.flatnonzero(np.isin(text, self._bases))
        firsts = (sizes + _REACH).cumsum() - sizes
        owners = firsts.searchsorted(targets, "right") - 1
        places = targets - firsts[owners]
        near = text[targets + np.arange(-_REACH, _REACH + 1)[:, None]]
        columns = []
        for left in range(6):
            ngram = combine(*near[_REACH - left : _REACH + 1])
            columns.append(ngram)
            for right in range(1, min(_REACH, 8 - left) + 1):
                ngram = combine(ngram, near[_REACH + right])
                columns.append(ngram)
        letter = near[_REACH]
        columns += [combine(letter, *near[first : first + 3]) for first in (_REACH - 4, _REACH + 2, _REACH + 3)]
        columns += [
            combine(letter, np.minimum(count, 9).astype(np.uint32)) for count in (places, sizes[owners] - places)
        ]
        columns += self._vowel_features(text, targets, firsts)
        lengths = np.bincount(owners, minlength=len(words))
        return by_column(np.stack(columns).T), lengths, self._bases.searchsorted(letter), places

    def _vowel_features(self, text: Keys, targets: NDArray[np.int64], firsts: NDArray[np.int64]) -> list[Keys]:
        """The neighbouring vowels with the consonants left out, which is what harmony goes by."""
        is_kept = _VOWELS.take(text, mode="clip")
        is_kept[targets] = True
        kept = np.flatnonzero(is_kept)
        lengths = np.diff(kept.searchsorted(firsts), append=len(kept))
        near = window(text[kept], lengths, range(-2, 4))[:, kept.searchsorted(targets)]
        return [combine(*near[first:last]) for first, last in ((1, 3), (2, 4), (1, 4), (0, 3), (2, 5), (2, 6), (0, 5))]

    def to_state(self) -> dict[str, Any]:
        assert self._crf is not None
        return {"marked_letters": self._marked_letters, "marks": self._marks, "crf": self._crf.to_state()}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "LetterModel":
        return cls(state["marked_letters"], state["marks"], Crf.from_state(state["crf"]))


def likeliest(word: str, odds: LetterOdds) -> dict[str, float]:
    """The few likeliest spellings, with their probabilities."""
    beam, done = [(1.0, "")], 0
    for place, forms in odds:
        between, done = word[done:place], place + 1
        beam = [(so_far * chance, start + between + form) for so_far, start in beam for form, chance in forms.items()]
        if len(beam) > _BEAM:
            beam = sorted(beam, reverse=True)[:_BEAM]
    floor = max(beam)[0] * _UNLIKELY
    return {start + word[done:]: chance for chance, start in beam if chance >= floor}


def likelihood(spelling: str, odds: LetterOdds) -> float:
    chance, spelt = 1.0, letters(spelling)
    for place, forms in odds:
        chance *= forms.get(spelt[place], _UNLIKELY / 3)
    return chance
