"""Case accuracy in Greek and Lithuanian: python -m benchmarks.case [PATH_TO_EL_CORE_NEWS_MD].

`el_gdt` and `el_trf` are included if the workflow has built them.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial

import spacy
from spacy.language import Language
from spacy.tokens import Doc

import spacy_lowres
from benchmarks.tables import percent, table
from benchmarks.timings import stock_pipeline
from corpora.recipes.el_treebanks import read_gdt
from corpora.sources import source
from corpora.workflow import BUILD
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.pipeline.case_tagger import INFLECTION, case_scores
from spacy_lowres.pipeline.scoring import CONTENT_WORDS, share
from spacy_lowres.training.evaluation import annotated
from spacy_lowres.training.gold import Word, gold_doc, gold_example
from spacy_lowres.training.readers import conllu
from spacy_lowres.training.readers.lines import read_lines

_SPELLINGS: dict[str, Callable[[str], str]] = {
    "As written": str,
    "Capitals without accents": lambda word: strip_marks(word).upper(),
    "Lower case without accents": lambda word: strip_marks(word).lower(),
}
_CASES = ("Nom", "Acc", "Gen", "Voc", "Dat")
Loaders = dict[str, Callable[[], Language]]


def _cases(doc: Doc) -> list[str]:
    return ["".join(token.morph.get("Case")) for token in doc]


def _scores(nlp: Language, sentences: list[list[Word]], spell: Callable[[str], str] = str) -> dict:
    """From the gold tokens, and nothing else."""
    gold = [case for words in sentences for case in _cases(gold_doc(nlp.vocab, words))]
    docs = (Doc(nlp.vocab, [spell(word.text) for word in words], [word.space for word in words]) for words in sentences)
    return case_scores(list(zip(gold, (case for doc in nlp.pipe(docs) for case in _cases(doc)), strict=True)))


def _greek_rows(loaders: Loaders) -> Iterator[list]:
    test = read_gdt("test")
    for name, load in loaders.items():
        nlp = load()
        scores = [_scores(nlp, test, spell) for spell in _SPELLINGS.values()]
        by_case = [scores[0]["case_per_type"][case]["f"] for case in _CASES]
        yield [name, *map(percent, [*(score["case_acc"] for score in scores), *by_case])]


def _word_rows(loaders: Loaders) -> Iterator[list]:
    test = read_gdt("test")
    for name, load in loaders.items():
        nlp = load()
        examples = annotated(nlp, [gold_doc(nlp.vocab, words) for words in test])
        pairs = [pair for example in examples for pair in zip(example.reference, example.predicted, strict=True)]
        plain = [(a, b) for a, b in pairs if a.pos_ != "PUNCT" and not (a.pos_ == "ADP" and a.morph.get("Case"))]
        content = [(gold, found) for gold, found in pairs if gold.pos_ in CONTENT_WORDS]
        shares = (
            share(gold.pos == found.pos for gold, found in plain),
            share(all(gold.morph.get(f) == found.morph.get(f) for f in INFLECTION) for gold, found in content),
            share(gold.lemma_.lower() == found.lemma_.lower() for gold, found in content),
        )
        yield [name, *map(percent, shares)]


def _lithuanian_rows() -> Iterator[list]:
    train, test = (conllu.read(read_lines(source("lt-hse").path(part))) for part in ("-train", "-test"))
    nlp = spacy.blank("lt")
    docs = [gold_doc(nlp.vocab, words) for words in train]
    seen: dict[str, Counter] = defaultdict(Counter)
    for doc in docs:
        for token, case in zip(doc, _cases(doc), strict=True):
            for ending in (token.lower_, token.lower_[-2:]):
                seen[ending][case] += 1

    def commonest(word: str) -> str:
        counts = seen.get(word) or seen.get(word[-2:])
        return counts.most_common(1)[0][0] if counts else ""

    gold = [gold_doc(nlp.vocab, words) for words in test]
    pairs = [(case, commonest(token.lower_)) for doc in gold for token, case in zip(doc, _cases(doc), strict=True)]
    yield ["The commonest case of the word, or else of its last two letters", percent(case_scores(pairs)["case_acc"])]
    nlp.add_pipe("case_tagger")
    nlp.initialize(lambda: map(gold_example, docs))
    yield ["`case_tagger`", percent(_scores(nlp, test)["case_acc"])]


def main(peer: str | None = None) -> None:
    loaders: Loaders = {"`el`": partial(spacy_lowres.load, "el")}
    for name in ("el_gdt", "el_trf"):
        if (built := BUILD / name / "pipeline").is_dir():
            loaders[f"`{name}`"] = partial(spacy.load, built)
    if peer:
        loaders["`el_core_news_md`"] = partial(stock_pipeline, peer)
    table("Greek, GDT test", ["Pipeline", *_SPELLINGS, *(f"F {case}" for case in _CASES)], _greek_rows(loaders))
    table("Greek words, GDT test", ["Pipeline", "Part of speech", "Features", "Lemmas"], _word_rows(loaders))
    table("Lithuanian, HSE test", ["Method", "Accuracy"], _lithuanian_rows())


if __name__ == "__main__":
    main(*sys.argv[1:])
