"""Koleva: sentence detection on joined FLORES lines, and tokenization on detokenized SADiLaR text."""

from collections.abc import Iterable
from itertools import accumulate

import spacy
from spacy.language import Language
from spacy.scorer import PRFScore

from benchmarks.papers.experiment import DEFAULT, Tables
from corpora.recipes.nguni import read_part
from corpora.recipes.texts import flores

_OPENING, _CLOSING, _QUOTES = set("([{“‘"), set(".,;:!?)]}”’%"), set("\"'")


def run() -> Tables:
    stock, ours = spacy.blank("xx"), spacy.blank("zu")
    stock.add_pipe("sentencizer")
    ours.add_pipe("lowres_sentencizer")
    lines = [line.strip() for line in flores("zul")]
    sentences = [[word.text for word in words] for words in read_part("zu", "TEST")]
    rows = [
        [name, _sentence_f(nlp, lines), _token_f(nlp, sentences)]
        for name, nlp in (("spaCy's stock rules", stock), (DEFAULT, ours))
    ]
    return {"koleva-text": [["System", "Sentence ends, F", "Tokens, F"], ["Paper", None, 94.52], *rows]}


def _sentence_f(nlp: Language, lines: list[str]) -> float:
    score = PRFScore()
    found = {sentence[-1].idx + len(sentence[-1].text_with_ws) for sentence in nlp(" ".join(lines) + " ").sents}
    score.score_set(found, set(accumulate(len(line) + 1 for line in lines)))
    return 100 * score.fscore


def _token_f(nlp: Language, sentences: Iterable[list[str]]) -> float:
    score = PRFScore()
    for words in sentences:
        text, gold = _detokenized(words)
        score.score_set({(token.idx, token.text) for token in nlp.make_doc(text)}, gold)
    return 100 * score.fscore


def _detokenized(words: list[str]) -> tuple[str, set[tuple[int, str]]]:
    """The text with punctuation set as in print, and each word with its place."""
    text, gold, open_quotes, is_joined = "", set(), set(), True
    for word in words:
        text += "" if is_joined or word in _CLOSING | open_quotes else " "
        gold.add((len(text), word))
        text += word
        open_quotes ^= {word} & _QUOTES
        is_joined = word in _OPENING | open_quotes
    return text, gold
