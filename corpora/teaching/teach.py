"""Train a teacher and write its labels: python -m corpora.teaching.teach mr|el. It needs the `trf` extra."""

import lzma
import random
import sys
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import torch

import spacy_lowres
from corpora.recipes import el, mr, standoff
from corpora.recipes.el_treebanks import harmonised, read_gdt
from corpora.teaching.labels import labels_file
from corpora.teaching.raw_text import raw_lines
from corpora.teaching.teacher import Label, Teacher
from spacy_lowres.saving import new_file
from spacy_lowres.training.gold import Word

_LONGEST_SENTENCE = 80
#: A sentence that has so many words in a row of a test set is left out.
_SHARED_RUN = 7

Sentences = list[list[Word]]


class Course(NamedTuple):
    train: Sentences
    #: The teacher is scored on the first of these.
    held_out: list[Sentences]
    label: Callable[[Word], Label]
    epochs: int
    sources: tuple[str, ...]
    most_sentences: int


def _course(lang: str) -> Course:
    if lang == "mr":
        return Course(
            mr.read_treebank("-dev"), [mr.read_treebank("-test")], mr.teacher_label, 4, mr.RAW_SOURCES, 15_000
        )
    held_out = [[list(map(harmonised, words)) for words in read_gdt(part)] for part in ("dev", "test")]
    return Course([words for words, _ in el.labelled_sentences()], held_out, el.teacher_label, 2, el.RAW_SOURCES, 9_500)


def _texts(sentences: Sentences) -> list[list[str]]:
    return [[word.text for word in words] for words in sentences]


def _runs(texts: list[str]) -> set[tuple[str, ...]]:
    words = [text for text in texts if text[0].isalpha()]
    return {tuple(words[start : start + _SHARED_RUN]) for start in range(len(words) - _SHARED_RUN + 1)}


def _to_label(lang: str, course: Course) -> list[tuple[str, int, list[str]]]:
    """A random choice of different sentences, each with its source and its number there."""
    tokenizer = spacy_lowres.load(lang).tokenizer
    held_out = {run for part in course.held_out for texts in _texts(part) for run in _runs(texts)}
    found: dict[str, tuple[str, int, list[str]]] = {}
    for name in course.sources:
        for number, line in enumerate(raw_lines(name), 1):
            texts = [token.text for token in tokenizer(line) if not token.is_space]
            if 0 < len(texts) <= _LONGEST_SENTENCE and held_out.isdisjoint(_runs(texts)):
                found.setdefault(line, (name, number, texts))
    sentences = list(found.values())
    random.Random(0).shuffle(sentences)
    return sorted(sentences[: course.most_sentences])


def main(lang: str) -> None:
    course = _course(lang)
    random.seed(0)
    torch.manual_seed(0)
    labels = [list(map(course.label, words)) for words in course.train]
    teacher = Teacher(labels).to("cuda" if torch.cuda.is_available() else "cpu")
    for loss in teacher.learn(_texts(course.train), labels, course.epochs):
        print(f"Loss {loss:.3f}")
    test = course.held_out[0]
    found = (label for labels in teacher.label(_texts(test)) for label in labels)
    gold = (course.label(word) for words in test for word in words)
    right = [ours == theirs for ours, theirs in zip(found, gold, strict=True) if theirs[0]]
    print(f"{sum(right) / len(right):.2%} of held-out words have their whole label right")

    sentences, rows = _to_label(lang, course), defaultdict(list)
    for (name, number, texts), labelled in zip(sentences, teacher.label([s[2] for s in sentences]), strict=True):
        rows[name].append(standoff.row(number, texts, labelled))
    for name, lines in rows.items():
        with new_file(labels_file(name)) as file:
            file.write(lzma.compress("".join(lines).encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
