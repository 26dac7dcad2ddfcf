"""Names and set phrases that have one spelling, and the personal names that do not."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import WORD, spelling_of
from spacy_lowres.diacritics.phrases import Phrases, key_of
from spacy_lowres.features.cache import Columns
from spacy_lowres.learn.saved import Saved, saved_as

#: Personal names with several spellings; words that a person's name comes after, such as titles and given names;
#: and surnames, which one comes before.
_PEOPLE = ("names", "before", "after")
# A word with this much evidence, such as Māori, is no surname even after a given name.
_COMMON = 300


class Names(Saved):
    saved = saved_as("phrases", "people", "taught")

    def __init__(self) -> None:
        self.phrases: list[str] = []
        self.people: dict[str, list[str]] = {kind: [] for kind in _PEOPLE}
        #: Words whose spelling a user's own text has settled.
        self.taught: list[str] = []

    def add(self, phrases: Sequence[str], people: Mapping[str, Sequence[str]]) -> None:
        self.phrases = list(dict.fromkeys([*self.phrases, *phrases]))
        self.people = {kind: sorted({*self.people[kind], *map(key_of, people.get(kind, ()))}) for kind in _PEOPLE}
        self.forget_derived()

    def yield_to(self, texts: Sequence[str]) -> None:
        """A restorer that goes on learning takes its user's word, over what it was told before."""
        if not self.phrases and not any(self.people.values()):
            return
        parts = WORD.split("\n\n".join(texts))
        words, keys = parts[1::2], list(map(key_of, parts[1::2]))
        gainsaid = {
            tuple(listed)
            for first, listed in self.phrases_in(words, keys, parts[::2])
            if list(map(spelling_of, listed)) != list(map(spelling_of, words[first : first + len(listed)]))
        }
        self.phrases = [phrase for phrase in self.phrases if tuple(WORD.findall(phrase)) not in gainsaid]
        self.taught = sorted({*self.taught, *(key_of(word) for word in words if word[0].isupper())})
        self.forget_derived()

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self.phrases)

    @cached_property
    def _sets(self) -> dict[str, frozenset[str]]:
        return {kind: frozenset(words) for kind, words in {**self.people, "taught": self.taught}.items()}

    def phrases_in(
        self, words: Sequence[str], keys: Sequence[str], gaps: Sequence[str]
    ) -> Iterator[tuple[int, list[str]]]:
        """The place and words of each phrase. A name needs its capitals: *Te Papa* is not *te pāpā*."""
        for first, (listed, *_) in self._phrases.find(keys, gaps):
            pairs = zip(listed[1:], words[first + 1 : first + len(listed)], strict=True)
            if not any(right[0].isupper() and typed[0].islower() for right, typed in pairs):
                yield first, listed

    def describe(self, bare: Sequence[str], keys: Sequence[str], totals: NDArray) -> Columns:
        is_capital = np.array([word[0].isupper() for word in bare])
        is_in = {
            kind: is_capital & np.fromiter(map(some.__contains__, keys), np.bool_) for kind, some in self._sets.items()
        }
        return {
            "has_namesakes": is_in["names"] & ~is_in["taught"],
            "may_be_person": is_capital & (totals < _COMMON) & ~is_in["taught"],
            "precedes_name": is_in["before"],
            "follows_name": is_in["after"],
        }


def personal_names(words: Columns, follows_space: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Given `Names.describe` for each word of a text."""
    is_beside = np.zeros(len(follows_space) - 1, np.bool_)
    is_beside[1:] = words["precedes_name"][:-1] & follows_space[1:-1]
    is_beside[:-1] |= words["follows_name"][1:] & follows_space[1:-1]
    return words["has_namesakes"] | (is_beside & words["may_be_person"])
