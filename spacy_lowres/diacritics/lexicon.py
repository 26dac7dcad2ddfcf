"""The spellings seen for each bare word, and where they were seen."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.candidates import rows_of
from spacy_lowres.diacritics.marks import WORD, letters, spelling_of, strip_marks
from spacy_lowres.features.sequences import Floats, Lengths, pick, ranges, starts
from spacy_lowres.learn.saved import Saved

#: The column of the training text. The others are word lists.
TEXT = "text"
#: The word list whose spellings win over every other source.
STANDARD = "standard"
#: The word list that gives the spellings of loanwords in English prose.
IN_ENGLISH = "in_english"
#: The word list that gives the spellings of names, which may have the letters of a common word.
NAMES = "names"
LONGEST_WORD = 90
#: With less than this, a word's spellings say little of how it must be spelt.
ENOUGH_EVIDENCE = 4


class Lexicon(Saved):
    """`counts[spelling, column]`, with the spellings of one word side by side.

    A column's weight says how many occurrences in running text one entry of it is worth.
    """

    def __init__(
        self, words: list[str], sizes: Lengths, spellings: list[str], counts: Floats, weights: dict[str, float]
    ) -> None:
        self.words, self.spellings, self.counts, self.weights = words, spellings, counts, weights
        self.evidence: Floats = counts.dot(np.array(list(weights.values()), np.float32))
        # By word: the number of its spellings, the row of the first, and their evidence. The last is any unknown word.
        self.sizes = np.append(sizes, 0)
        self.firsts = starts(self.sizes)
        self.totals = np.bincount(np.arange(len(words)).repeat(sizes), self.evidence, len(words) + 1).astype(np.float32)
        self._numbers = dict(zip(words, range(len(words)), strict=True))

    @classmethod
    def build(cls, columns: Mapping[str, Mapping[str, float]], weights: dict[str, float]) -> "Lexicon":
        pairs = ((strip_marks(spelling), spelling) for spelling in set().union(*columns.values()))
        entries = sorted(pair for pair in pairs if len(pair[0]) == len(letters(pair[1])) <= LONGEST_WORD)
        spellings = [spelling for _, spelling in entries]
        sizes = Counter(word for word, _ in entries)
        counts = np.array([list(map(columns[name].get, spellings, repeat(0))) for name in weights], np.float32)
        return cls(list(sizes), np.array(list(sizes.values()), np.int64), spellings, counts.T.copy(), weights)

    def extended(self, text: Mapping[str, float], word_lists: Mapping[str, Any]) -> "Lexicon":
        """With more text and lists. On the words that it has, the new text outweighs the old two to one."""
        columns = {name: self.column(name) for name in self.weights}
        totals: dict[str, float] = defaultdict(float)
        for spelling, count in text.items():
            totals[strip_marks(spelling)] += count
        for spelling, count in text.items():
            word = strip_marks(spelling)
            old = sum(self.attested(word).values())
            columns[TEXT][spelling] = columns[TEXT].get(spelling, 0) + count * max(1, 2 * old / totals[word])
        weights = dict(self.weights)
        for name, word_list in word_lists.items():
            weights[name] = word_list["weight"]
            columns[name] = dict(Counter(WORD.findall(spelling_of(" ".join(word_list["words"])))))
        return Lexicon.build(columns, weights)

    def with_counts(self, text: Mapping[str, float]) -> "Lexicon":
        """With a little more text, which counts like the rest. Only its own words are built again."""
        is_touched = np.zeros(len(self.sizes), np.bool_)
        is_touched[self.numbers(list(map(strip_marks, text)))] = True
        (touched,), (kept,) = (mask.repeat(self.sizes).nonzero() for mask in (is_touched, ~is_touched))
        counts = (dict(zip(pick(self.spellings, touched), column, strict=True)) for column in self.counts[touched].T)
        columns = dict(zip(self.weights, counts, strict=True))
        columns[TEXT] |= {spelling: columns[TEXT].get(spelling, 0) + count for spelling, count in text.items()}
        new, (words,) = Lexicon.build(columns, self.weights), (~is_touched[:-1]).nonzero()
        return Lexicon(
            pick(self.words, words) + new.words,
            np.append(self.sizes[words], new.sizes[:-1]),
            pick(self.spellings, kept) + new.spellings,
            np.vstack([self.counts[kept], new.counts]),
            self.weights,
        )

    @classmethod
    def empty(cls) -> "Lexicon":
        return cls.build({TEXT: {}}, {TEXT: 1.0})

    def column(self, name: str) -> dict[str, float]:
        counts = self.counts_in(name)
        rows = np.flatnonzero(counts)
        return dict(zip(pick(self.spellings, rows), counts[rows].tolist(), strict=True))

    def counts_in(self, name: str) -> Floats:
        return self.counts[:, list(self.weights).index(name)] if name in self.weights else np.zeros_like(self.evidence)

    @cached_property
    def is_standard(self) -> NDArray[np.bool_]:
        return self.counts_in(STANDARD) > 0

    @cached_property
    def in_english(self) -> dict[str, float]:
        return self.column(IN_ENGLISH)

    @cached_property
    def loans(self) -> frozenset[str]:
        """The bare words that English has borrowed, apart from the particles that come only in phrases."""
        return frozenset(word for word in map(strip_marks, self.in_english) if len(word) > 2)

    def __contains__(self, word: str) -> bool:
        return word in self._numbers

    def numbers(self, words: Sequence[str]) -> Lengths:
        """Each bare word's place in `sizes`, `firsts` and `totals`."""
        return np.fromiter(map(self._numbers.get, words, repeat(-1)), np.int64, len(words))

    def attested(self, word: str) -> dict[str, float]:
        """The weight of evidence for each spelling of a bare word."""
        if (number := self._numbers.get(word)) is None:
            return {}
        first, end = self.firsts.item(number), self.firsts.item(number + 1)
        if end == first + 1:
            return {self.spellings[first]: self.evidence.item(first)}
        return dict(zip(self.spellings[first:end], self.evidence[first:end].tolist(), strict=True))

    def evidence_for(self, spellings: Sequence[str], numbers: Lengths) -> Floats:
        """For one spelling of each of the words with these numbers."""
        sizes = self.sizes[numbers]
        rows = ranges(self.firsts[numbers], sizes)
        found = rows_of(spellings, pick(self.spellings, rows), np.arange(len(numbers)).repeat(sizes))
        return np.append(self.evidence[rows], np.float32(0))[found]

    def to_state(self) -> dict[str, Any]:
        return {
            # Saved although they follow from the spellings, as stripping 100,000 words would slow loading.
            "words": " ".join(self.words),
            "sizes": self.sizes[:-1].astype(np.uint16),
            "spellings": " ".join(self.spellings),
            "counts": self.counts.T.copy(),
            "weights": self.weights,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Lexicon":
        words, spellings = state["words"].split(), state["spellings"].split()
        return cls(words, state["sizes"].astype(np.int64), spellings, state["counts"].T, state["weights"])
