"""Between Docs and the flat lists that learners work on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, islice, repeat
from typing import Any

import numpy as np
from spacy.attrs import IDX, ORTH, PREFIX, SENT_START
from spacy.tokens import Doc, Token

from spacy_lowres.features.sequences import Lengths, sizes_of, split, starts
from spacy_lowres.pipeline.extensions import extension_keys
from spacy_lowres.pipeline.sentences import ruled_starts
from spacy_lowres.pipeline.token_arrays import Attributes, read_attributes, token_texts, write_attributes

#: The key in a gold doc's `user_data` for how much it counts in training, where that is not 1.
WEIGHT = "spacy_lowres.weight"


class Batch:
    """The words of some docs in one list, white-space tokens left out, with the lengths of their sentences."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self._sizes = sizes_of(docs)
        orths, offsets = read_attributes(docs, [ORTH, IDX]).T
        self._offsets = offsets.view(np.int64)
        self._strings, self._numbers = token_texts(docs, orths)
        is_space = bytes(map(str.isspace, self._strings))
        self._has_spaces = True in is_space
        #: Picks the words out of an array with an item for each token.
        self._words: Any = ~np.frombuffer(is_space, np.bool_)[self._numbers] if self._has_spaces else slice(None)
        self._starts = self._offsets[self._words]
        #: The number of words in each doc.
        self._counts = (
            np.bincount(self._doc_numbers[self._words], minlength=len(docs)) if self._has_spaces else self._sizes
        )
        self.word_array = np.fromiter(self._strings, object)[self._numbers[self._words]]
        self.words: list[str] = self.word_array.tolist()

    @cached_property
    def _doc_numbers(self) -> Lengths:
        """For each token."""
        return np.arange(len(self.docs)).repeat(self._sizes)

    @cached_property
    def lengths(self) -> Lengths:
        """Docs that no component has split are read in the sentences that ours would give."""
        (marks,) = read_attributes(self.docs, [SENT_START]).T
        opens, is_first = marks == 1, self._offsets == 0
        if np.count_nonzero(marks) < len(marks):
            is_split = np.bincount(self._doc_numbers, (marks != 0) & ~is_first) > 0
            ruled = ruled_starts(self.docs, *read_attributes(self.docs, [PREFIX, IDX]).T)
            opens |= ruled & ~is_split[self._doc_numbers]
        lengths = np.bincount((opens | is_first).cumsum()[self._words])
        return lengths[lengths.nonzero()]

    def sentences(self, values: Sequence) -> list:
        """One value a word, cut into sentences."""
        return split(values, self.lengths)

    @cached_property
    def _ends(self) -> Lengths:
        """For each token."""
        return self._offsets + sizes_of(self._strings)[self._numbers]

    def texts(self) -> list[str]:
        """Each `doc.text`, less a last space."""
        strings = np.fromiter(self._strings + [string + " " for string in self._strings], object)
        numbers = self._numbers.copy()
        numbers[:-1] += len(self._strings) * (self._offsets[1:] > self._ends[:-1])
        return list(map("".join, split(strings[numbers].tolist(), self._sizes)))

    def spans(self) -> tuple[Lengths, Lengths, Lengths]:
        """The number of each word's doc, and the characters of that doc at which the word starts and ends."""
        return self._doc_numbers[self._words], self._starts, self._ends[self._words]

    def sentence_weights(self) -> list[float]:
        weights = np.repeat([doc.user_data.get(WEIGHT, 1.0) for doc in self.docs], self._counts)
        return weights[starts(self.lengths)].tolist()

    def of_words(self, values: np.ndarray) -> np.ndarray:
        """From a value for each token, those of the words."""
        return values[self._words]

    def tokens(self) -> Iterator[Token]:
        tokens = chain.from_iterable(self.docs)
        return compress(tokens, self._words.tolist()) if self._has_spaces else tokens

    def get(self, attributes: list[int]) -> Attributes:
        """A row of spaCy attributes for each word."""
        return read_attributes(self.docs, attributes)[self._words]

    def set(self, attributes: list[int], values: Attributes, *, overwrite: bool = True) -> None:
        """Set spaCy attributes from a row for each word. White space keeps what it has."""
        rows = values
        if self._has_spaces or not overwrite:
            rows = read_attributes(self.docs, attributes)
            present = rows[self._words]
            rows[self._words] = values if overwrite else np.where(present, present, values)
        write_attributes(self.docs, attributes, rows)

    def get_extension(self, name: str, default: Any) -> list:
        if not (Token.has_extension(name) and any(doc.user_data for doc in self.docs)):
            return [default] * len(self.words)
        keys = iter(extension_keys(name, self._starts))
        values: list = []
        for doc, count in zip(self.docs, self._counts.tolist(), strict=True):
            values += map(doc.user_data.get, islice(keys, count), repeat(default))
        return list(map(tuple, values)) if default == () else values

    def restored_words(self) -> list[str]:
        """The words in the spellings of a restorer, if one has run."""
        return [restored or word for restored, word in zip(self.get_extension("restored", ""), self.words, strict=True)]

    def set_extensions(self, **columns: Iterable) -> None:
        """Set `token._.name` from one plain Python value for each word."""
        entries = [zip(extension_keys(name, self._starts), column, strict=True) for name, column in columns.items()]
        for doc, count in zip(self.docs, self._counts.tolist(), strict=True):
            update = doc.user_data.update
            for column_entries in entries:
                update(islice(column_entries, count))
