"""Glossed sentences as backslash tiers, as FLEx's `.flextext`, or as LaTeX examples. All can be read back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import count
from typing import NamedTuple

from rich.cells import cell_len
from spacy.tokens import Doc

from spacy_lowres.diacritics.choices import SURE
from spacy_lowres.glossing import leipzig
from spacy_lowres.glossing.latex import to_latex
from spacy_lowres.glossing.leipzig import UNKNOWN, Strings
from spacy_lowres.pipeline.records import Describer, Record

#: Keys in `doc.user_data`, for a Doc that is one sentence of a glossed file.
TRANSLATION, REFERENCE = "translation", "reference"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Morph(NamedTuple):
    """A morpheme and its gloss, each with its boundary on the side of the stem."""

    kind: str
    form: str
    gloss: str


class _Word:
    def __init__(self, record: Record) -> None:
        self.text: str = record["text"]
        self.is_word = leipzig.is_word(self.text)
        self.tag = leipzig.escaped(record.get("tag", ""))
        is_canonical = "canonical_morphemes" in record
        self.morphemes: Strings = record.get("canonical_morphemes" if is_canonical else "morphemes", (self.text,))
        self.glosses: Strings = record.get("canonical_labels" if is_canonical else "morpheme_labels", ())
        self.joints: Strings = record.get("morpheme_joints", ())
        if len(self.joints) != len(self.morphemes):
            self.joints = leipzig.plain_joints(self.morphemes)
        self.segmented = leipzig.write(self.morphemes, self.joints)
        self.gloss = leipzig.write(self.glosses, self.joints, is_gloss=True)
        lemma = record.get("lemma")
        is_known = lemma in self.morphemes
        self.stem = self.morphemes.index(lemma) if is_known else leipzig.stem_place(self.morphemes, self.glosses)

    def morphs(self) -> Iterator[_Morph]:
        hosts = [place for place, joint in enumerate(self.joints) if not leipzig.is_infix(joint)]
        stem = self.stem if self.stem in hosts else hosts[0]
        for place, parts in enumerate(zip(self.morphemes, self.glosses or [""] * len(self.morphemes), strict=True)):
            if place not in hosts:
                kind, pattern = "infix", "-{}-"
            elif place < stem:
                joint = self.joints[hosts[hosts.index(place) + 1]]
                kind, pattern = "proclitic" if joint == "=" else "prefix", "{}" + joint
            elif place > stem:
                kind, pattern = "enclitic" if self.joints[place] == "=" else "suffix", self.joints[place] + "{}"
            else:
                kind, pattern = "stem", "{}"
            yield _Morph(kind, *(pattern.format(leipzig.escaped(part)) if part else "" for part in parts))


class _Column(NamedTuple):
    """A word with any punctuation that clings to it, or punctuation that stands alone."""

    text: str
    word: _Word
    is_doubtful: bool


class _Example(NamedTuple):
    reference: str
    translation: str
    #: Each token, whether a space follows it, and whether it is doubtful.
    tokens: list[tuple[_Word, bool, bool]]

    def columns(self) -> list[_Column]:
        columns: list[_Column] = []
        is_open = False
        for word, has_space, is_doubtful in self.tokens:
            if is_open and not (word.is_word and columns[-1].word.is_word):
                text = columns[-1].text + word.text
                columns[-1] = _Column(text, word, is_doubtful) if word.is_word else columns[-1]._replace(text=text)
            else:
                columns.append(_Column(word.text, word, is_doubtful))
            is_open = not has_space
        return columns

    def note(self) -> str:
        doubtful = [word.text for word, _, is_doubtful in self.tokens if is_doubtful]
        return f"Doubtful: {' '.join(doubtful)}" if doubtful else ""


def _examples(docs: Iterable[Doc]) -> Iterator[_Example]:
    describer, numbers = Describer(_Word), count(1)
    for doc in docs:
        for words, starts, ends, confidences in describer.sentences(doc):
            tokens = [
                (word, end != following, word.is_word and (0 < confidence < SURE or UNKNOWN in word.glosses))
                for word, end, following, confidence in zip(words, ends, [*starts[1:], -1], confidences, strict=True)
            ]
            number = next(numbers)
            yield _Example(doc.user_data.get(REFERENCE) or str(number), doc.user_data.get(TRANSLATION, ""), tokens)


def as_tiers(docs: Iterable[Doc]) -> Iterator[str]:
    """A word to a column, with its morphemes joined as the Leipzig rules have it."""
    for example in _examples(docs):
        columns = [(text, word.segmented, word.gloss, word.tag) for text, word, _ in example.columns()]
        yield _record(example, ("t", "m", "g", "p", "l"), _aligned(columns, cell_len))


def as_toolbox(docs: Iterable[Doc]) -> Iterator[str]:
    """A morpheme to a column, with columns counted in bytes, as Toolbox does."""
    yield "\\_sh v3.0  400  Text\n\n\\id Glossed text\n\n"
    for example in _examples(docs):
        columns = [(text, *_toolbox_cells(word)) for text, word, _ in example.columns()]
        yield _record(example, ("tx", "mb", "ge", "ps", "ft"), _aligned(columns, _bytes))


def _toolbox_cells(word: _Word) -> Sequence[str]:
    if not word.is_word:
        return "", "", ""
    if any(map(leipzig.is_infix, word.joints)):
        return word.segmented, word.gloss, word.tag
    morphs = word.morphs()
    return _aligned(
        [(form, gloss, word.tag and (word.tag if kind == "stem" else "***")) for kind, form, gloss in morphs], _bytes
    )


def _bytes(text: str) -> int:
    return len(text.encode())


def _aligned(columns: Sequence[Sequence[str]], width: Callable[[str], int]) -> list[str]:
    padded = []
    for cells in columns:
        sizes = [len(cell) if cell.isascii() else width(cell) for cell in cells]
        widest = max(sizes)
        padded.append([cell + " " * (widest - size) for cell, size in zip(cells, sizes, strict=True)])
    return [" ".join(tier).rstrip() for tier in zip(*padded, strict=True)]


def _record(example: _Example, markers: Strings, tiers: list[str]) -> str:
    fields = [
        ("ref", example.reference),
        *zip(markers, [*tiers, example.translation], strict=True),
        ("nt", example.note()),
    ]
    # An empty translation is there to be filled in.
    lines = (f"\\{marker} {value}".rstrip() for marker, value in fields if value or marker == markers[-1])
    return "\n".join(lines) + "\n\n"


def as_flextext(docs: Iterable[Doc], lang: str) -> Iterator[str]:
    """Doubtful words have the status of a guess, and are listed in a note."""

    def item(kind: str, text: str, code: str = "en") -> str:
        safe = _NOT_XML.sub("\ufffd", escape(text, quote=False))
        return f'<item type="{kind}" lang="{escape(code)}">{safe}</item>' if text else ""

    @lru_cache(maxsize=50_000)
    def element(word: _Word, is_doubtful: bool) -> str:
        if not word.is_word:
            return f"<word>{item('punct', word.text, lang)}</word>"
        morphs = "".join(
            f'<morph type="{kind}">{item("txt", form, lang)}{item("cf", form, lang)}{item("gls", gloss)}</morph>'
            for kind, form, gloss in word.morphs()
        )
        status = ' analysisStatus="guess"' * is_doubtful
        return (
            f"<word>{item('txt', word.text, lang)}<morphemes{status}>{morphs}</morphemes>{item('pos', word.tag)}</word>"
        )

    yield '<?xml version="1.0" encoding="utf-8"?>\n<document version="2">\n<interlinear-text>\n<paragraphs>\n'
    for example in _examples(docs):
        text = "".join(word.text + " " * has_space for word, has_space, _ in example.tokens).rstrip()
        words = "".join(f"  {element(word, is_doubtful)}\n" for word, _, is_doubtful in example.tokens)
        yield (
            f"<paragraph><phrases><phrase>{item('txt', text, lang)}{item('segnum', example.reference)}<words>\n{words}"
            f"</words>{item('gls', example.translation)}{item('note', example.note())}</phrase></phrases></paragraph>\n"
        )
    yield (
        f'</paragraphs>\n<languages><language lang="{escape(lang)}" vernacular="true"/><language lang="en"/>'
        "</languages>\n</interlinear-text>\n</document>\n"
    )


def as_latex(docs: Iterable[Doc]) -> Iterator[str]:
    """Examples for the package gb4e, to `\\input` in a document."""
    yield "% Needs \\usepackage{gb4e}.\n\\providecommand{\\doubtful}[1]{\\underline{#1}}\n\n"
    for example in _examples(docs):
        text, morphemes, glosses = zip(*map(_latex_cells, example.columns()), strict=True)
        yield (
            f"\\begin{{exe}}\n\\ex\n\\glll {' '.join(text)}\\\\\n{' '.join(morphemes)}\\\\\n{' '.join(glosses)}\\\\\n"
            f"\\glt `{to_latex(example.translation)}'\n\\end{{exe}}\n\n"
        )


@lru_cache(maxsize=50_000)
def _latex_cells(column: _Column) -> tuple[str, str, str]:
    gloss = to_latex(column.word.gloss, is_gloss=True)
    return (
        to_latex(column.text),
        to_latex(column.word.segmented),
        f"\\doubtful{{{gloss}}}" if column.is_doubtful else gloss,
    )
