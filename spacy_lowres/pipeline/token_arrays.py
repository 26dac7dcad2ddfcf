"""The tokens of many docs as arrays, several times as fast as making a Token for each."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import MORPH
from spacy.tokens import Doc, MorphAnalysis

from spacy_lowres.features.sequences import Lengths

Attributes = NDArray[np.uint64]

_WORTH_SHARING = 200


def read_attributes(docs: Sequence[Doc], attributes: list[int]) -> Attributes:
    """A row for each token, white space included."""
    joined = bytearray().join([doc.to_array(attributes) for doc in docs])  # type: ignore[arg-type, misc]
    return np.frombuffer(joined, np.uint64).reshape(-1, len(attributes))


def write_attributes(docs: Sequence[Doc], attributes: list[int], rows: Attributes) -> None:
    """The reverse of `read_attributes`."""
    if attributes[-1] == MORPH:
        _write_morphs(docs, rows[:, -1].tolist())
        attributes, rows = attributes[:-1], rows[:, :-1]
    end = 0
    for doc in docs:
        start, end = end, end + len(doc)
        doc.from_array(attributes, rows[start:end])  # type: ignore[arg-type]


def _write_morphs(docs: Sequence[Doc], keys: list[int]) -> None:
    """`from_array` would spell out each token's features and hash them again, which takes five times as long."""
    analyses = {key: MorphAnalysis.from_id(docs[0].vocab, key) for key in set(keys)}
    for token, key in zip(chain.from_iterable(docs), keys, strict=True):
        token.morph = analyses[key]


def token_texts(docs: Sequence[Doc], orths: Attributes) -> tuple[list[str], Lengths]:
    """Strings, and each token's place among them. Where there are many tokens, those with the same id share one."""
    stores = {doc.vocab.strings for doc in docs}
    if len(stores) != 1:
        return [token.text for doc in docs for token in doc], np.arange(len(orths))
    is_many = len(orths) > _WORTH_SHARING
    orths, numbers = np.unique(orths, return_inverse=True) if is_many else (orths, np.arange(len(orths)))
    return list(map(stores.pop().__getitem__, orths.tolist())), numbers
