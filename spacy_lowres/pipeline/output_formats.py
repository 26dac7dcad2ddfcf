"""Analysed sentences as CoNLL-U, JSON lines or an aligned table."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from operator import eq
from unicodedata import normalize
from urllib.parse import quote

from rich.cells import cell_len
from spacy.tokens import Doc

from spacy_lowres.glossing import leipzig
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.records import Describer, Record

#: The keys of CoNLL-U's last column that hold a list, joined by "+", and the extensions that they stand for.
MISC_LISTS = {
    "Morphemes": "morphemes",
    "MorphemeLabels": "morpheme_labels",
    "Canonical": "canonical_morphemes",
    "CanonicalLabels": "canonical_labels",
    "Joints": "morpheme_joints",
}
# A combining stroke would make ≠ of the = before it.
_RESERVED = re.compile(r"[%|=+\s\u0338]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_TABLE_COLUMNS = ("text", "restored", "morphemes", "morpheme_labels", "lemma", "tag", "pos", "case", "description")
#: Its width, its text, and how many more characters than that it has.
_Cell = tuple[int, str, int]
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def as_conllu(docs: Iterable[Doc]) -> Iterator[str]:
    describer, numbers = Describer(_conllu_rows, with_confidences=False), count(1)
    for doc in docs:
        for words, starts, ends, _ in describer.sentences(doc):
            is_joined = [*map(eq, ends, starts[1:]), False]
            forms, rows = zip(*map(tuple.__getitem__, words, is_joined), strict=True)
            text = normalize("NFC", "".join(forms).rstrip())
            body = "".join([f"{number}{row}" for number, row in enumerate(rows, 1)])
            yield f"# sent_id = {next(numbers)}\n# text = {text}\n{body}\n"


def _conllu_rows(word: Record) -> tuple[tuple[str, str], tuple[str, str]]:
    """Its form and its row without the number: with a space after it, and without."""
    misc = [f"{key}={'+'.join(map(_escape, word[name]))}" for key, name in MISC_LISTS.items() if name in word]
    if "noun_class" in word:
        misc.append(f"NounClass={word['noun_class']}")
    if entity := _entity_tag(word):
        misc.append(f"NE={_escape(entity)}")
    if word.get("restored", word["text"]) != word["text"]:
        misc.append(f"Restored={_escape(word['restored'])}")
    # Single spaces may stand inside a form or a lemma, and no white space anywhere else.
    form, lemma = " ".join(word["text"].split()), " ".join(word.get("lemma", "").split())
    codes = [_code(word.get(key, "")) for key in ("pos", "tag", "morph")]
    row = normalize("NFC", "\t".join(["", form, lemma or "_", *codes, "_\t_\t_", "|".join(misc)]))
    return (f"{form} ", f"{row}{'' if misc else '_'}\n"), (form, f"{row}{'|' if misc else ''}SpaceAfter=No\n")


def _entity_tag(word: Record) -> str:
    return f"{word.get('entity_iob', 'B')}-{word['entity']}" if "entity" in word else ""


@lru_cache(maxsize=10_000)
def _code(value: str) -> str:
    return "_".join(value.split()) or "_"


@lru_cache(maxsize=10_000)
def _escape(value: str) -> str:
    return _RESERVED.sub(lambda match: quote(match[0], safe=""), value)


def as_jsonl(docs: Iterable[Doc]) -> Iterator[str]:
    """A sentence a line. Offsets count from the start of the sentence's text."""
    describer = Describer(lambda word: _to_json(word)[:-1])
    for doc in docs:
        (text,) = Batch([doc]).texts()  # Quicker than doc.text.
        for sentence in describer.sentences(doc):
            first, last = sentence.starts[0], sentence.ends[-1]
            tokens = [
                f'{word}, "start": {start - first}, "end": {end - first}{_confidence(confidence)}}}'
                for word, start, end, confidence in zip(*sentence, strict=True)
            ]
            yield f'{{"text": {_to_json(text[first:last])}, "tokens": [{", ".join(tokens)}]}}\n'


@lru_cache(maxsize=10_001)
def _confidence(confidence: float) -> str:
    return f', "confidence": {confidence}' if confidence else ""


def as_table(docs: Iterable[Doc]) -> Iterator[str]:
    """A word a line, with its analysis in aligned columns."""
    describer = Describer(_table_row, with_confidences=False)
    for doc in docs:
        for sentence in describer.sentences(doc):
            columns = [_padded(column) for column in zip(*sentence.words, strict=True) if any(column)]
            yield "\n".join(map(str.rstrip, map("".join, zip(*columns, strict=True)))) + "\n\n"


def _padded(column: tuple[_Cell | None, ...]) -> list[str]:
    width = max(filter(None, column))[0] + 2
    return [cell[1].ljust(width + cell[2]) if cell else " " * width for cell in column]


def _table_row(word: Record) -> list[_Cell | None]:
    return [_cell(value) if value else None for value in (*map(word.get, _TABLE_COLUMNS), _entity_tag(word))]


@lru_cache(maxsize=10_000)
def _cell(value: str | tuple[str, ...]) -> _Cell:
    """Control characters would act on the terminal rather than show."""
    text = value if isinstance(value, str) else leipzig.write(value)
    text = text if text.isprintable() else _CONTROL.sub("\ufffd", text)
    width = len(text) if text.isascii() else cell_len(text)
    return width, text, len(text) - width
