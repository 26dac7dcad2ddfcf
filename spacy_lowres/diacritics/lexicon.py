"""The spellings seen for each bare word, and where they were seen."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from spacy_lowres.diacritics.marks import WORD, letters, spelling_of, strip_marks
from spacy_lowres.learn.sequences import Floats

#: The column of the training text. The others are word lists.
TEXT = "text"
#: The word list whose spellings win over every other source.
STANDARD = "standard"
#: The word list that gives the spellings of loanwords in English prose.
IN_ENGLISH = "in_english"
LONGEST_WORD = 90


class Lexicon:
    """`counts[spelling, column]`, with the spellings of one word side by side.

    A column's weight says how many occurrences in running text one entry of it is worth.
    """

    def __init__(self, spellings: list[str], words: list[str], counts: Floats, weights: dict[str, float]) -> None:
        self.spellings, self.words, self.counts, self.weights = spellings, words, counts, weights
        self._firsts = dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
        self.evidence: Floats = counts.dot(np.array(list(weights.values()), np.float32))

    @classmethod
    def build(cls, columns: Mapping[str, Mapping[str, float]], weights: dict[str, float]) -> "Lexicon":
        entries = sorted(
            (strip_marks(spelling), spelling)
            for spelling in set().union(*columns.values())
            if len(spelling) <= LONGEST_WORD and len(letters(spelling)) == len(strip_marks(spelling))
        )
        spellings = [spelling for _, spelling in entries]
        counts = np.array([[columns[name].get(spelling, 0) for spelling in spellings] for name in weights], np.float32)
        return cls(spellings, [word for word, _ in entries], np.ascontiguousarray(counts.T), weights)

    def extended(self, text: Mapping[str, float], word_lists: Mapping[str, Any]) -> "Lexicon":
        """With more text and lists. On the words that it has, the new text outweighs the old two to one."""
        columns = {name: self.column(name) for name in self.weights}
        totals: Counter[str] = Counter()
        for spelling, count in text.items():
            totals[strip_marks(spelling)] += count  # type: ignore[assignment]
        for spelling, count in text.items():
            word = strip_marks(spelling)
            old = sum(self.evidence[row] for row in self.rows(word))
            columns[TEXT][spelling] = columns[TEXT].get(spelling, 0) + count * max(1, 2 * old / totals[word])
        weights = dict(self.weights)
        for name, word_list in word_lists.items():
            weights[name] = word_list["weight"]
            columns[name] = dict(Counter(WORD.findall(spelling_of(" ".join(word_list["words"])))))
        return Lexicon.build(columns, weights)

    @classmethod
    def empty(cls) -> "Lexicon":
        return cls([], [], np.zeros((0, 1), np.float32), {TEXT: 1.0})

    def column(self, name: str) -> dict[str, float]:
        if name not in self.weights:
            return {}
        counts = self.counts[:, list(self.weights).index(name)]
        rows = np.flatnonzero(counts)
        return dict(zip(map(self.spellings.__getitem__, rows.tolist()), counts[rows].tolist(), strict=True))

    @cached_property
    def standard(self) -> dict[str, float]:
        return self.column(STANDARD)

    @cached_property
    def in_english(self) -> dict[str, float]:
        return self.column(IN_ENGLISH)

    def rows(self, word: str) -> range:
        first = end = self._firsts.get(word, -1)
        while 0 <= end < len(self.words) and self.words[end] == word:
            end += 1
        return range(first, end)

    def attested(self, word: str) -> dict[str, float]:
        """The weight of evidence for each spelling of a bare word."""
        return {self.spellings[row]: self._evidence[row] for row in self.rows(word)}

    @cached_property
    def _evidence(self) -> list[float]:
        return self.evidence.tolist()

    def to_state(self) -> dict[str, Any]:
        return {
            "spellings": " ".join(self.spellings),
            # Saved only where they differ from the spelling, as stripping 100,000 words would slow loading.
            "words": " ".join("" if a == b else a for a, b in zip(self.words, self.spellings, strict=True)),
            "counts": np.ascontiguousarray(self.counts.T),
            "weights": self.weights,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Lexicon":
        spellings = state["spellings"].split(" ")
        words = [word or spelling for word, spelling in zip(state["words"].split(" "), spellings, strict=True)]
        return cls(spellings, words, np.ascontiguousarray(state["counts"].T), state["weights"])
