"""Māori: text and word lists for the restorer, joined with the tagger's labels."""

import re
from typing import Any

from spacy.language import Language

from corpora.recipes import Corpus, Recipe, mi_tags
from corpora.recipes.texts import (
    ENGLISH_SOURCES,
    csv_rows,
    distinct,
    english_counts,
    flores,
    markdown_lines,
    own_list,
    words_in,
)
from corpora.sources import source
from spacy_lowres.diacritics.lexicon import IN_ENGLISH, STANDARD
from spacy_lowres.diacritics.marks import WORD, respell, strip_marks
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.training.marked_text import marked_docs, split_by_care

FIRST_TEST_YEAR = 2017
_FIRST_MARKED_YEAR = 1994
_NON_STANDARD = re.compile(r"(?i)\bē(?:ngari|hara)\b")
_MAORI = orthography_of("mi")
_PLURALS = {
    strip_marks(plural): plural
    for plural in ("tāngata", "wāhine", "mātua", "tūpuna", "tīpuna", "tuākana", "tuāhine", "tēina", "tāina")
}
_AFTER_PLURAL = re.compile(
    r"(?i)\b((?:ngā|ē(?:nei|nā|rā|tahi|tehi)|aua|aku|[āō](?:ku|na|u)|[āō] (?:[mrt]āt[ao]u|koutou|[mrt]āua|kōrua)) )"
    rf"({'|'.join(_PLURALS)})\b"
)


def hansard(years: range) -> list[str]:
    rows = csv_rows(source("mi-hansard").path(".csv"))
    return [row["text"] for row in rows if (year := re.search(r"\d{4}", row["date"])) and int(year[0]) in years]


def test_sets() -> dict[str, list[str]]:
    """Hansard's ēngari and ēhara are scored in their standard spellings."""
    texts = {"hansard": hansard(range(FIRST_TEST_YEAR, 2019)), "flores": flores("mri")}
    return {
        name: [_NON_STANDARD.sub(lambda word: strip_marks(word[0]), line) for line in lines]
        for name, lines in texts.items()
    }


def training_text(until_year: int = FIRST_TEST_YEAR) -> tuple[dict[str, list[str]], list[str]]:
    """The carefully marked lines of each source, and all the other lines."""
    texts = {
        "hansard": hansard(range(_FIRST_MARKED_YEAR, until_year)),
        "seed": source("mi-seed").text("mri_Latn").splitlines(),
        "wikipedia": source("mi-wikipedia").text(".txt").splitlines(),
        "unplugged": list(markdown_lines("mi-unplugged")),
        "legislation": list(filter(_is_mostly_maori, markdown_lines("mi-legislation"))),
    }
    careful, careless = {}, []
    for name, lines in texts.items():
        lines = [_with_standard_plurals(_folded(line)) for line in distinct(map(_without_test_sentences, lines))]
        careful[name], others = split_by_care(lines, reference=texts["hansard"][::3])
        careless += others
    return careful, careless


def word_lists(careless: list[str]) -> dict[str, Any]:
    """Each list's weight is what one entry is worth, in occurrences in careful text."""
    places = [row["official_placename"] for row in csv_rows(source("mi-localities").path(".csv"))]
    entries = [line.split("\t")[0] for line in source("mi-wiktionary").text(".tsv").splitlines()]
    verbs = [line.split("\t")[1] for line in source("mi-unimorph").text("mao").splitlines() if line]
    essays = source("mi-kohere").text(".txt").splitlines()
    laws = distinct(line for line in markdown_lines("mi-legislation") if not _is_mostly_maori(line))
    lists = {
        STANDARD: (10, set(words_in(filter(str.isalpha, own_list("mi"))))),
        IN_ENGLISH: (0.5, set(words_in(filter(str.isalpha, own_list("mi-in-english"))))),
        "places": (4, set(words_in(places))),
        "dictionary": (1, set(words_in([*entries, *verbs]))),
        "spelling_list": (0.3, set(words_in([source("mi-ngutu-kura").text(".dic")]))),
        "essays": (0.1, words_in(essays).elements()),
        "laws": (0.02, words_in(laws).elements()),
        # In half-marked text a macron is evidence, and a bare vowel is not.
        "careless": (0.3, (word for word in words_in(careless).elements() if not word.isascii())),
        "web": (0.3, (word for word in words_in([source("mi-tesseract").text("wordlist")]) if not word.isascii())),
    }
    return {
        name: {"weight": weight, "words": sorted(word for word in words if _MAORI.allows(strip_marks(word)))}
        for name, (weight, words) in lists.items()
    }


def _folded(line: str) -> str:
    """Some sources write ō with a Cyrillic o."""
    return _MAORI.fold(line.replace("\u043e\u0304", "ō"))


def _with_standard_plurals(line: str) -> str:
    """A few nouns lengthen their vowel in the plural, which many writers overlook."""
    return _AFTER_PLURAL.sub(lambda match: match[1] + respell(match[2], _PLURALS[match[2].lower()]), line)


def _is_mostly_maori(line: str) -> bool:
    words = WORD.findall(strip_marks(line).lower())
    return len(words) >= 8 and sum(map(_MAORI.allows, words)) >= 0.9 * len(words)


def _without_test_sentences(line: str) -> str:
    return "" if mi_tags.is_test_sentence(line) else line


def _convert(nlp: Language) -> Corpus:
    careful, careless = training_text()
    train = [doc for lines in careful.values() for doc in marked_docs(nlp, lines)]
    tagged = mi_tags.train_docs(nlp)
    tests = {name: marked_docs(nlp, lines) for name, lines in test_sets().items()}
    if tag_test := mi_tags.test_docs(nlp):
        tests |= {"eagles": tag_test, "eagles-unmarked": mi_tags.test_docs(nlp, marked=False)}
    return Corpus(
        train=train + tagged,
        dev=train[::100] + tagged[::20],
        tests=tests,
        resources={"word_lists": word_lists(careless), "english": english_counts(), **mi_tags.resources()},
    )


_RESTORER_SOURCES = (
    *("mi-hansard", "mi-seed", "mi-wikipedia", "mi-unplugged", "mi-kohere", "mi-ngutu-kura", "mi-wiktionary"),
    *("mi-unimorph", "mi-localities", "mi-tesseract", *ENGLISH_SOURCES),
)
RECIPES = {
    "mi": Recipe(
        description="Māori macrons and EAGLES parts of speech.",
        licence="CC BY-SA 4.0",
        sources=tuple(dict.fromkeys((*_RESTORER_SOURCES, *mi_tags.SOURCES))),
        test_sources=("flores",),
        convert=_convert,
        notes="The tagger's training and test labels are model-labelled, and the project's own word lists are "
        "model-written; no speaker has checked them. Only the English columns of the Gĩkũyũ sources are used.",
    )
}
