"""An analysed Doc as plain data, for JSON, tables and glosses."""

from functools import cache
from typing import Any

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LEMMA, MORPH, ORTH, POS, SENT_START, TAG
from spacy.tokens import Doc

from spacy_lowres.features.sequences import Lengths
from spacy_lowres.pipeline.extensions import extension_keys
from spacy_lowres.tagging.eagles.tagset import parse

_ATTRIBUTES = {"text": ORTH, "lemma": LEMMA, "pos": POS, "tag": TAG, "morph": MORPH}
_LISTS = ("morphemes", "morpheme_labels", "canonical_morphemes", "canonical_labels")
# Where several components are in a pipeline, a word's confidence is that of its analysis rather than its spelling.
_CONFIDENCES = {"restored_confidence": "restored", "tag_confidence": "tag", "case_confidence": "case"}


def token_records(doc: Doc) -> list[list[dict[str, Any]]]:
    """For each sentence, a record for each word with whatever the pipeline set on it.

    Values are read a column at a time, which is several times as fast as through each Token.
    """
    if not len(doc):
        return []
    starts, is_space, opens, *columns = doc.to_array([IDX, IS_SPACE, SENT_START, *_ATTRIBUTES.values()]).T.tolist()  # type: ignore[list-item]
    strings = {key: doc.vocab.strings[key] for key in set().union(*columns)}
    records: list[dict[str, Any]] = [
        {"text": strings[orth], "start": start, "end": start + len(strings[orth])}
        for orth, start in zip(columns[0], starts, strict=True)
    ]
    for name, column in zip(list(_ATTRIBUTES)[1:], columns[1:], strict=True):
        for record, key in zip(records, column, strict=True):
            if key and (name != "morph" or strings[key] != "_"):
                record[name] = strings[key]
    _add_extensions(doc, np.array(starts), records)

    sentences: list[list[dict[str, Any]]] = [[]]
    for record, space, opening in zip(records, is_space, opens, strict=True):
        if opening == 1:
            sentences.append([])
        if not space:
            sentences[-1].append(record)
    return list(filter(None, sentences))


def _add_extensions(doc: Doc, starts: Lengths, records: list[dict[str, Any]]) -> None:
    present = {key[1] for key in doc.user_data if isinstance(key, tuple) and len(key) == 4}
    for name in ("restored", *_LISTS, "noun_class", "case", "eagles_tag", *_CONFIDENCES):
        if name not in present:
            continue
        for record, value in zip(records, map(doc.user_data.get, extension_keys(name, starts)), strict=True):
            if not value:
                continue
            if name in _CONFIDENCES:
                if _CONFIDENCES[name] in record:
                    record["confidence"] = round(value, 4)
            elif name == "eagles_tag":
                record["description"] = _description(value)
            else:
                record[name] = list(value) if name in _LISTS else value


@cache
def _description(tag: str) -> str:
    return parse(tag).description
