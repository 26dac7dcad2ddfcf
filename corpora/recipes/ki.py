"""Gĩkũyũ: the Bible, farming advice and a list of everyday words."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from spacy.language import Language

from corpora.recipes import Corpus, Recipe, languages
from corpora.recipes.texts import (
    csv_rows,
    dictionary_entries,
    distinct,
    flores,
    own_lines,
    own_list,
    words_in,
)
from corpora.sources import source
from spacy_lowres.diacritics.marks import WORD, respell, spelling_of, strip_marks
from spacy_lowres.diacritics.statistics import spellings_by_word
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.training.marked_text import marked_docs, split_by_care

TEST_BOOKS = ("acts", "proverbs")
FARMING_WEIGHT = 0.3
_BIBLES = ("ki-biblica", "ki-biblica-more")
# The shuffled verses were cut from the text at other places, and some words run together or fall apart. So a long
# shared run of letters marks a test verse too.
_SHARED_RUN = 36
_COMMON = 8
# Our own sentences are few, but they are the only ones of their kinds.
_WRITTEN_WEIGHT = 2.0
_fold = orthography_of("ki").fold


def verses(books: Sequence[str]) -> list[str]:
    return [
        row["Kikuyu"] for book in books for path in source("ki-biblica").paths(f"{book}_") for row in csv_rows(path)
    ]


def test_sets() -> dict[str, list[str]]:
    return {"bible": verses(TEST_BOOKS), "flores": flores("kik")}


def bible(without: Sequence[str] = TEST_BOOKS) -> list[str]:
    shuffled = [row["kikuyu"] for name in _BIBLES for path in source(name).paths(".tsv") for row in csv_rows(path)]
    held_out = " ".join(map(_letters, verses(without)))
    barred = set(_runs(held_out))
    by_letters = {_letters(verse): verse for verse in distinct([*verses([""]), *shuffled])}
    return [
        verse
        for letters, verse in by_letters.items()
        if (barred.isdisjoint(_runs(letters)) if len(letters) >= _SHARED_RUN else letters not in held_out)
    ]


def farming(reference: Sequence[str]) -> list[str]:
    lines = distinct(_fold(row["Kikuyu"] or "") for path in source("ki-agriculture").paths() for row in csv_rows(path))
    return _mended(split_by_care([line for line in lines if not line.isascii()], reference)[0], reference)


def _mended(lines: Sequence[str], reference: Sequence[str]) -> list[str]:
    """A spelling that the reference never uses for one of its common words is a slip, and gives way to its own."""
    known = spellings_by_word([*reference, *own_list("ki")])

    def mend(word: re.Match) -> str:
        spellings = known.get(strip_marks(word[0]).lower(), Counter())
        is_slip = spellings.total() >= _COMMON and spelling_of(word[0]) not in spellings
        return respell(word[0], spellings.most_common(1)[0][0]) if is_slip else word[0]

    return [WORD.sub(mend, line) for line in lines]


def resources(scripture: Sequence[str]) -> dict[str, Any]:
    word_lists = {
        "everyday": {"weight": 6, "words": sorted(words_in(own_list("ki")))},
        "dictionary": {"weight": 2, "words": sorted(words_in(dictionary_entries("ki-wiktionary")))},
        "variants": {"weight": 0.5, "words": _everyday_variants([*scripture, *own_list("ki")])},
    }
    mixed = languages.spliced([*scripture, *own_lines("written/ki")], own_list("ki"))
    return {"word_lists": word_lists, **languages.resources(mixed)}


def _everyday_variants(lines: Sequence[str]) -> list[str]:
    """Most writers double fewer vowels than the Bible does, and join -inĩ and nĩ to their neighbours."""
    text = spelling_of(" ".join(lines))
    joined = [re.sub(r"\W", "", pair) for pair in re.findall(r"\b\w+-inĩ\b|\bnĩ [aeiouĩũ]\w+", text)]
    words = [*WORD.findall(text), *joined]
    single = [shorter for word in words if (shorter := re.sub(r"([aeiouĩũ])\1", r"\1", word)) != word]
    return sorted(word for word, count in Counter(joined + single).items() for _ in range(min(count, 4)))


def _letters(verse: str) -> str:
    return "".join(WORD.findall(strip_marks(verse).lower()))


def _runs(letters: str) -> list[str]:
    return [letters[start : start + _SHARED_RUN] for start in range(len(letters) - _SHARED_RUN + 1)]


def _convert(nlp: Language) -> Corpus:
    scripture = bible()
    train = marked_docs(nlp, scripture) + marked_docs(nlp, farming(scripture), FARMING_WEIGHT)
    train += marked_docs(nlp, own_lines("written/ki"), _WRITTEN_WEIGHT)
    tests = {name: marked_docs(nlp, lines) for name, lines in test_sets().items()}
    return Corpus(train=train, dev=train[::100], tests=tests, resources=resources(scripture))


RECIPES = {
    "ki": Recipe(
        description="Gĩkũyũ accents.",
        licence="CC BY-SA 4.0",
        sources=tuple(dict.fromkeys((*_BIBLES, "ki-agriculture", "ki-wiktionary", *languages.SOURCES))),
        test_sources=("flores",),
        convert=_convert,
        notes="The Bible text was changed: it was reduced to word counts and weights. The everyday words and "
        "sentences are model-written and no speaker has checked them. Of the New Zealand Acts, only the "
        "English is used.",
    )
}
