"""Where each canonical morpheme lies in the written word: na-i-zi-mpendulo is written ne, nothing, zi, mpendulo."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise

from spacy_lowres.morphology.segmenter import Strings

#: Longer strings are not words, and stay whole.
LONGEST_WORD = 64
_UNPRONOUNCED = re.compile(r"\(\w+\)")
_APOSTROPHES_AND_HYPHENS = str.maketrans("’ʼ‘‐‑İ", "'''--i")
_VOWELS = frozenset("aeiouwy")
# A vowel lost where two morphemes meet is taken from the first, unless the second is no more than that vowel.
_LOST_WHOLE, _LOST_LAST, _LOST, _LOST_FIRST = 8, 9, 10, 12
_VOWEL_CHANGE, _CHANGE, _ADDED, _ADDED_FIRST = 6, 13, 10, 11


def fold(word: str) -> str:
    """Lower case with plain apostrophes and hyphens, letter for letter."""
    return (word if word.isascii() else word.translate(_APOSTROPHES_AND_HYPHENS)).lower()


def cut_like(word: str, pieces: Strings) -> Strings:
    """The word in pieces of the same lengths."""
    if word == "".join(pieces):
        return tuple(pieces)
    return tuple([word[start:end] for start, end in pairwise(accumulate(map(len, pieces), initial=0))])


@lru_cache(maxsize=50_000)
def align(word: str, canonical: Strings) -> Strings:
    """The part of the word that belongs to each morpheme, empty for one that left no trace."""
    form = fold(word)
    morphemes = [_UNPRONOUNCED.sub("", fold(morpheme)) for morpheme in canonical]
    if len(form) > LONGEST_WORD or len(morphemes) > LONGEST_WORD:
        return (word, *[""] * (len(morphemes) - 1))
    # A morpheme needs no search when both it and its inner neighbour are written in full.
    before: list[str] = []
    after: list[str] = []
    while len(morphemes) > 2 and morphemes[1] and form.startswith(morphemes[0] + morphemes[1]):
        before.append(morphemes.pop(0))
        form = form.removeprefix(before[-1])
    while len(morphemes) > 2 and morphemes[-2] and form.endswith(morphemes[-2] + morphemes[-1]):
        after.insert(0, morphemes.pop())
        form = form.removesuffix(after[0])
    return cut_like(word, (*before, *_cheapest(form, tuple(morphemes))[1], *after))


@lru_cache(maxsize=50_000)
def _cheapest(form: str, morphemes: Strings) -> tuple[int, Strings]:
    first, rest = morphemes[0], morphemes[1:]
    if form == "".join(morphemes):
        return 0, morphemes
    if not rest:
        return _distance(form, first), (form,)
    best: tuple[int, int, int, Strings] = (10**6, 0, 0, ())
    surplus, hyphens = len(form) - sum(map(len, morphemes)), form.count("-")
    # Each letter too many or too few, here or in the rest, costs at least so much, but for hyphens.
    floors = [
        (_LOST_WHOLE * (abs(more) + abs(surplus - more) - 2 * hyphens), len(first) + more)
        for more in range(-len(first), min(len(form) - len(first), 4) + 1)
    ]
    for floor, size in sorted(floors):
        if floor > best[0]:
            break
        if (cost := _distance(form[:size], first)) <= best[0]:
            rest_cost, pieces = _cheapest(form[size:], rest)
            best = min(best, (cost + rest_cost, cost, size, (form[:size], *pieces)))
    return best[0], best[-1]


@lru_cache(maxsize=50_000)
def _distance(piece: str, morpheme: str) -> int:
    """An edit distance. The hyphen between a prefix and a name goes with the prefix for nothing."""
    piece = piece if morpheme.endswith("-") else piece.rstrip("-") or piece
    if piece == morpheme:
        return 0
    if not piece and len(morpheme) == 1:
        return _LOST_WHOLE
    row = [_ADDED_FIRST * count for count in range(len(piece) + 1)]
    for place, letter in enumerate(morpheme):
        lost = _LOST_FIRST if place == 0 else _LOST_LAST if place == len(morpheme) - 1 else _LOST
        above, row = row, [row[0] + lost]
        for column, written in enumerate(piece):
            change = 0 if written == letter else _VOWEL_CHANGE if written in _VOWELS and letter in _VOWELS else _CHANGE
            row.append(min(above[column] + change, above[column + 1] + lost, row[-1] + _ADDED))
    return row[-1]


def surface_analysis(word: str, canonical: Strings, labels: Strings) -> tuple[Strings, Strings]:
    """The morphemes that are written, as they are written, and their labels."""
    pieces = align(word, canonical)
    return tuple(filter(None, pieces)), tuple(label for label, piece in zip(labels, pieces, strict=False) if piece)
