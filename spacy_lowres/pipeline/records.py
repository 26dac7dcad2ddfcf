"""An analysed Doc as plain data, for JSON, tables and glosses."""

from collections.abc import Callable, Iterator
from itertools import pairwise, repeat
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, IDX, IS_SPACE, LEMMA, LENGTH, MORPH, ORTH, POS, SENT_START, TAG
from spacy.tokens import Doc, Token

from spacy_lowres.features.collector import collector_paused
from spacy_lowres.pipeline.extensions import extension_keys
from spacy_lowres.tagging.eagles.tagset import parse

Record = dict[str, Any]
Described = TypeVar("Described")

_ATTRIBUTES = {"text": ORTH, "lemma": LEMMA, "pos": POS, "tag": TAG, "morph": MORPH}
_ATTRIBUTES |= {"entity": ENT_TYPE, "entity_iob": ENT_IOB}
_LISTS = ("morphemes", "morpheme_labels", "canonical_morphemes", "canonical_labels", "morpheme_joints")
_EXTENSIONS = ("restored", *_LISTS, "noun_class", "case", "eagles_tag")
# Where several components are in a pipeline, a word's confidence is the last of these that has its value.
_CONFIDENCES = {
    "restored_confidence": "restored",
    "tag_confidence": "tag",
    "case_confidence": "case",
    "morpheme_confidence": "morphemes",
}
_MOST_REMEMBERED = 100_000


class Sentence(NamedTuple):
    """A value for each word. White space is left out."""

    #: What a `Describer` made of each.
    words: list[Any]
    starts: list[int]
    ends: list[int]
    #: 0 where there is none.
    confidences: list[float]


class Describer(Generic[Described]):
    """Makes something of each word's record, such as a line of output.

    Words repeat, so that is done once for each distinct record, and values are read a column at a time.
    """

    def __init__(self, describe: Callable[[Record], Described], *, with_confidences: bool = True) -> None:
        self._describe = describe
        self._confidences = _CONFIDENCES if with_confidences else {}
        self._names: list[str] = []
        self._known: dict[tuple, Described] = {}

    @collector_paused()
    def sentences(self, doc: Doc) -> list[Sentence]:
        table = doc.to_array([IS_SPACE, SENT_START, IDX, LENGTH, *_ATTRIBUTES.values()])  # type: ignore[list-item]
        sentence_numbers = (table[:, 1] == 1).cumsum()[is_word := table[:, 0] == 0]
        starts, sizes, *attributes = table[is_word, 2:].T
        if not len(starts):
            return []
        present = {key[1] for key in doc.user_data if type(key) is tuple and len(key) == 4}

        def values(name: str, default: Any) -> Iterator[Any]:
            return map(doc.user_data.get, extension_keys(name, starts.astype(np.int64)), repeat(default))

        columns = {name: column.tolist() for name, column in zip(_ATTRIBUTES, attributes, strict=True)}
        for name in filter(present.__contains__, _EXTENSIONS):
            columns[name] = list(map(tuple, values(name, ())) if name in _LISTS else values(name, ""))
        confidences = np.zeros(len(starts))
        for name in filter(present.__contains__, self._confidences):
            given = np.fromiter(values(name, 0), float) * list(map(bool, columns.get(_CONFIDENCES[name], [0])))
            confidences = np.where(given, given, confidences)
        found = self._described(doc, columns), starts.tolist(), (starts + sizes).tolist(), confidences.round(4).tolist()
        bounds = pairwise([0, *(np.flatnonzero(np.diff(sentence_numbers)) + 1).tolist(), len(starts)])
        return [Sentence._make([column[first:last] for column in found]) for first, last in bounds]

    def _described(self, doc: Doc, columns: dict[str, list]) -> list[Described]:
        if len(self._known) > _MOST_REMEMBERED or self._names != list(columns):
            self._names, self._known = list(columns), {}
        known = self._known
        return [
            known.get(row) or known.setdefault(row, self._describe(_record(doc, self._names, row)))
            for row in zip(*columns.values(), strict=True)
        ]


def _record(doc: Doc, names: list[str], row: tuple) -> Record:
    strings, values = doc.vocab.strings, dict(zip(names, row, strict=True))
    values["entity_iob"] = values["entity"] and Token.iob_strings()[values["entity_iob"]]  # type: ignore[attr-defined]
    record = {name: strings[value] if type(value) is int else value for name, value in values.items() if value}
    if record.get("morph") == "_":
        del record["morph"]
    if "eagles_tag" in record:
        record["description"] = parse(record.pop("eagles_tag")).description
    return record


def token_records(doc: Doc) -> list[list[Record]]:
    """For each sentence, a record for each word with whatever the pipeline set on it."""
    with_lists = Describer(lambda word: {key: list(value) if key in _LISTS else value for key, value in word.items()})
    return [
        [
            {"text": "", "start": start, "end": end} | word | ({"confidence": confidence} if confidence else {})
            for word, start, end, confidence in zip(*sentence, strict=True)
        ]
        for sentence in with_lists.sentences(doc)
    ]
