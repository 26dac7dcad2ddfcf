"""The parts that every component's scores share."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Token
from spacy.training import Example

CONTENT_WORDS = ("NOUN", "VERB", "ADJ")


def aligned_words(examples: Iterable[Example]) -> Iterator[tuple[Token, Token | None]]:
    """Each gold word with its prediction; None where the tokenizer split it otherwise, which counts as wrong."""
    for example in examples:
        predicted, to_predicted, to_gold = example.predicted, example.alignment.y2x, example.alignment.x2y
        for gold in example.reference:
            if not gold.is_space:
                places = to_predicted[gold.i]
                matches = len(places) == 1 and to_gold.lengths[places[0]] == 1
                yield gold, predicted[int(places[0])] if matches else None


def share(outcomes: Iterable[bool]) -> float | None:
    """The share that is true, or None of nothing, which spaCy takes for "no gold"."""
    outcomes = list(outcomes)
    return float(sum(outcomes) / len(outcomes)) if outcomes else None
