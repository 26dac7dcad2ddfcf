"""The texts that are timed, each as a file with a sentence a line."""

import random
import re
import subprocess
import sys
from bisect import bisect
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.tokens import Doc

from corpora import workflow
from corpora.recipes import recipe
from corpora.recipes.nguni_entities import iob_sentences
from corpora.teaching.raw_text import raw_lines
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.training.gold import read_docs

_TESTS = {"mi": "hansard", "ki": "bible", "el": "gdt"}
_NGUNI = {"zu": ("nguni-masakhaner", "zul/dev"), "xh": ("nguni-masakhaner", "xho/dev")}
_NGUNI |= {name: ("nguni-nchlt-ner", f"test.{name}") for name in ("nr", "ss")}
_NEW_WORDS, _NEW_NGUNI_WORDS = 25_000, 12_500
_ABOUT_TWENTY = range(18, 23)


class Sample(NamedTuple):
    file: Path
    words: int
    lines: int


def corpus_docs(name: str, part: str) -> list[Doc]:
    """Of the pipeline, or of its twin that has not learned from the test set."""
    name = recipe(name).scored_as or name
    folder = workflow.BUILD / name / "corpus"
    if not folder.is_dir():
        subprocess.run([sys.executable, "-m", "corpora.workflow", "convert", name], check=True, stdout=sys.stderr)
    return read_docs(spacy.blank("xx").vocab, folder / f"{part}.spacy")


def new_lines(name: str) -> list[str]:
    """Text that no pipeline has labels for. Keep it out of the profiler, so that it stays a fair test."""
    if name in _NGUNI:
        lines = [" ".join(word.text for word in words) for words in iob_sentences(*_NGUNI[name])]
        return _first(lines, _NEW_NGUNI_WORDS)
    if name in _TESTS:
        return _first([" ".join(doc.text.split()) for doc in corpus_docs(name, f"test-{_TESTS[name]}")], _NEW_WORDS)
    learned = set(_training_lines(name))
    return _first([line for line in raw_lines(f"{name}-wikipedia") if line not in learned], _NEW_WORDS)


@cache
def _training_lines(name: str) -> list[str]:
    lines = list(dict.fromkeys(" ".join(doc.text.split()) for doc in corpus_docs(name, "train")))
    random.Random(1).shuffle(lines)
    return lines


def familiar_lines(name: str, words: int) -> list[str]:
    """Different lines of the training text, with so many words if it has them."""
    return _first(_training_lines(name), words)


def _first(lines: list[str], words: int) -> list[str]:
    return lines[: bisect(list(accumulate(len(line.split()) for line in lines)), words)]


def sentences_of(lines: list[str]) -> list[str]:
    """Those of about twenty words. Hansard's lines are paragraphs, and too few of them are so short."""
    sentences = (sentence for line in lines for sentence in re.split(r"(?<=[.!?]) ", line))
    return [sentence for sentence in sentences if len(sentence.split()) in _ABOUT_TWENTY]


def sample(job: str, lines: list[str]) -> Sample:
    """The file is that of the job's last sample. A restorer gets the text without its marks."""
    text = "\n".join(lines) + "\n"
    file = workflow.BUILD / "speed" / f"{job}.txt"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(strip_marks(text) if job.startswith(("mi", "ki")) and job != "mi tags" else text, "utf-8")
    return Sample(file, len(text.split()), len(lines))
