"""Our model-labelled Nguni sentences, joined to their words. `nguni-labels/README.md` gives the format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from corpora.sources import CORPORA, source
from spacy_lowres.morphology.nguni.universal import universal_features
from spacy_lowres.training.gold import Word

_FOLDER = CORPORA / "nguni-labels"
#: SADiLaR's tags for what its prose has too little of.
_TAGS = {"": "PUNC", "I": "INT"}
_POS = {"N": "NOUN", "P": "PROPN", "V": "VERB", "A": "ADJ", "R": "ADV", "PR": "PRON", "D": "DET", "C": "CCONJ"}
_POS |= {"S": "SCONJ", "I": "INTJ", "PT": "PART", "": "PUNCT"}
_CLASSES = {"1s": "1ps", "2s": "2ps", "1p": "1pp", "2p": "2pp", "17": "15"}
_QUANTITY = re.compile("n?kh?e|nkana|dv?wa(na)?")
_CUT = re.compile(r"(\d+):(\d+)(.*)")


def labelled_sentences(lang: str, part: str) -> list[list[Word]]:
    """The part is train or test."""
    path = _FOLDER / f"{lang}-{part}.tsv"
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()] if path.exists() else []
    return [_words(_tokens(*row)) for row in rows]


@cache
def letters_of(name: str, file: str) -> str:
    """A source's file without white space, which is what places count in."""
    return "".join(source(name).text(file).replace('""', '"').split())


def _tokens(name: str, file: str, place: str, labels: str) -> Iterator[list[str]]:
    start = int(place or 0)
    for label in labels.split(" "):
        text, pos, stem, *rest = (*label.split("|"), "", "", "", "", "")[:6]
        if name != "own":
            text = letters_of(name, file)[start : start + int(text)]
            start += len(text)
            if cut := _CUT.fullmatch(stem):
                stem = (text if pos == "P" else text.lower())[int(cut[1]) : int(cut[2])] + cut[3]
        yield [text, pos, stem or text, *rest]


def _words(tokens: Iterator[list[str]]) -> list[Word]:
    words, kind = [], ""
    for text, code, stem, own, features, entity in tokens:
        pos = "DET" if code == "PR" and _QUANTITY.fullmatch(stem) else _POS.get(code, code)
        marks = frozenset(features.split(","))
        object_class = next((mark[1:] for mark in marks if mark.startswith("o")), "")
        morph = universal_features(pos, marks, _CLASSES.get(own, own), _CLASSES.get(object_class, object_class))
        kind = kind if entity == "+" else entity
        words.append(
            Word(
                text,
                tag=_TAGS.get(code, ""),
                pos=pos,
                lemma=stem,
                morph=morph,
                entity=f"{'I' if entity == '+' else 'B'}-{kind}" if kind else "O",
                extensions={"noun_class": own} if pos == "NOUN" else {},
            )
        )
    return words


def with_english(sentences: Iterable[list[Word]], english: Sequence[str]) -> Iterator[list[Word]]:
    """Some of the sentences again as people often write, which the edited sources do not show.

    A noun gives way to an English word, with a hyphen after its prefixes or without; a name's prefixes stand apart;
    and English words are put in, also as parts of names.
    """
    rng = Random(0)

    def changed(word: Word) -> list[Word]:
        prefixes = word.text.removesuffix(word.lemma)
        if prefixes != word.text and prefixes[-1:] in tuple("aeiou-") and len(prefixes) < 6:
            if word.extensions.get("noun_class") in ("5", "6", "9", "10") and rng.random() < 0.6:
                stem = rng.choice(english)
                return [
                    replace(word, text=prefixes + "-" * (stem[0] in "aeiou" or rng.random() < 0.4) + stem, lemma=stem)
                ]
            if word.pos in ("PROPN", "NUM") and rng.random() < 0.6:
                apart = prefixes.rstrip("-")
                return [Word(apart, pos="PART", lemma=apart.lower()), replace(word, text=word.lemma)]
        if word.pos == "PROPN" and rng.random() < 0.5:
            parts = map(str.capitalize, rng.sample(english, rng.randint(1, 2)))
            return [word, *(Word(text, pos="PROPN", lemma=text) for text in parts)]
        added = rng.sample(english, rng.randint(1, 2)) if word.pos == "NOUN" and rng.random() < 0.1 else ()
        return [word, *(Word(text, pos="X", lemma=text) for text in added)]

    for words in sentences:
        if rng.random() < 0.2:
            yield [new for word in words for new in changed(word)]
