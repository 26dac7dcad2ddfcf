"""The unlabelled sentences that teachers label. Stand-off labels count on their order, so these rules are frozen."""

import html
import lzma
import re
from functools import cache
from xml.etree import ElementTree
from zipfile import ZipFile

from corpora.sources import source

_ASIDES = re.compile(r"<ref[^>]*/>|<ref.*?</ref>|\{\{[^{}]*\}\}|'{2,}|\[\d+\]")
_LINK = re.compile(r"\[\[(?:[^\[\]|:]*\|)?([^\[\]|:]*)\]\]")
_SENTENCE_END = re.compile(r"(?<=[^\sA-ZΑ-Ω.]{4}\.)\s+")
_PLAIN_SENTENCE = re.compile(r"[Ά-Ωऄ-ह][^\[\]{}<>|=*#_/]+[^\s.]\.")
_FEWEST_WORDS, _MOST_WORDS = 5, 40


@cache
def raw_lines(name: str) -> list[str]:
    """The lines of a source of plain text, or the sentences of Wikipedia or of a translation memory."""
    if name.endswith("-wikipedia"):
        return _wikipedia(name)
    if name.endswith("-tico19"):
        return _translations(name)
    return source(name).text(".txt").splitlines()


def _wikipedia(name: str) -> list[str]:
    """Only sentences that are plain once their links and notes are gone. The dumps are cut off, so are not XML."""
    dump = lzma.decompress(source(name).path(".xz").read_bytes()).decode()
    text = _LINK.sub(r"\1", _ASIDES.sub("", html.unescape(html.unescape(dump))))
    sentences = (" ".join(part.split()) for line in text.splitlines() for part in _SENTENCE_END.split(line))
    return [
        sentence
        for sentence in dict.fromkeys(sentences)
        if _PLAIN_SENTENCE.fullmatch(sentence) and _FEWEST_WORDS <= len(sentence.split()) <= _MOST_WORDS
    ]


def _translations(name: str) -> list[str]:
    with ZipFile(source(name).path(".zip")) as archive:
        memory = ElementTree.fromstring(archive.read(archive.namelist()[0]))
    language = name.partition("-")[0]
    return [unit.findtext("seg", "") for unit in memory.iter("tuv") if language in unit.attrib.values()]
