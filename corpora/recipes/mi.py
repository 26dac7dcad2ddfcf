"""Māori: text and word lists for the restorer, joined with the tagger's labels."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import srsly
from spacy.language import Language

from corpora.recipes import Corpus, Recipe, languages, mi_tags
from corpora.recipes.mi_spelling import mended
from corpora.recipes.texts import (
    csv_rows,
    dictionary_entries,
    distinct,
    flores,
    markdown_lines,
    own_lines,
    own_list,
    own_list_by_heading,
    words_in,
)
from corpora.sources import source
from spacy_lowres.diacritics.lexicon import IN_ENGLISH, NAMES, STANDARD
from spacy_lowres.diacritics.marks import WORD, strip_marks
from spacy_lowres.diacritics.phrases import key_of
from spacy_lowres.diacritics.statistics import spellings_by_word
from spacy_lowres.lang.mi.words import STOP_WORDS
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.learn.learner import folds
from spacy_lowres.training.marked_text import marked_docs, split_by_care

FIRST_TEST_YEAR = 2017
_FIRST_MARKED_YEAR = 1994
_NON_STANDARD = re.compile(r"(?i)\bē(?:ngari|hara)\b")
_MAORI = orthography_of("mi")
# Our own sentences are few, but they are the only ones of their kinds.
_WRITTEN_WEIGHT = 2.0
_ERA_WEIGHTS = (0.35, 0.7, 1.3, 2.4)
_BORROWED_TOPICS = ("Birds", "Fish", "Insects", "Trees", "Places", "Iwi", "The marae")
_PLACEHOLDER = re.compile(r"%?\{[^}]*\}|<[^>]*>|%\w|\[[A-Z_\d]+\]")
_BRACED = re.compile(r"(\{[^}]*\})")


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
        "scratch": list(filter(_is_mostly_maori, _strings("mi-scratch"))),
        "legislation": list(filter(_is_mostly_maori, markdown_lines("mi-legislation"))),
    }
    careful, careless = {}, []
    for name, lines in texts.items():
        lines = [_folded(line) for line in distinct(map(_without_test_sentences, lines))]
        kept, others = split_by_care(lines, reference=texts["hansard"][::3])
        careful[name] = list(map(mended, kept))
        careless += others
    return careful, careless


def word_lists(careless: list[str]) -> dict[str, Any]:
    """Each list's weight is what one entry is worth, in occurrences in careful text."""
    terms = [*_strings("mi-cldr-emoji"), *_strings("mi-cldr-names"), *_strings("mi-inaturalist", ".yml")]
    verbs = [line.split("\t")[1] for line in source("mi-unimorph").text("mao").splitlines() if line]
    essays = source("mi-kohere").text(".txt").splitlines()
    acts = [*markdown_lines("mi-legislation"), *markdown_lines("mi-legislation-english")]
    laws = distinct(line for line in acts if not _is_mostly_maori(line))
    lists = {
        STANDARD: (10, set(words_in(filter(str.isalpha, own_list("mi"))))),
        IN_ENGLISH: (0.5, set(words_in(_loanwords()))),
        NAMES: (0, set(words_in(_names()))),
        "everyday": (3, set(words_in([*own_list("mi-everyday"), *people()["names"]]))),
        "places": (4, set(words_in(_official_names()))),
        "dictionary": (1, set(words_in([*dictionary_entries("mi-wiktionary"), *verbs]))),
        "terms": (1, set(words_in([*terms, *_strings("mi-scratch")]))),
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


def phrases() -> list[str]:
    """Ours, and the official names of several words that have a macron."""
    official = (part.strip() for name in _official_names() for part in re.split(r"[/(),]| ki ", name))
    names = [
        name
        for name in official
        if not name.isascii() and len(words := WORD.findall(key_of(name))) > 1 and all(map(_MAORI.allows, words))
    ]
    return list(
        {key_of(name).replace("-", " "): name for name in [*names, *own_lines("word-lists/mi-phrases")]}.values()
    )


def people() -> dict[str, list[str]]:
    names, given, titles, surnames = own_list_by_heading("mi-people").values()
    return {"names": names, "before": [*names, *given, *titles], "after": surnames}


def mixed_lines(name: str) -> list[str]:
    return braced(own_lines(f"mi-mixed/{name}"))


def braced(lines: Iterable[str]) -> list[str]:
    """English with all its Māori in braces. The lines need them only where a word's letters do not tell."""
    english = words_in(own_list("en"))

    def brace(word: re.Match) -> str:
        is_maori = _MAORI.allows(key_of(word[0])) and word[0].lower() not in english
        return f"{{{word[0]}}}" if is_maori else word[0]

    return [
        "".join(part if part.startswith("{") else WORD.sub(brace, part) for part in _BRACED.split(line))
        for line in lines
    ]


def resources(text: list[str], careless: list[str]) -> dict[str, Any]:
    listed = phrases()
    loans = [word for word in own_list("mi-in-english") if word.lower() not in STOP_WORDS]
    loans += [phrase for phrase in listed if len(phrase.split()) < 5]
    loans += ["te reo", "te reo Māori", "te ao Māori", "te Tiriti", "tangata whenua", "kapa haka"] * 20
    mixed = [*languages.spliced(text, loans), *mixed_lines("train") * 6]
    listed += _english_plurals()
    return {"word_lists": word_lists(careless), "phrases": listed, "people": people(), **languages.resources(mixed)}


def _loanwords() -> list[str]:
    """Beside those that are listed as such, English takes any species or place whose letters have but one spelling."""
    listed, topics = list(filter(str.isalpha, own_list("mi-in-english"))), own_list_by_heading("mi-everyday")
    spellings = spellings_by_word([*listed, *own_list("mi"), *own_list("mi-everyday")])
    names = (word for topic, words in topics.items() if topic.startswith(_BORROWED_TOPICS) for word in words)
    return listed + [
        word for word in names if len(word) > 4 and not word.isascii() and len(spellings[key_of(word)]) == 1
    ]


def _english_plurals() -> list[str]:
    """Such as wētās, which have lost Māori's shape."""
    english = words_in(own_list("en"))
    nouns = ["Māori", "Pākehā", *(word for word in _loanwords() if word.islower() and word not in STOP_WORDS)]
    return [f"{noun}s" for noun in nouns if len(noun) > 3 and not noun.isascii() and key_of(noun) not in english]


def _names() -> list[str]:
    """Those of one word, and no person's. A bare official name may just not have been given its macrons yet."""
    places = (words for topic, words in own_list_by_heading("mi-everyday").items() if topic.startswith("Places"))
    official = (name for name in _official_names() if not name.isascii())
    personal = set(map(key_of, chain(*people().values())))
    names = chain(own_list("mi-in-english"), *places, official)
    return [name for name in names if name.isalpha() and name.istitle() and key_of(name) not in personal]


def _official_names() -> list[str]:
    iwi = srsly.read_json(source("mi-iwi").path(".json"))["concept"]
    places = csv_rows(source("mi-localities").path(".csv"))
    return [*(concept["display"] for concept in iwi), *(row["official_placename"] for row in places)]


def _folded(line: str) -> str:
    """Some sources write ō with a Cyrillic o."""
    return _MAORI.fold(line.replace("\u043e\u0304", "ō"))


def _strings(source_name: str, ending: str = ".json") -> list[str]:
    """All the text in a source's JSON or YAML files."""
    read = srsly.read_json if ending == ".json" else srsly.read_yaml
    return [_PLACEHOLDER.sub(" ", text) for path in source(source_name).paths(ending) for text in _leaves(read(path))]


def _leaves(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _leaves(inner)


def _is_mostly_maori(line: str) -> bool:
    words = WORD.findall(strip_marks(line).lower())
    return len(words) >= 8 and sum(map(_MAORI.allows, words)) >= 0.9 * len(words)


def _without_test_sentences(line: str) -> str:
    return "" if mi_tags.is_test_sentence(line) else line


def _convert(nlp: Language) -> Corpus:
    careful, careless = training_text()
    text, written = [line for lines in careful.values() for line in lines], own_lines("written/mi")
    # The conventions of Hansard have changed over the years, and the later ones are the better guide.
    speeches = careful.pop("hansard")
    eras = zip(folds(len(speeches), len(_ERA_WEIGHTS)), _ERA_WEIGHTS, strict=True)
    train = [doc for era, weight in eras for doc in marked_docs(nlp, speeches[era], weight)]
    train += marked_docs(nlp, chain(*careful.values())) + marked_docs(nlp, written, _WRITTEN_WEIGHT)
    tagged = mi_tags.train_docs(nlp)
    tests = {name: marked_docs(nlp, lines) for name, lines in test_sets().items()}
    tests["eagles-news"] = mi_tags.news_test_docs(nlp)
    if tag_test := mi_tags.test_docs(nlp):
        tests |= {"eagles": tag_test, "eagles-unmarked": mi_tags.test_docs(nlp, marked=False)}
    return Corpus(
        train=train + tagged,
        dev=train[::100] + tagged[::20],
        tests=tests,
        resources=resources(text + written * 10, careless) | mi_tags.resources(),
    )


_RESTORER_SOURCES = (
    *("mi-hansard", "mi-seed", "mi-wikipedia", "mi-unplugged", "mi-kohere", "mi-ngutu-kura", "mi-wiktionary"),
    *("mi-unimorph", "mi-localities", "mi-tesseract", "mi-legislation-english", "mi-scratch", "mi-cldr-emoji"),
    *("mi-cldr-names", "mi-inaturalist", "mi-iwi", *languages.SOURCES),
)
RECIPES = {
    "mi": Recipe(
        description="Māori macrons and EAGLES parts of speech.",
        licence="CC BY-SA 4.0",
        sources=tuple(dict.fromkeys((*_RESTORER_SOURCES, *mi_tags.SOURCES))),
        test_sources=("flores",),
        convert=_convert,
        notes="The tagger's training and test labels are model-labelled, and the project's own word lists and "
        "sentences are model-written; no speaker has checked them. Only the English columns of the Gĩkũyũ "
        "sources are used.",
    )
}
