"""Analysed sentences as CoNLL-U, JSON lines or an aligned table."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any
from unicodedata import normalize
from urllib.parse import quote

from rich.cells import cell_len
from spacy.tokens import Doc

from spacy_lowres.pipeline.records import token_records

Record = dict[str, Any]

#: The keys of CoNLL-U's last column that hold a list, joined by "+", and the extensions that they stand for.
MISC_LISTS = {
    "Morphemes": "morphemes",
    "MorphemeLabels": "morpheme_labels",
    "Canonical": "canonical_morphemes",
    "CanonicalLabels": "canonical_labels",
}
# A combining stroke would make ≠ of the = before it.
_RESERVED = re.compile(r"[%|=+\s\u0338]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_TABLE_ROWS = ("text", "restored", "morphemes", "morpheme_labels", "lemma", "tag", "pos", "case", "description")


def as_conllu(docs: Iterable[Doc]) -> Iterator[str]:
    for number, (_, words) in enumerate(_sentences(docs), 1):
        joined = [word["end"] == after["start"] for word, after in pairwise(words)] + [False]
        text = "".join(word["text"] + " " * (not is_joined) for word, is_joined in zip(words, joined, strict=True))
        rows = map(_conllu_row, range(1, len(words) + 1), words, joined)
        yield normalize("NFC", "\n".join([f"# sent_id = {number}", f"# text = {_spaced(text)}", *rows, "\n"]))


def as_jsonl(docs: Iterable[Doc]) -> Iterator[str]:
    """A sentence a line. Offsets count from the start of the sentence's text."""
    for text, words in _sentences(docs):
        first = words[0]["start"]
        tokens = [{**word, "start": word["start"] - first, "end": word["end"] - first} for word in words]
        yield json.dumps({"text": text, "tokens": tokens}, ensure_ascii=False) + "\n"


def as_table(docs: Iterable[Doc]) -> Iterator[str]:
    """A word a line, with its analysis in aligned columns."""
    for _, words in _sentences(docs):
        keys = [key for key in _TABLE_ROWS if any(key in word for word in words)]
        rows = [[_cell(word.get(key, "")) for key in keys] for word in words]
        widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
        for row in rows:
            padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
            yield "".join(padded).rstrip() + "\n"
        yield "\n"


def _sentences(docs: Iterable[Doc]) -> Iterator[tuple[str, list[Record]]]:
    for doc in docs:
        text = doc.text
        for words in token_records(doc):
            yield text[words[0]["start"] : words[-1]["end"]], words


def _conllu_row(number: int, word: Record, is_joined: bool) -> str:
    misc = [f"{key}={'+'.join(map(_escape, word[name]))}" for key, name in MISC_LISTS.items() if name in word]
    if "noun_class" in word:
        misc.append(f"NounClass={word['noun_class']}")
    if word.get("restored", word["text"]) != word["text"]:
        misc.append(f"Restored={_escape(word['restored'])}")
    if is_joined:
        misc.append("SpaceAfter=No")
    codes = ("_".join(word.get(key, "").split()) for key in ("pos", "tag", "morph"))
    columns = [_spaced(word["text"]), _spaced(word.get("lemma", "")), *codes, "", "", "", "|".join(misc)]
    return "\t".join([str(number), *(column or "_" for column in columns)])


def _spaced(text: str) -> str:
    """CoNLL-U allows single spaces inside a word, and no other white space."""
    return " ".join(text.split())


def _escape(value: str) -> str:
    return _RESERVED.sub(lambda match: quote(match[0], safe=""), value)


def _cell(value: str | list[str]) -> str:
    """Control characters would act on the terminal rather than show."""
    return _CONTROL.sub("\ufffd", value if isinstance(value, str) else "-".join(value))
