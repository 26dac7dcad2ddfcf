"""Entries for the Māori lemmatizer. Only passives and a few plurals differ from their lemmas."""

import re
from collections.abc import Iterator

from corpora.recipes.texts import own_list_by_heading
from corpora.sources import source
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.lemmas.lemmatizer import Entry
from spacy_lowres.tagging.eagles.tagset import TAGS, parse

_VERBS = {"transitive", "intransitive", "experience", "neuter"}
_NAMES = {"locative", "personal"}
_PEOPLES = ("māori", "pākehā", "ingarihi", "hainamana", "hapanihi")
_PASSIVE = re.compile("(?:t|h|k|m|r|ng|wh|n)?ia|(?:h|k|r|ng|wh|t)?ina|a|na")
# Any word can be made a verb with one of these, and any modifier of a passive takes one.
_PRODUCTIVE = re.compile("(?:t|h|ng)ia")


def entries(classes: dict[str, str]) -> list[Entry]:
    """From each listed word's classes, as the tagger has them."""
    found = [*_irregular(), *_unimorph_passives()]
    inflected = {entry.word for entry in found}
    lemmas = {
        word: names.split()
        for word, names in classes.items()
        if word not in inflected and "passive" not in names and re.fullmatch("[a-zāēīōū-]+", word)
    }
    for word, names in lemmas.items():
        if function_words := [parse(name).pos for name in names if name in TAGS]:
            found += [Entry(word, word, pos) for pos in function_words]
        if {*names} - _NAMES - {*TAGS}:
            lemma = word.title() if word in _PEOPLES else word
            found += [Entry(word, lemma, pos) for pos in ("VERB", "NOUN", "ADJ")]
    return [*found, *_regular_passives({word: names for word, names in lemmas.items() if not _NAMES.issuperset(names)})]


def _irregular() -> Iterator[Entry]:
    for pos, pairs in own_list_by_heading("mi-lemmas").items():
        for word, lemma in (pair.split(":") for pair in pairs):
            yield Entry(word, lemma, pos, "Number=Plur" * (pos == "NOUN"))


def _unimorph_passives() -> Iterator[Entry]:
    rows = (line.split("\t") for line in source("mi-unimorph").text("mao").splitlines() if line)
    return (Entry(form, verb, "VERB") for verb, form, voice in rows if voice == "V;PASS" and form != verb)


def _regular_passives(lemmas: dict[str, list[str]]) -> Iterator[Entry]:
    """Spellings in the dictionary that are a listed word with a passive ending. The longest such word decides."""
    listed = set(map(strip_marks, lemmas))
    for word in re.findall(r"(?m)^[a-zāēīōū]{4,}$", source("mi-ngutu-kura").text(".dic")):
        stems = (word[:cut] for cut in range(len(word) - 1, 1, -1) if word[:cut] in lemmas)
        for lemma in stems if strip_marks(word) not in listed else ():
            endings = _PASSIVE if _VERBS.intersection(lemmas[lemma]) and len(lemma) > 2 else _PRODUCTIVE
            # Nominalisations end in -nga, and are words of their own.
            if endings.fullmatch(word.removeprefix(lemma)) and not word.endswith("nga"):
                yield Entry(word, lemma, "VERB")
                break
