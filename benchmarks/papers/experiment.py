"""What the parts share. Each has `run() -> Tables`, and builds its pipelines from the configs."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Token
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_lowres.diacritics.marks import WORD
from spacy_lowres.training.cross_validation import from_config, paired_t_test
from spacy_lowres.training.evaluation import annotated, scores
from spacy_lowres.training.gold import Word, gold_doc, gold_example
from spacy_lowres.training.marked_text import marked_docs

#: By name: a header and then the rows. A float is a percentage, and None an empty cell.
Tables = dict[str, list[list[Any]]]
DEFAULT = "**Our default**"


def published(config: str, vocab: Vocab, component: str, *, alone: bool = True, **settings: Any) -> Language:
    """A paper's pipeline, or just one component of it, with other settings for that component's learner."""
    overrides = {f"components.{component}.learner.{name}": value for name, value in settings.items()}
    return _pipeline(Path("configs", "papers", f"{config}.cfg"), vocab, [component] * alone, overrides)


def default(config: str, vocab: Vocab, *components: str) -> Language:
    """Components as a bundled pipeline sets them up, untrained and without its word lists."""
    return _pipeline(Path("configs", f"{config}.cfg"), vocab, list(components), {})


def unconfigured(vocab: Vocab, *components: str) -> Language:
    """Components with their default learners, as a user who trains on a corpus of their own gets them."""
    nlp = spacy.blank(vocab.lang, vocab=vocab)
    for component in components:
        nlp.add_pipe(component)
    return nlp


def _pipeline(path: Path, vocab: Vocab, components: list[str], overrides: dict[str, Any]) -> Language:
    chosen = {"nlp.pipeline": components} if components else {}
    return from_config(path, vocab, {"nlp.lang": vocab.lang, **chosen, **overrides})


def examples(vocab: Vocab, sentences: Iterable[Sequence[Word]]) -> list[Example]:
    return [gold_example(gold_doc(vocab, words)) for words in sentences]


def marked_examples(nlp: Language, lines: Iterable[str]) -> list[Example]:
    return list(map(gold_example, marked_docs(nlp, lines)))


def trained(nlp: Language, train: Sequence[Example]) -> Language:
    nlp.initialize(lambda: train)
    return nlp


def through(nlp: Language, given: Sequence[Example]) -> list[Example]:
    """Fresh examples with the same gold, annotated by the pipeline."""
    return annotated(nlp, [example.reference for example in given])


def continued(nlp: Language, given: Sequence[Example]) -> list[Example]:
    """Copies of annotated examples, taken through more components."""
    docs = nlp.pipe(example.predicted.copy() for example in given)
    return [Example(doc, example.reference) for doc, example in zip(docs, given, strict=True)]


def token_pairs(done: Iterable[Example]) -> Iterator[tuple[Token, Token]]:
    """Each gold token with its prediction."""
    return (pair for example in done for pair in zip(example.reference, example.predicted, strict=True))


def percent(nlp: Language, done: Sequence[Example], score: str) -> float:
    return 100 * scores(nlp, done)[score]


def mean_percent(shares: Iterable[float]) -> float:
    return 100 * fmean(shares)


def significance(first: Sequence[float], second: Sequence[float]) -> str:
    t, p = paired_t_test(first, second)
    return f"t = {t:.1f}, " + ("p < 0.001" if p < 0.001 else f"p = {p:.3f}")


def shuffled(items: Iterable) -> list:
    items = list(items)
    random.Random(0).shuffle(items)
    return items


def count_words(lines: Iterable[str]) -> int:
    return sum(len(WORD.findall(line)) for line in lines)
