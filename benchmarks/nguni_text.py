"""The Nguni pipelines on text unlike their main corpus: python -m benchmarks.nguni_text [TABLE...].

The tables are words, entities, trained, nchlt and spacy_ner. The last trains spaCy's `ner` for some minutes.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator, Sequence

import spacy
from spacy.language import Language
from spacy.scorer import get_ner_prf
from spacy.tokens import Token
from spacy.util import fix_random_seed, minibatch

import spacy_lowres
from benchmarks.tables import percent, table
from corpora.recipes.nguni import LANGUAGES
from corpora.recipes.nguni_entities import iob_sentences
from corpora.recipes.nguni_labels import labelled_sentences
from corpora.recipes.texts import flores
from spacy_lowres.training.evaluation import annotated
from spacy_lowres.training.gold import Word, gold_doc, gold_example

_TESTED = {"zu": "zul", "xh": "xho"}
_AS_ONE = {"SCONJ": "CCONJ", "DET": "PRON", "AUX": "VERB"}
_KINDS = ("PER", "ORG", "LOC")
_SPACY_EPOCHS = 3


def _without_nasal(token: Token, noun_class: str) -> str:
    """Linguists cite a stem of class 9 or 10 with its nasal or without."""
    stem = token.lemma_.lower()
    return stem[1:] if noun_class in ("9", "10") and stem.startswith(("m", "n")) else stem


def _word_scores(lang: str) -> dict[str, float]:
    nlp = spacy_lowres.load(lang)
    examples = annotated(nlp, [gold_doc(nlp.vocab, words) for words in labelled_sentences(lang, "test")])
    pairs = [
        pair for eg in examples for pair in zip(eg.reference, eg.predicted, strict=True) if pair[0].pos_ != "PUNCT"
    ]
    nouns, verbs = ([pair for pair in pairs if pair[0].pos_ == pos] for pos in ("NOUN", "VERB"))
    right = {
        "Part of speech": (len({_AS_ONE.get(token.pos_, token.pos_) for token in pair}) == 1 for pair in pairs),
        "Noun stems": (len({_without_nasal(token, pair[0]._.noun_class) for token in pair}) == 1 for pair in nouns),
        "Noun stems, letter for letter": (gold.lemma_.lower() == found.lemma_.lower() for gold, found in nouns),
        "Verb stems": (gold.lemma_ == found.lemma_ for gold, found in verbs),
        "Noun class": (gold._.noun_class == found._.noun_class for gold, found in nouns),
        "A verb's features, all right": (gold.morph == found.morph for gold, found in verbs),
    }
    return {name: statistics.mean(flags) for name, flags in right.items()} | {
        "Entities": get_ner_prf(examples)["ents_f"]
    }


def words() -> Iterator[list]:
    yield ["FLORES dev", *map(LANGUAGES.get, _TESTED)]
    scores = list(map(_word_scores, _TESTED))
    yield from ([name, *(percent(some[name]) for some in scores)] for name in scores[0])


def _sentences(source: str, file: str) -> list[list[Word]]:
    """Dates and MISC count as no entity."""
    return [
        [Word(word.text, entity=word.entity if word.entity[2:] in _KINDS else "O") for word in words]
        for words in iob_sentences(source, file)
    ]


def _masakhaner(lang: str, part: str) -> list[list[Word]]:
    return _sentences("nguni-masakhaner", f"{_TESTED[lang]}/{part}")


def _entity_scores(nlp: Language, sentences: Sequence[list[Word]]) -> list[str]:
    scores = get_ner_prf(annotated(nlp, [gold_doc(nlp.vocab, words) for words in sentences]))
    by_kind = (scores["ents_per_type"][kind]["f"] for kind in _KINDS)
    return list(map(percent, (scores["ents_f"], scores["ents_p"], scores["ents_r"], *by_kind)))


def _bundled(lang: str) -> Language:
    return spacy_lowres.load(lang, exclude=["morpheme_segmenter", "lowres_tagger"])


def entities() -> Iterator[list]:
    yield ["Bundled, on MasakhaNER dev", "F", "Precision", "Recall", *_KINDS]
    for lang in _TESTED:
        yield [LANGUAGES[lang], *_entity_scores(_bundled(lang), _masakhaner(lang, "dev"))]


def nchlt() -> Iterator[list]:
    yield ["Bundled, on NCHLT test", "F", "Precision", "Recall", *_KINDS]
    for lang in ("nr", "ss"):
        yield [LANGUAGES[lang], *_entity_scores(_bundled(lang), _sentences("nguni-nchlt-ner", f"test.{lang}"))]


def _trained_row(lang: str, component: str, epochs: int = 0) -> list:
    fix_random_seed(0)
    nlp = spacy.blank(lang)
    nlp.add_pipe(component)
    examples = [gold_example(gold_doc(nlp.vocab, words)) for words in _masakhaner(lang, "train")]
    start = time.process_time()
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(epochs):
        for batch in minibatch(random.sample(examples, len(examples)), 32):
            nlp.update(batch, drop=0.1, sgd=optimizer)
    training, lines = time.process_time() - start, flores(_TESTED[lang])
    start = time.process_time()
    speed = sum(map(len, nlp.pipe(lines))) / (time.process_time() - start)
    return [LANGUAGES[lang], _entity_scores(nlp, _masakhaner(lang, "dev"))[0], f"{training:.0f} s", round(speed / 1000)]


def trained() -> Iterator[list]:
    yield ["`lowres_ner`, trained on MasakhaNER", "F on its dev", "Training", "Thousands of tokens a second"]
    yield from (_trained_row(lang, "lowres_ner") for lang in _TESTED)


def spacy_ner() -> Iterator[list]:
    yield ["spaCy's `ner`, trained on MasakhaNER", "F on its dev", "Training", "Thousands of tokens a second"]
    yield _trained_row("zu", "ner", _SPACY_EPOCHS)


_TABLES = {rows.__name__: rows for rows in (words, entities, trained, nchlt, spacy_ner)}

if __name__ == "__main__":
    for name in sys.argv[1:] or _TABLES:
        rows = _TABLES[name]()
        table(name, next(rows), rows)
