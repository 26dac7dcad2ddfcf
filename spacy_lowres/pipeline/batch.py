"""Between Docs and the flat lists that learners work on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, compress, islice, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, IS_SPACE, NORM, ORTH, SENT_START, SPACY
from spacy.tokens import Doc, Token

from spacy_lowres.learn.sequences import Lengths, split, starts
from spacy_lowres.pipeline.sentencizer import sentence_starts
from spacy_lowres.pipeline.token_texts import token_texts

#: The key in a gold doc's `user_data` for how much it counts in training, where that is not 1.
WEIGHT = "spacy_lowres.weight"
_SPACES = np.array(["", " "], object)


def add_token_extensions(**defaults: Any) -> None:
    """Defaults must be immutable, and not None, on which Matcher raises."""
    for name, default in defaults.items():
        if default == ():
            Token.set_extension(name, getter=partial(_get_tuple, name), setter=partial(set_value, name), force=True)
        else:
            Token.set_extension(name, default=default, force=True)


def _get_tuple(name: str, token: Token) -> tuple:
    """Tuples are stored as lists in a doc that came from bytes or from another process."""
    return tuple(token.doc.user_data.get(extension_key(name, token.idx), ()))


def set_value(name: str, token: Token, value: Any) -> None:
    token.doc.user_data[extension_key(name, token.idx)] = value


class Batch:
    """The words of some docs in one list, white-space tokens left out, with the lengths of their sentences."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self._sizes = np.array([len(doc) for doc in docs], np.int64)
        self._columns = columns = self._stack([IDX, IS_SPACE, SENT_START, ORTH, SPACY, NORM])
        self._is_word = columns[:, 1] == 0
        self._tokens = tokens = token_texts(columns[:, 3].tolist(), docs)
        self.words: list[str] = tokens if self._is_word.all() else list(compress(tokens, self._is_word.tolist()))
        self._doc_numbers = np.arange(len(docs)).repeat(self._sizes)[self._is_word]
        self._counts = np.bincount(self._doc_numbers, minlength=len(docs))
        self._starts = columns[self._is_word, 0].astype(np.int64)

    @cached_property
    def lengths(self) -> Lengths:
        marks = self._columns[:, 2]
        opens = marks == 1
        if not marks.all():
            self._find_sentences(opens, marks, self._tokens)
        lengths = np.bincount(opens.cumsum()[self._is_word])
        return lengths[lengths > 0]

    def _find_sentences(self, opens: NDArray[np.bool_], marks: NDArray, tokens: list[str]) -> None:
        """Docs that no component has split are read in the sentences that ours would give."""
        start = 0
        for doc in self.docs:
            span = slice(start, start + len(doc))
            if not marks[span][1:].any():
                opens[span][sentence_starts(doc, tokens[span])] = True
            opens[span][:1] = True
            start = span.stop

    def _stack(self, attributes: list[int]) -> NDArray[np.uint64]:
        arrays = [doc.to_array(attributes) for doc in self.docs]  # type: ignore[arg-type]
        flat = np.concatenate(arrays or [np.zeros(0, np.uint64)], axis=None, dtype=np.uint64)
        return flat.reshape(-1, len(attributes))

    def sentences(self, values: Sequence) -> list:
        """One value a word, cut into sentences."""
        return split(values, self.lengths)

    def texts(self) -> list[str]:
        """Each `doc.text`."""
        parts = self._tokens * 2
        parts[::2], parts[1::2] = self._tokens, _SPACES.take(self._columns[:, 4].astype(np.intp)).tolist()
        return list(map("".join, split(parts, 2 * self._sizes)))

    def norms(self) -> list[int]:
        return self._columns[self._is_word, 5].tolist()

    def offsets(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The number of each word's doc, and the character of that doc at which the word starts."""
        return self._doc_numbers, self._starts

    def sentence_weights(self) -> list[float]:
        weights = np.repeat([doc.user_data.get(WEIGHT, 1.0) for doc in self.docs], self._counts)
        return weights[starts(self.lengths)].tolist()

    def tokens(self) -> Iterator[Token]:
        return compress(chain.from_iterable(self.docs), self._is_word.tolist())

    def get(self, attributes: list[int]) -> NDArray[np.uint64]:
        """A row of spaCy attributes for each word."""
        return self._stack(attributes)[self._is_word]

    def set(self, attributes: list[int], values: NDArray[np.uint64], *, overwrite: bool = True) -> None:
        """Set spaCy attributes from a row for each word. White space keeps what it has."""
        if overwrite and self._is_word.all():
            rows = values
        else:
            rows = self._stack(attributes)
            present = rows[self._is_word]
            rows[self._is_word] = values if overwrite else np.where(present != 0, present, values)
        for doc, doc_rows in zip(self.docs, split(rows, self._sizes), strict=True):  # type: ignore[arg-type]
            doc.from_array(attributes, doc_rows)  # type: ignore[arg-type]

    def get_extension(self, name: str, default: Any) -> list:
        values: list = []
        for doc, offsets in zip(self.docs, split(self._starts.tolist(), self._counts), strict=True):
            values += map(doc.user_data.get, extension_keys(name, offsets), repeat(default))
        return list(map(tuple, values)) if default == () else values

    def set_extensions(self, **columns: Iterable) -> None:
        """Set `token._.name` from one plain Python value for each word."""
        offsets = self._starts.tolist()
        stores = [(doc.user_data.update, count) for doc, count in zip(self.docs, self._counts.tolist(), strict=True)]
        for name, column in columns.items():
            entries = zip(extension_keys(name, offsets), column, strict=True)
            for update, count in stores:
                update(islice(entries, count))


def extension_key(name: str, offset: int) -> Any:
    """Where spaCy keeps `token._.name` in `doc.user_data`; going there directly is six times as fast."""
    return "._.", name, offset, None


def extension_keys(name: str, offsets: Iterable[int]) -> Iterator[Any]:
    return zip(repeat("._."), repeat(name), offsets, repeat(None))
