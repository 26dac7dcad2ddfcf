"""Text that several recipes draw on."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpora.sources import CORPORA, source
from spacy_lowres.diacritics.marks import WORD, spelling_of

_MARKUP = re.compile(r"\]\[\d*\]|\]\([^)]*\)|^\[\d+\]:.*|\{[^}]*\}|<[^>]*>|[\[\]*#`|]|\\")


def csv_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix == ".tsv":
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))


def distinct(lines: Iterable[str]) -> list[str]:
    """The lines with any letters, each once, with their white space tidied."""
    return [line for line in dict.fromkeys(" ".join(line.split()) for line in lines) if WORD.search(line)]


def markdown_lines(source_name: str) -> Iterator[str]:
    for path in source(source_name).paths(".md"):
        for line in path.read_text("utf-8").splitlines():
            yield _MARKUP.sub(" ", line)


def dictionary_entries(source_name: str) -> list[str]:
    """The headwords of a Wiktionary extract, each with its other forms."""
    return [line.split("\t")[0] for line in source(source_name).text(".tsv").splitlines()]


def flores(language: str, part: str = "dev") -> list[str]:
    """A test set: nothing may learn from it."""
    return source("flores").text(f"/{part}/{language}_").splitlines()


def own_lines(name: str) -> list[str]:
    """The lines of one of our own files, without its comments."""
    lines = (CORPORA / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def own_list(name: str) -> list[str]:
    return [word for words in own_list_by_heading(name).values() for word in words]


def own_list_by_heading(name: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in (CORPORA / "word-lists" / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            heading = line.lstrip("# ")
        elif line:
            sections.setdefault(heading, []).extend(line.split())
    return sections


def words_in(lines: Iterable[str]) -> Counter[str]:
    return Counter(WORD.findall(spelling_of(" ".join(lines))))
