"""Lemmas of the bundled pipelines, and beside spaCy's `trainable_lemmatizer`: python -m benchmarks.lemmas."""

import random
import time
from collections.abc import Iterator

from spacy.language import Language
from spacy.util import fix_random_seed, minibatch

import spacy_lowres
from benchmarks.tables import percent, table
from corpora.recipes import mi_tags
from corpora.sources import CORPORA, source
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.pipeline.scoring import CONTENT_WORDS
from spacy_lowres.training.custom import blank
from spacy_lowres.training.evaluation import annotated
from spacy_lowres.training.gold import Word, gold_doc, gold_example
from spacy_lowres.training.readers import conllu
from spacy_lowres.training.readers.lines import read_lines

_TREEBANKS = {"Greek": ("el-gdt", "-dev"), "Lithuanian": ("lt-hse", "-train")}
_PEER_EPOCHS = 10
_FRAMES = {"passive": "Engari i {} e rātou.", "plural": "Ko ngā {} ēnei."}


def _read(name: str, part: str) -> list[list[Word]]:
    return conllu.read(read_lines(source(name).path(f"{part}.conllu")))


def _trained(lang: str, factories: list[str], sentences: list[list[Word]]) -> Language:
    fix_random_seed(0)
    nlp = blank(lang)
    for factory in factories:
        nlp.add_pipe(factory)
    docs = (
        gold_doc(nlp.vocab, [Word(w.text, w.space, pos=w.pos, lemma=w.lemma) for w in words]) for words in sentences
    )
    examples = list(map(gold_example, docs))
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(_PEER_EPOCHS * ("trainable_lemmatizer" in factories)):
        random.shuffle(examples)
        for batch in minibatch(examples, 16):
            nlp.update(batch, sgd=optimizer, drop=0.1)
    return nlp


def _bundled_rows() -> Iterator[list]:
    for name, title, test in (
        ("el", "GDT test", _read("el-gdt", "-test")),
        ("mr", "UFAL dev, as written", _read("mr-ufal", "")),
    ):
        nlp = spacy_lowres.load(name)
        examples = annotated(nlp, [gold_doc(nlp.vocab, words) for words in test])
        size = sum(word.pos in CONTENT_WORDS for words in test for word in words)
        right = nlp.get_pipe("lowres_lemmatizer").score(examples)["lemma_content_acc"]
        yield [f"`{name}`", f"{title}: nouns, verbs and adjectives", size, percent(right)]
    yield from _maori_rows(spacy_lowres.load("mi"))


def _maori_rows(nlp: Language) -> Iterator[list]:
    lines = (CORPORA / "mi-eagles" / "test-lemmas.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    listed = {entry.word for entry in mi_tags.resources()["lexicon"]}
    for title, chosen, spell in (
        ("Passives and plurals", rows, str),
        ("The same, typed without macrons", rows, strip_marks),
        ("Those that its lexicon lacks", [row for row in rows if row[1] not in listed], str),
    ):
        right = [nlp(spell(_FRAMES[kind].format(word)))[2].lemma_ == lemma for kind, word, lemma in chosen]
        yield ["`mi`", title, len(right), percent(sum(right) / len(right))]


def _peer_rows() -> Iterator[list]:
    for language, (name, part) in _TREEBANKS.items():
        train, test = _read(name, part), _read(name, "-test")
        texts = ["".join(word.text + " " * word.space for word in words) for words in test]
        for factories in (["trainable_lemmatizer"], ["lowres_lemmatizer"], ["lowres_tagger", "lowres_lemmatizer"]):
            start = time.process_time()
            nlp = _trained(name[:2], factories, train)
            trained = time.process_time()
            speed = sum(map(len, nlp.pipe(texts))) / (time.process_time() - trained)
            examples = annotated(nlp, [gold_doc(nlp.vocab, words) for words in test])
            pairs = [pair for example in examples for pair in zip(example.reference, example.predicted, strict=True)]
            right = sum(gold.lemma_.lower() == found.lemma_.lower() for gold, found in pairs) / len(pairs)
            names = ", ".join(f"`{factory}`" for factory in factories)
            yield [language, names, percent(right), f"{trained - start:.0f} s", round(speed / 1000)]


if __name__ == "__main__":
    table("Bundled pipelines", ["Pipeline", "Test", "Words", "Accuracy"], _bundled_rows())
    header = ["Language", "Components", "Accuracy", "Training", "Thousands of tokens a second"]
    table("Trained on one file", header, _peer_rows())
