"""Memory over a stream of ten million words: python -m benchmarks.memory [NAME...]. Linux only."""

import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice

import spacy_lowres
from benchmarks.samples import new_lines, sample
from benchmarks.tables import table
from benchmarks.timings import megabytes
from spacy_lowres import bundled

_WORDS = 10_000_000
_READINGS = (1, 2, 4, 6, 8, 10)
_LINES_PER_ZONE = 1000
_NEW_EVERY = 10
_IN_ZONES, _WITHOUT_ZONES, _BARE = "In zones", "Without zones", "Its tokenizer alone, without zones"


def _stream(name: str) -> Iterator[str]:
    """Real lines, with a tenth of the words made new by a random ending, so that the vocabulary never levels off."""
    lines = [line.split() for line in sample(name, new_lines(name)).file.read_text("utf-8").splitlines()]
    plain = [word for words in lines for word in words if word.isalpha() and len(word) > 3]
    chance = random.Random(0)
    while True:
        for words in lines:
            yield " ".join(
                word[:4] + "".join(other[-3:] for other in chance.choices(plain, k=3))
                if chance.randrange(_NEW_EVERY) == 0
                else word
                for word in words
            )


def _readings(name: str, setup: str) -> Iterator[float]:
    lines, words = _stream(name), 0
    nlp = spacy_lowres.load(name, exclude=bundled.meta(name)["pipeline"] if setup == _BARE else [])
    for tenths in _READINGS:
        while words < _WORDS * tenths / 10:
            texts = list(islice(lines, _LINES_PER_ZONE))
            words += sum(text.count(" ") + 1 for text in texts)
            with nlp.memory_zone() if setup == _IN_ZONES else nullcontext():
                sum(map(len, nlp.pipe(texts)))
        yield megabytes()


def _rows(names: list[str]) -> Iterator[list]:
    for name in names:
        for setup in (_IN_ZONES, _WITHOUT_ZONES, _BARE):
            # A process of its own, as freed memory is reused and not handed back.
            command = [sys.executable, "-m", "benchmarks.memory", "--one", name, setup]
            yield [name, setup, *subprocess.check_output(command, text=True).split()]


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(*map(round, _readings(*sys.argv[2:])))
    else:
        header = ["Pipeline", "Set-up", *(f"{_WORDS * tenths // 10**7}M words" for tenths in _READINGS)]
        table("Resident megabytes", header, _rows(sys.argv[1:] or ["mi", "zu"]))
