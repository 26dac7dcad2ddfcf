"""Text that several recipes draw on."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpora.sources import CORPORA, source
from spacy_lowres.diacritics.marks import WORD, spelling_of
from spacy_lowres.lang.orthographies import orthography_of

ENGLISH_SOURCES = ("mi-legislation", "ki-biblica", "ki-agriculture")
_MARKUP = re.compile(r"\]\[\d*\]|\]\([^)]*\)|^\[\d+\]:.*|\{[^}]*\}|<[^>]*>|[\[\]*#`|]|\\")
# A listed word counts as a fairly common one, since the texts are narrow and the list is not.
_LISTED_COUNT = 12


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


def flores(language: str, part: str = "dev") -> list[str]:
    """A test set: nothing may learn from it."""
    return source("flores").text(f"/{part}/{language}_").splitlines()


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


def english_counts() -> dict[str, float]:
    """How often English words occur, for telling English from a restorer's own language."""
    is_maori_shaped = orthography_of("mi").allows
    laws = words_in(distinct(markdown_lines("mi-legislation")))
    tables = [*source("ki-biblica").paths("_aligned"), *source("ki-agriculture").paths()]
    counts = words_in(row["English"] or "" for path in tables for row in csv_rows(path))
    listed = words_in(own_list("en"))
    # The Acts are full of Māori words and the Bible of Māori-shaped names: such a word is English only if listed.
    counts.update(laws)
    counts = Counter({word: n for word, n in counts.items() if word in listed or not is_maori_shaped(word)})
    counts.update(dict.fromkeys(listed, _LISTED_COUNT))
    return {word: count for word, count in sorted(counts.items()) if word.isascii() and count > 1}
