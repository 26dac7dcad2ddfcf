"""Glossing and segmentation on the SIGMORPHON tasks: python -m benchmarks.glossing [dev|test] [CORPUS...]."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from benchmarks.tables import percent, table
from corpora.sources import source
from spacy_lowres.diacritics.choices import SURE
from spacy_lowres.glossing import leipzig
from spacy_lowres.training import custom
from spacy_lowres.training.corpus_files import read_gold
from spacy_lowres.training.kinds import Task

_GLOSSED = ("Lezgi", "Natugu", "Tsez")
_SEGMENTED = ("ces.word", "ces.sentence", "mon.sentence")


def _trained(path: Path) -> tuple[Language, str]:
    """As `train segmenter` trains it, and the processor time from reading the file on."""
    start = time.process_time()
    docs = read_gold(custom.blank("qaa"), [path])
    nlp = custom.assemble("qaa", Task.SEGMENTER, docs, None)
    custom.fit(nlp, docs)
    return nlp, f"{time.process_time() - start:.0f} s"


def _analysed(nlp: Language, sentences: Sequence[list[str]]) -> Iterator[Doc]:
    return nlp.pipe(Doc(nlp.vocab, words=words) for words in sentences)


def _tier(path: Path, marker: str) -> list[list[str]]:
    """Read apart from our readers, so that no test sentence is left out."""
    return [line.split()[1:] for line in path.read_text("utf-8").splitlines() if line.startswith(f"\\{marker}")]


def _glossing_row(name: str, part: str) -> list[str]:
    train, test = (source("igt-sigmorphon2023").path(name, f"-{which}-") for which in ("train", part))
    nlp, seconds = _trained(train)
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for words, glosses in zip(_tier(train, "t"), _tier(train, "g"), strict=True):
        for word, gloss in zip(words, glosses, strict=False):
            seen[word.lower()][gloss] += 1
    counts: Counter[str] = Counter()
    for doc, glosses in zip(_analysed(nlp, _tier(test, "t")), _tier(test, "g"), strict=True):
        counts["words"] += len(glosses)
        for token, gloss in zip(doc, glosses, strict=False):
            found = leipzig.write(token._.canonical_labels, token._.morpheme_joints, is_gloss=True)
            is_doubtful, known = token._.morpheme_confidence < SURE, seen[token.lower_]
            counts["right"] += found == gloss
            counts["commonest"] += bool(known) and known.most_common(1)[0][0] == gloss
            counts["doubtful"] += is_doubtful
            counts["caught"] += is_doubtful and found != gloss
    shares = [counts[key] / counts["words"] for key in ("commonest", "right", "doubtful")]
    return [name, *map(percent, [*shares, counts["caught"] / (counts["words"] - counts["right"])]), seconds]


def _segmenting_row(name: str, part: str) -> list[str]:
    train, test = (source("igt-sigmorphon2022").path(name, f".{which}.") for which in ("train", part))
    nlp, seconds = _trained(train)
    rows = [line.split("\t") for line in test.read_text("utf-8").splitlines()]
    matches = total = 0
    for doc, row in zip(_analysed(nlp, [row[0].split() for row in rows]), rows, strict=True):
        gold = row[1].replace(" @@", " ").split()
        found = [morpheme for token in doc for morpheme in token._.canonical_morphemes]
        matches += 2 * _common_length(gold, found)
        total += len(gold) + len(found)
    return [name, percent(matches / total), seconds]


def _common_length(first: Sequence[str], second: Sequence[str]) -> int:
    """Of their longest common subsequence."""
    row = [0] * (len(second) + 1)
    for item in first:
        above, row = row, [0]
        for place, other in enumerate(second):
            row.append(above[place] + 1 if item == other else max(above[place + 1], row[-1]))
    return row[-1]


def main(part: str = "test", *names: str) -> None:
    headings = ["Corpus", "Commonest gloss", "Glosser", "Marked doubtful", "Errors that are marked", "Training"]
    table("Words glossed rightly", headings, (_glossing_row(n, part) for n in _GLOSSED if n in (names or _GLOSSED)))
    rows = (_segmenting_row(name, part) for name in _SEGMENTED if name in (names or _SEGMENTED))
    table("Morpheme F", ["Corpus", "Glosser", "Training"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
