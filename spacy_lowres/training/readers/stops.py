"""Sentences, in a corpus that does not mark them."""

from collections.abc import Iterator

from spacy_lowres.training.gold import Word

_STOPS = frozenset(".?!।")
_CLOSERS = frozenset(")]”’")


def cut_at_stops(paragraph: list[Word]) -> Iterator[list[Word]]:
    start = 0
    ended = False
    for place, word in enumerate(paragraph):
        if ended and word.text not in _STOPS and word.text not in _CLOSERS:
            ended = False
            if not word.text.islower():
                yield paragraph[start:place]
                start = place
        ended = ended or word.text in _STOPS
    yield paragraph[start:]
