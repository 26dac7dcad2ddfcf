"""NCHLT's named entities, brought as near to MasakhaNER's conventions as rules can."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby, pairwise
from random import Random

from corpora.sources import source
from spacy_lowres.lang.nguni.words import ENGLISH_TITLES, TITLES
from spacy_lowres.morphology.nguni.grammar import Grammar
from spacy_lowres.morphology.nguni.spelling import name_start
from spacy_lowres.morphology.nguni.stems import is_trusted
from spacy_lowres.training.gold import Word

_KINDS = ("PER", "ORG", "LOC")
_TITLES = tuple(title.lower() for title in (*TITLES, *ENGLISH_TITLES, "Mr", "Mrs", "Dr", "Prof"))


def iob_sentences(name: str, file: str) -> list[list[Word]]:
    """PERS is read as PER."""
    rows = (line.split() for line in source(name).text(file).splitlines())
    runs = (run for is_filled, run in groupby(rows, lambda row: len(row) == 2) if is_filled)
    return [[Word(text, entity=tag.replace("PERS", "PER")) for text, tag in run] for run in runs]


def with_variants(sentences: Iterable[list[Word]], listed: dict[str, list[str]]) -> Iterator[list[Word]]:
    """Only the entities of our sentences, also with other names in their places and as other tokenizers cut them.

    Our sentences and our lists share most of their names, which would teach too much trust in the lists.
    """
    rng = Random(0)
    for words in sentences:
        yield [Word(word.text, entity=word.entity) for word in words]
        if any(word.pos == "PROPN" for word in words):
            renamed = list(_renamed(words, listed, rng))
            yield list(_cut_at_hyphens(renamed)) if rng.random() < 0.7 else renamed


def _renamed(words: list[Word], listed: dict[str, list[str]], rng: Random) -> Iterator[Word]:
    def new(kind: str, unlisted: float = 0.6) -> list[str]:
        name = rng.choice(listed[kind]).split()
        is_changed = rng.random() < unlisted and name[0].istitle()
        return (
            [name[0][:2] + rng.choice("lnmtkrbs") + rng.choice("aeio") + name[0][2:], *name[1:]] if is_changed else name
        )

    for word, after in pairwise([*words, Word("")]):
        kind, start = word.entity[2:], name_start(word.text)
        if word.pos != "PROPN" or not kind or (kind != "PER" and "I" in (word.entity[0], after.entity[:1])):
            yield Word(word.text, entity=word.entity)
            continue
        name = new(kind)
        if kind == "PER" and after.entity != "I-PER" and rng.random() < 0.3:
            name += new("PER")
        elif kind != "PER" and rng.random() < (0.5 if kind == "ORG" else 0.2):
            # Pretoria Stars, Moses Mabhida Stadium
            first = [part for _ in range(rng.randint(1, 2)) for part in new(rng.choice(_KINDS), 0.4)]
            name = first + new(f"ends {'an ORG' if kind == 'ORG' else 'a LOC'}", 0.3)
        prefix = word.text[:start].rstrip("-") + "-" * (start > 0 and name[0][0] in "AEIOU")
        yield Word(prefix + name[0], entity=word.entity)
        yield from (Word(part, entity=f"I-{kind}") for part in name[1:])


def _cut_at_hyphens(words: list[Word]) -> Iterator[Word]:
    """A prefix that is cut off a name is no part of it."""
    for word in words:
        parts = list(filter(None, re.split("(-)", word.text)))
        first = 2 * (word.entity[0] == "B" and word.text[: name_start(word.text)].endswith("-"))
        for place, part in enumerate(parts):
            yield Word(part, entity="O" if place < first else word.entity.replace("B-", "I-", place > first))


def bylines(people: list[str], count: int = 150) -> Iterator[list[Word]]:
    """A person's name alone on a line, as under a headline."""
    rng = Random(0)
    for _ in range(count):
        case = str.upper if rng.random() < 0.4 else str
        yield [
            Word(case(rng.choice(people) + rng.choice(("", "", "le", "ni"))), entity=tag) for tag in ("B-PER", "I-PER")
        ]


def nchlt_sentences(lang: str, grammar: Grammar) -> Iterator[list[Word]]:
    """The training sentences that have a name."""

    @cache
    def is_common(text: str) -> bool:
        bodies = [reading.body for reading in grammar.readings(text)]
        is_name = any(body.pos == "PROPN" and body.evidence for body in bodies)
        is_title = text.lower().rstrip(".").endswith(_TITLES)
        return is_title or (
            not is_name and any(body.pos == "NOUN" and is_trusted(body.evidence) for body in bodies[:2])
        )

    for part in ("train", "valid"):
        for words in iob_sentences("nguni-nchlt-ner", f"{part}.{lang}"):
            tags = _converted(words, is_common) if any(word.entity[2:] in _KINDS for word in words) else []
            if any(tag.startswith("B") for tag in tags):
                yield [Word(word.text, entity=tag) for word, tag in zip(words, tags, strict=True)]


def _converted(words: list[Word], is_common: Callable[[str], bool]) -> list[str]:
    """Titles, lone common nouns and MISC are no entities. Another capital may mark a missed one, so it gets no tag."""
    is_plain = [word.text.lower() == word.text or word.entity[2:] == "MISC" or is_common(word.text) for word in words]
    is_plain[0] |= words[0].entity == "O" and words[0].text.istitle()
    tags = ["O" * plain for plain in is_plain]
    for start in (place for place, word in enumerate(words) if word.entity[:1] == "B" and word.entity[2:] in _KINDS):
        kind, end = words[start].entity[2:], start + 1
        while end < len(words) and words[end].entity == f"I-{kind}":
            end += 1
        while end > start and words[end - 1].text.lower() == words[end - 1].text:
            end -= 1
        while start < end and is_plain[start] and (kind == "PER" or end - start == 1):
            start += 1
        if start < end:
            tags[start:end] = [f"B-{kind}", *[f"I-{kind}"] * (end - start - 1)]
        # "Sipho and Thandi" is more than one name.
        if any(word.text.islower() or (kind == "PER" and word.text[0].islower()) for word in words[start + 1 : end]):
            tags[start:end] = [""] * (end - start)
    # It often parts the words of one name: eNingizimu, Afrika.
    for place in range(1, len(tags)):
        if tags[place][:1] == "B" and tags[place][2:] == tags[place - 1][2:] and not name_start(words[place].text):
            tags[place] = "I" + tags[place][1:]
    return tags
