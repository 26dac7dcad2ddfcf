"""The data of the Māori tagger: our model-labelled corpus, its test set, and word lists."""

import json
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from corpora.recipes import mi_lemmas, standoff
from corpora.recipes.texts import csv_rows, flores
from corpora.sources import CORPORA, MIRROR_VARIABLE, source
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.tagging.eagles.tagset import parse, universal_pos
from spacy_lowres.tagging.eagles.word_classes import packaged_entries
from spacy_lowres.training.gold import Word, gold_doc

SOURCES = (
    *("mi-hansard", "mi-seed", "mi-wikipedia", "mi-unplugged", "mi-wiktionary", "mi-unimorph", "mi-localities"),
    *("mi-cldr-names", "mi-ngutu-kura"),
)

_FOLDER = CORPORA / "mi-eagles"
_RUN = 8
_PLACE_GLOSS = re.compile("country|city|capital|island|continent|region|town|river|ocean|state", re.IGNORECASE)


def labelled_sentences() -> dict[str, list[list[Word]]]:
    """The corpus, by source: stand-off labels joined to their words, and the sentences that we wrote."""
    sentences = defaultdict(list)
    for row in csv_rows(_FOLDER / "labels.tsv"):
        sentences[row["source"]].append(list(_words_at(row)))
    return {**sentences, **{name: _written(_FOLDER / f"{name}.txt") for name in ("written", "news")}}


def _written(path: Path) -> list[list[Word]]:
    lines = (line for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
    pairs = ([token.rpartition("/") for token in line.split()] for line in lines)
    return [[_word(text, tag) for text, _, tag in sentence] for sentence in pairs]


def train_docs(nlp: Language) -> list[Doc]:
    return [gold_doc(nlp.vocab, words) for sentences in labelled_sentences().values() for words in sentences]


def resources() -> dict:
    classes = listed_classes()
    return {"eagles": classes, "lexicon": mi_lemmas.entries(classes | packaged_entries())}


def listed_classes() -> dict[str, str]:
    """Word classes from the verb list, the dictionary and the gazetteer, in that order of trust."""
    places = (row["official_placename"] for row in csv_rows(source("mi-localities").path(".csv")))
    classes = {place.lower(): "locative" for place in places}
    countries = json.loads(source("mi-cldr-names").text("territories"))["main"]["mi"]["localeDisplayNames"]
    classes |= {name.lower(): "locative" for name in countries["territories"].values()}
    for line in source("mi-wiktionary").text(".tsv").splitlines():
        word, _, entry = line.partition("\t")
        names = [_dictionary_class(part, gloss) for part, gloss in re.findall(r"<i>(\w+)</i><br><ol>(.*?)</ol>", entry)]
        if any(names):
            classes[word.split("|")[0].lower()] = " ".join(dict.fromkeys(filter(None, names)))
    experience = {word for word, names in packaged_entries().items() if "experience" in names}
    for line in filter(None, source("mi-unimorph").text("mao").splitlines()):
        verb, form, voice = line.split("\t")
        classes[form] = (
            "transitive" if voice == "V;ACT" else f"passive {'experience' if verb in experience else 'verb'}"
        )
    return {word: names for word, names in sorted(classes.items()) if word.replace("-", "").isalpha()}


def test_docs(nlp: Language, *, marked: bool = True) -> list[Doc]:
    """The test set, with its macrons or without. It is not in the repository, so this may be empty."""
    spell = str if marked else strip_marks
    return [gold_doc(nlp.vocab, [_word(spell(word.text), word.tag) for word in words]) for words in _test_sentences()]


def news_test_docs(nlp: Language) -> list[Doc]:
    sentences = standoff.read(_FOLDER / "test-news.tsv", flores("mri"))
    return [gold_doc(nlp.vocab, [_word(text, tag, space) for text, space, (tag,) in words]) for words in sentences]


def is_test_sentence(text: str) -> bool:
    """Whether the text holds a test sentence or eight words in a row of one, whatever its marks and punctuation."""
    words = _bare_words(text)
    return any(not hashes.isdisjoint(_run_hashes(words, size)) for size, hashes in _test_hashes().items())


def write_test_hashes() -> None:
    """Record the test set in a form that keeps it out of training where the file itself is absent."""
    hashes: dict[int, set[int]] = {}
    for sentence in _test_sentences():
        words = _bare_words(" ".join(word.text for word in sentence))
        size = min(_RUN, len(words))
        hashes.setdefault(size, set()).update(_run_hashes(words, size))
    listed = {size: sorted(hashes[size]) for size in sorted(hashes)}
    (_FOLDER / "test-hashes.json").write_text(json.dumps(listed) + "\n")


@cache
def _test_hashes() -> dict[int, set[int]]:
    listed = json.loads((_FOLDER / "test-hashes.json").read_bytes())
    return {int(size): set(hashes) for size, hashes in listed.items()}


def _bare_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", strip_marks(text).lower())


def _run_hashes(words: list[str], size: int) -> Iterator[int]:
    return (zlib.crc32(" ".join(words[start : start + size]).encode()) for start in range(len(words) - size + 1))


def _test_sentences() -> list[list[Word]]:
    mirror = os.environ.get(MIRROR_VARIABLE)
    path = Path(mirror or "", "..", "spec", "eagles-test.tsv")
    if not mirror or not path.is_file():
        return []
    blocks = (block.splitlines() for block in path.read_text("utf-8").split("\n\n"))
    rows = ([line.split("\t") for line in block if "\t" in line] for block in blocks)
    return [[_word(text, tag) for text, tag in sentence] for sentence in rows if sentence]


def _dictionary_class(part_of_speech: str, gloss: str) -> str:
    if part_of_speech == "name":
        return "locative" if _PLACE_GLOSS.search(gloss) else "personal" if "given name" in gloss else ""
    if part_of_speech == "verb":
        return "adjective" if "stative" in gloss else "intransitive" if "intransitive" in gloss else "transitive"
    return {"noun": "noun", "adj": "adjective"}.get(part_of_speech, "")


def _words_at(row: dict[str, str]) -> Iterator[Word]:
    text, start = _file_text(row["source"], row["file"]), int(row["start"])
    for span, tag in zip(row["spans"].split(), row["tags"].split(), strict=True):
        first, end = (start + int(offset) for offset in span.split("-"))
        yield _word(text[first:end], tag, space=text[end : end + 1].isspace())


@cache
def _file_text(name: str, file: str) -> str:
    return source(name).fetch(file).read_text("utf-8-sig")


def _word(text: str, tag: str, space: bool = True) -> Word:
    return Word(text, space, tag, universal_pos(tag, text), morph=parse(tag).morph)
