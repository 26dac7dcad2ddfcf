"""Nguni accuracy beyond the workflow's own scores: python -m benchmarks.nguni [TABLE...].

The tables are bundled, scorer, surface, spans, tags, adaptation and masakhapos. Together they train for some minutes.
"""

import statistics
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Token

import spacy_lowres
from benchmarks.tables import percent, table
from corpora.recipes.nguni import LANGUAGES, read_part
from corpora.recipes.texts import csv_rows
from corpora.sources import source
from spacy_lowres.features.sequences import flatten
from spacy_lowres.morphology.measures import aligned_share
from spacy_lowres.morphology.noun_classes import without_class
from spacy_lowres.training.gold import Word, gold_doc, gold_example
from spacy_lowres.training.readers import columns, ukwabelana, word_tag
from spacy_lowres.training.readers.lines import read_lines
from spacy_lowres.training.self_training import self_train

Sentences = Sequence[list[Word]]
_FOLDS = 10
_SEGMENTER, _TAGGER = "morpheme_segmenter", "lowres_tagger"
_MASAKHAPOS = {"zu": "zul", "xh": "xho"}


def _percents(*shares: float | None) -> list[str]:
    return list(map(percent, shares))


def _trained(lang: str, sentences: Sentences, *components: str) -> Language:
    nlp = spacy.blank(lang)
    for component in components:
        nlp.add_pipe(component)
    nlp.initialize(lambda: [gold_example(gold_doc(nlp.vocab, words)) for words in sentences])
    return nlp


def _scores(nlp: Language, sentences: Sentences) -> dict[str, Any]:
    return nlp.evaluate([gold_example(gold_doc(nlp.vocab, words)) for words in sentences])


def _tags_without_class(nlp: Language, sentences: Sentences) -> list[str]:
    """On all words, and on those that the tagger never saw."""
    gold, _ = flatten(sentences)
    found, _ = flatten(nlp.pipe(gold_example(gold_doc(nlp.vocab, words)).predicted for words in sentences))
    right = [without_class(word.tag) == without_class(token.tag_) for word, token in zip(gold, found, strict=True)]
    known = nlp.get_pipe(_TAGGER).learner.knows([word.text for word in gold])
    unseen = [is_right for is_right, is_known in zip(right, known, strict=True) if not is_known]
    return _percents(statistics.mean(right), statistics.mean(unseen))


def _stems(nlp: Language, sentences: Sentences) -> list[str]:
    """The corpus cites a verb without its extensions, and we with them. Either is taken as right."""
    gold, _ = flatten(sentences)
    found, _ = flatten(nlp.pipe(gold_example(gold_doc(nlp.vocab, words)).predicted for words in sentences))
    right = [word.lemma.lower() in _citations(token) for word, token in zip(gold, found, strict=True)]
    known = nlp.get_pipe(_SEGMENTER).learner.knows([word.text for word in gold])
    unseen = [is_right for is_right, is_known in zip(right, known, strict=True) if not is_known]
    return _percents(statistics.mean(right), statistics.mean(unseen))


def _citations(token: Token) -> list[str]:
    parts = zip(token._.canonical_morphemes, token._.canonical_labels, strict=True)
    return [token.lemma_.lower(), *(text + "a" for text, label in parts if label in ("VRoot", "Intrans"))]


def bundled() -> Iterator[list]:
    yield ["Measure: all words / unseen words", *LANGUAGES.values()]
    names = ["morpheme", "canonical", "morpheme_label", "tag"]
    by_language = []
    for lang in LANGUAGES:
        nlp, test = spacy_lowres.load(lang), read_part(lang, "TEST")
        scores = _scores(nlp, test)
        figures = [_percents(scores[f"{name}_acc"], scores[f"{name}_unknown_acc"]) for name in names]
        figures += [_tags_without_class(nlp, test), _stems(nlp, test)]
        by_language.append(map(" / ".join, figures))
    titles = ["Surface morphemes", "Canonical morphemes", "Labels from raw words", "Tags with noun class"]
    titles += ["Tags without", "Stems"]
    yield from map(list, zip(titles, *by_language, strict=True))


def _morphparse(lang: str, file: str) -> list[tuple[str, tuple[str, ...]]]:
    lines = source("nguni-morphparse").text(f"{lang.upper()}_{file}.tsv").splitlines()
    return [(row[0], tuple(row[2].split("_"))) for row in (line.split("\t") for line in lines if line)]


def _against(lang: str, gold: str, found: Sequence[tuple[str, ...]]) -> float | None:
    return aligned_share(zip((morphemes for _, morphemes in _morphparse(lang, gold)), found, strict=True))


def scorer() -> Iterator[list]:
    yield ["Moeng's predictions under our scorer", "Zulu", "Xhosa"]
    for title, gold, found in [
        ("Surface", "TESTSET_GOLD_SURFACE", "TEST_SURFACE"),
        ("Canonical", "TEST", "TEST_CANONICAL_PRED"),
    ]:
        shares = (_against(lang, gold, [row[1] for row in _morphparse(lang, found)]) for lang in ("zu", "xh"))
        yield [title, *_percents(*shares)]


def surface() -> Iterator[list]:
    yield ["Trained and scored on MorphParse's surface morphemes", "All words", "Unseen words"]
    for lang in ("zu", "xh"):
        train = [
            [Word(word, extensions={"morphemes": morphemes})]
            for word, morphemes in _morphparse(lang, "TRAIN_SURFACE")
            if all(morphemes) and "".join(morphemes) == word
        ]
        segmenter = _trained(lang, train, _SEGMENTER).get_pipe(_SEGMENTER).learner
        words, gold = zip(*_morphparse(lang, "TESTSET_GOLD_SURFACE"), strict=True)
        found = segmenter.predict(*flatten([word] for word in words))
        pairs = list(zip(gold, (analysis.morphemes for analysis in found), strict=True))
        unseen = [pair for pair, is_known in zip(pairs, segmenter.knows(words), strict=True) if not is_known]
        yield [LANGUAGES[lang], *_percents(aligned_share(pairs), aligned_share(unseen))]


def tags() -> Iterator[list]:
    yield ["Ukwabelana", "All words", "Unseen words"]
    corpus = source("zu-ukwabelana")
    sentences = list(word_tag.read(read_lines(corpus.path("POStagged"))))
    train, test = sentences[: len(sentences) * 6 // 10], sentences[len(sentences) * 6 // 10 :]
    test_only = {word.text for words in test for word in words} - {word.text for words in train for word in words}
    listed = [
        words for words in ukwabelana.read(read_lines(corpus.path("ListLabelled"))) if words[0].text not in test_only
    ]
    scores = _scores(_trained("zu", [*listed, *train], _SEGMENTER, _TAGGER), test)
    yield ["Tags", *_percents(scores["tag_acc"], scores["tag_unknown_acc"])]


def spans() -> Iterator[list]:
    yield ["Ukwabelana", "F over spans, ten folds"]
    listed = list(ukwabelana.read(read_lines(source("zu-ukwabelana").path("ListSegmented"))))
    scores = []
    for fold in range(_FOLDS):
        rest = [words for number, words in enumerate(listed) if number % _FOLDS != fold]
        scores.append(_scores(_trained("zu", rest, _SEGMENTER), listed[fold::_FOLDS])["morpheme_span_f"])
    yield ["Morphemes", *_percents(statistics.mean(scores))]


def _masakhapos(nlp: Language, lang: str) -> list[str]:
    sentences = list(columns.read(read_lines(source("nguni-masakhapos").path(f"{_MASAKHAPOS[lang]}/dev"))))
    return _percents(_scores(nlp, sentences)["pos_acc"])


def adaptation() -> Iterator[list]:
    yield ["Zulu labels only, on Xhosa", "Tags without class", "Unseen words", "MasakhaPOS dev"]
    nlp, test = _trained("xh", read_part("zu", "TRAIN"), _SEGMENTER, _TAGGER), read_part("xh", "TEST")
    yield ["As it is", *_tags_without_class(nlp, test), *_masakhapos(nlp, "xh")]
    articles = [row["source"] for path in source("nguni-vukuzenzele").paths("/xh/") for row in csv_rows(path)]
    self_train(nlp, articles)
    yield ["Adapted on Vuk'uzenzele", *_tags_without_class(nlp, test), *_masakhapos(nlp, "xh")]


def masakhapos() -> Iterator[list]:
    yield ["Bundled pipeline", "Universal parts of speech on MasakhaPOS dev"]
    for lang in _MASAKHAPOS:
        yield [lang, *_masakhapos(spacy_lowres.load(lang), lang)]


_TABLES = {rows.__name__: rows for rows in (bundled, scorer, surface, spans, tags, adaptation, masakhapos)}

if __name__ == "__main__":
    for name in sys.argv[1:] or _TABLES:
        rows = _TABLES[name]()
        table(name, next(rows), rows)
