"""Names and set phrases that have one spelling, and the personal names that do not."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import WORD, spelling_of
from spacy_lowres.diacritics.phrases import Entry, Phrases, key_of
from spacy_lowres.features.cache import Columns
from spacy_lowres.features.sequences import pick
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
        if not self.phrases and not self.knows_people:
            return
        parts = WORD.split("\n\n".join(texts))
        words, keys = parts[1::2], list(map(key_of, parts[1::2]))
        gainsaid = {
            listed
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
    def _sets(self) -> list[frozenset[str]]:
        return list(map(frozenset, [*map(self.people.__getitem__, _PEOPLE), self.taught]))

    @property
    def knows_people(self) -> bool:
        return any(self.people.values())

    def is_taught(self, key: str) -> bool:
        return key in self._sets[-1]

    def phrases_in(self, words: Sequence[str], keys: Sequence[str], gaps: Sequence[str]) -> Iterator[tuple[int, Entry]]:
        """The place and words of each phrase. A name needs its capitals: *Te Papa* is not *te pāpā*."""
        for first, (listed, *_) in self._phrases.find(keys, gaps):
            if _has_its_capitals(listed, tuple(words[first : first + len(listed)])):
                yield first, listed

    def describe(self, bare: Sequence[str], keys: Sequence[str], totals: NDArray) -> Columns:
        if not self.knows_people:
            return {}
        (capitals,) = np.array([word[0].isupper() for word in bare]).nonzero()
        is_capital, is_name, is_before, is_after, is_taught = columns = np.zeros((5, len(keys)), np.bool_)
        keys = pick(keys, capitals)
        columns[:, capitals] = [[True] * len(keys), *(list(map(some.__contains__, keys)) for some in self._sets)]
        return {
            "has_namesakes": is_name & ~is_taught,
            "may_be_person": is_capital & (totals < _COMMON) & ~is_taught,
            "precedes_name": is_before,
            "follows_name": is_after,
        }


@lru_cache(maxsize=4096)
def _has_its_capitals(listed: Entry, typed: tuple[str, ...]) -> bool:
    return not any(right[0].isupper() and word[0].islower() for right, word in zip(listed[1:], typed[1:], strict=True))


def personal_names(words: Columns, follows_space: NDArray[np.bool_], is_first: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Given `Names.describe` for each word of a text. A capital does not make a sentence's first word a name."""
    is_beside = np.zeros(len(follows_space) - 1, np.bool_)
    is_beside[1:] = words["precedes_name"][:-1] & follows_space[1:-1]
    is_beside[:-1] |= words["follows_name"][1:] & follows_space[1:-1]
    may_be_person = words["may_be_person"]
    return (words["has_namesakes"] & (may_be_person | is_beside | ~is_first)) | (is_beside & may_be_person)
