"""The Greek words of Wiktionary and UniMorph, under the lemmas by which Greek dictionaries cite them."""

import gzip
import re
import struct
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from corpora.sources import source

WEEKDAYS = ("Δευτέρα", "Τρίτη", "Τετάρτη", "Πέμπτη", "Παρασκευή", "Σάββατο", "Κυριακή")
_GREEK_WORD = re.compile(r"[Ά-ώ]{2,}")
_PARTS_OF_SPEECH = {"noun": "NOUN", "name": "PROPN", "adj": "ADJ", "verb": "VERB", "adv": "ADV", "num": "NUM"}
_INFLECTED_FORM = re.compile(
    r"^[^;(]*(singular|plural|nonfinite|person)[^;]* of [Ά-ώ]|Misconstruction|Misspelling|polytonic"
)
_PARTICLES = ("θα", "να", "ας", "πιο")
# Deponents that look like the passive of another verb.
_OWN_MEANING = ("φαίνομαι", "γίνομαι", "κοιμάμαι", "θυμάμαι", "φοβάμαι", "στέκομαι", "δέχομαι", "επιτίθεμαι")
_STRESSED_STEM = ("φυλάω", "σπάω", "σκάω")


class Headword(NamedTuple):
    lemma: str
    pos: str


@cache
def wiktionary() -> dict[Headword, set[str]]:
    """Each headword's forms. Those of all its parts of speech are mixed, and so are those of related words."""
    with tarfile.open(source("el-wiktionary").path(".tar.gz")) as archive:
        files = {item.name.rpartition(".")[2]: file.read() for item in archive if (file := archive.extractfile(item))}
    forms = defaultdict(set)
    for form, number in _records(files["syn"], ">I"):
        if _GREEK_WORD.fullmatch(form):
            forms[number].add(form)
    articles = gzip.decompress(files["dz"])
    words: dict[Headword, set[str]] = defaultdict(set)
    for number, (lemma, start, size) in enumerate(_records(files["idx"], ">II")):
        for part, gloss in re.findall(r"<i>(\w+)</i><br><ol><li>(.*?)</li>", articles[start : start + size].decode()):
            if part in _PARTS_OF_SPEECH and _GREEK_WORD.fullmatch(lemma) and not _INFLECTED_FORM.search(gloss):
                words[_headword(lemma, _PARTS_OF_SPEECH[part])] |= {lemma, *forms[number]}
    return words


def _headword(lemma: str, pos: str) -> Headword:
    """Both lists call many places and peoples nouns."""
    if pos in ("NOUN", "PROPN") and lemma.istitle():
        pos = "NOUN" if lemma in WEEKDAYS else "PROPN"
    return Headword(lemma, pos)


def _records(data: bytes, layout: str) -> Iterator[tuple]:
    """StarDict's lists: a word, a zero byte, then numbers."""
    for word, numbers in re.findall(rb"(?s)([^\0]+)\0(.{%d})" % struct.calcsize(layout), data):
        yield word.decode(), *struct.unpack(layout, numbers)


@cache
def unimorph() -> dict[Headword, dict[str, set[str]]]:
    """Each headword's forms, with their features in UniMorph's notation."""
    words: dict[Headword, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for line in source("el-unimorph").text("ell").splitlines():
        if line.count("\t") == 2:
            lemma, cell, tags = line.split("\t")
            part, _, features = tags.partition(";")
            # A cell may list several forms, each behind its particles.
            for form in re.findall(r"(?<![\w-])[Ά-ώ]{2,}", cell):
                if _GREEK_WORD.fullmatch(lemma) and form not in _PARTICLES and "PRF" not in features:
                    words[_headword(lemma, {"N": "NOUN", "V": "VERB"}.get(part, part))][form].add(features)
    return words


@cache
def verbs() -> dict[str, set[str]]:
    """Each verb's forms, under the active lemma where there is one, and under αγαπώ rather than αγαπάω."""
    listed: dict[str, set[str]] = defaultdict(set)
    for words in (wiktionary(), unimorph()):
        for (lemma, pos), forms in words.items():
            if pos == "VERB" and re.search("[ωώ]$|μαι$", lemma):
                listed[lemma].update(forms)
    active = {form: lemma for lemma in sorted(listed) if lemma[-1] in "ωώ" for form in listed[lemma]}
    merged: dict[str, set[str]] = defaultdict(set)
    for lemma, forms in listed.items():
        cited = lemma if lemma[-1] in "ωώ" or lemma in _OWN_MEANING else _active_of(lemma, active, listed)
        merged[re.sub(r"(?<=..)άω$", "ώ", cited) if cited not in _STRESSED_STEM else cited] |= forms
    return merged


def _active_of(passive: str, active: dict[str, str], listed: dict[str, set[str]]) -> str:
    by_rule = re.sub("(ούμαι|ώμαι|ιέμαι)$", "ώ", re.sub("ομαι$", "ω", passive))
    return by_rule if by_rule in listed else active.get(passive, passive)
