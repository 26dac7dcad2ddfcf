"""Between Docs and the flat lists that learners work on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, groupby, islice, repeat
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, IS_SPACE, ORTH, SENT_START
from spacy.tokens import Doc, Token

from spacy_lowres.learn.sequences import Lengths, split, starts
from spacy_lowres.pipeline.extensions import extension_keys
from spacy_lowres.pipeline.sentences import ENDINGS, later_starts
from spacy_lowres.pipeline.token_texts import token_texts

#: The key in a gold doc's `user_data` for how much it counts in training, where that is not 1.
WEIGHT = "spacy_lowres.weight"
_SPACES = np.array(["", " "], object)


class Batch:
    """The words of some docs in one list, white-space tokens left out, with the lengths of their sentences."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self._sizes = np.fromiter(map(len, docs), np.int64, len(docs))
        orths, self._offsets, is_space, self.sentence_marks = self._stack([ORTH, IDX, IS_SPACE, SENT_START]).T
        self._tokens = token_texts(orths.tolist(), docs)
        self._has_spaces = np.count_nonzero(is_space) > 0
        #: Picks the words out of an array with an item for each token.
        self._words: Any = is_space == 0 if self._has_spaces else slice(None)
        self.words: list[str] = list(self._without_spaces(self._tokens))

    def _stack(self, attributes: list[int]) -> NDArray[np.uint64]:
        arrays = [doc.to_array(attributes) for doc in self.docs]  # type: ignore[arg-type]
        flat = np.concatenate(arrays or [np.zeros(0, np.uint64)], axis=None, dtype=np.uint64)
        return flat.reshape(-1, len(attributes))

    def _without_spaces(self, values: Iterable) -> Iterable:
        return compress(values, self._words.tolist()) if self._has_spaces else values

    @cached_property
    def _doc_numbers(self) -> Lengths:
        """For each token."""
        return np.arange(len(self.docs)).repeat(self._sizes)

    @cached_property
    def _counts(self) -> Lengths:
        """The number of words in each doc."""
        return (
            np.bincount(self._doc_numbers[self._words], minlength=len(self.docs)) if self._has_spaces else self._sizes
        )

    @cached_property
    def _starts(self) -> Lengths:
        return self._offsets[self._words].astype(np.int64)

    @cached_property
    def lengths(self) -> Lengths:
        """Docs that no component has split are read in the sentences that ours would give."""
        opens, is_first = self.sentence_marks == 1, self._offsets == 0
        if not self.sentence_marks.all():
            is_split = np.bincount(self._doc_numbers, (self.sentence_marks != 0) & ~is_first) > 0
            opens |= self.ruled_starts() & ~is_split[self._doc_numbers]
        lengths = np.bincount((opens | is_first).cumsum()[self._words])
        return lengths[lengths > 0]

    def ruled_starts(self) -> NDArray[np.bool_]:
        """Whether each token, white space included, opens a sentence by our rules."""
        opens = self._offsets == 0
        may_end = np.frombuffer(bytes(map(ENDINGS.__contains__, map(itemgetter(0), self._tokens))), np.bool_)
        (endings,) = (may_end[:-1] > opens[1:]).nonzero()
        if len(endings):
            firsts, sizes = starts(self._sizes).tolist(), self._sizes.tolist()
            for number, places in groupby(endings.tolist(), self._doc_numbers.item):
                first = firsts[number]
                tokens = self._tokens[first : first + sizes[number]]
                for start in later_starts(self.docs[number], tokens, [place - first for place in places]):
                    opens[first + start] = True
        return opens

    def sentences(self, values: Sequence) -> list:
        """One value a word, cut into sentences."""
        return split(values, self.lengths)

    def texts(self) -> list[str]:
        """Each `doc.text`, less a last space."""
        ends = self._offsets + np.fromiter(map(len, self._tokens), np.uint64, len(self._tokens))
        parts = self._tokens * 2
        parts[::2], parts[1:-1:2] = self._tokens, _SPACES.take(self._offsets[1:] > ends[:-1]).tolist()
        return list(map("".join, split(parts[:-1], 2 * self._sizes)))

    def offsets(self) -> tuple[Lengths, Lengths]:
        """The number of each word's doc, and the character of that doc at which the word starts."""
        return self._doc_numbers[self._words], self._starts

    def sentence_weights(self) -> list[float]:
        weights = np.repeat([doc.user_data.get(WEIGHT, 1.0) for doc in self.docs], self._counts)
        return weights[starts(self.lengths)].tolist()

    def tokens(self) -> Iterator[Token]:
        return iter(self._without_spaces(chain.from_iterable(self.docs)))

    def get(self, attributes: list[int]) -> NDArray[np.uint64]:
        """A row of spaCy attributes for each word."""
        return self._stack(attributes)[self._words]

    def set(self, attributes: list[int], values: NDArray[np.uint64], *, overwrite: bool = True) -> None:
        """Set spaCy attributes from a row for each word. White space keeps what it has."""
        if overwrite and not self._has_spaces:
            return self.set_all(attributes, values)
        rows = self._stack(attributes)
        present = rows[self._words]
        rows[self._words] = values if overwrite else np.where(present != 0, present, values)
        return self.set_all(attributes, rows)

    def set_all(self, attributes: list[int], rows: NDArray[np.uint64]) -> None:
        """From a row for each token, white space included."""
        for doc, doc_rows in zip(self.docs, split(rows, self._sizes), strict=True):  # type: ignore[arg-type]
            doc.from_array(attributes, doc_rows)  # type: ignore[arg-type]

    def get_extension(self, name: str, default: Any) -> list:
        if not any(doc.user_data for doc in self.docs):
            return [default] * len(self.words)
        keys = iter(extension_keys(name, self._starts))
        values: list = []
        for doc, count in zip(self.docs, self._counts.tolist(), strict=True):
            values += map(doc.user_data.get, islice(keys, count), repeat(default))
        return list(map(tuple, values)) if default == () else values

    def set_extensions(self, **columns: Iterable) -> None:
        """Set `token._.name` from one plain Python value for each word."""
        entries = [zip(extension_keys(name, self._starts), column, strict=True) for name, column in columns.items()]
        for doc, count in zip(self.docs, self._counts.tolist(), strict=True):
            update = doc.user_data.update
            for column_entries in entries:
                update(islice(column_entries, count))
