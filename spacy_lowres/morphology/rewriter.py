"""Undoes sound changes: each written morpheme gets the edit that turns it into its canonical morphemes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from os.path import commonprefix

import numpy as np

from spacy_lowres.features.keys import Keys, hash_strings, prefix_keys, suffix_keys
from spacy_lowres.features.sequences import Lengths, flatten, numbered, pick, positions, sizes_of, split, starts
from spacy_lowres.features.templates import Items
from spacy_lowres.features.words import capped, series
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.saved import Saved, saved_as
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.known_morphemes import KnownMorphemes, trunk
from spacy_lowres.morphology.parses import Parse
from spacy_lowres.morphology.segmenter import Strings

#: What is taken off the start and what is put there; then the same for the end.
Edit = tuple[str, str, str, str]
_UNCHANGED = ("", "", "", "")
_MOST_EDITS = 100
#: `endings` and `prefixes` are those that the piece's trunk had in training.
TEMPLATES = """
    piece; prefix1; prefix2; suffix1; suffix2; suffix3; trunk; endings; prefixes; size
    piece[-1]; suffix1[-1]; piece[+1]; prefix1[+1]; prefixes[+1]; piece[-2]; piece piece[-1]
    piece piece[+1]; piece prefix1[+1]; piece prefix2[+1]; piece suffix1[+1]; piece suffix2[+1]; piece suffix3[+1]
    piece trunk[+1]; piece endings[+1]; piece prefixes[+1]; piece size[+1]
    piece piece[+2]; piece prefix1[+2]; piece endings[+2]; piece prefixes[+2]
    piece first; piece last; piece place; piece size
    suffix1 piece[+1]; suffix1 endings; suffix1 piece[-1]; suffix1 piece[+1] endings; suffix2 piece[+1]
    prefix1 piece[-1]; prefix2 piece[-1]
    piece piece[+1] piece[-1]; piece piece[+1] piece[+2]; piece piece[+1] prefix1[+2]; piece piece[+1] prefixes[+2]
    piece piece[+1] last; piece piece[+1] place
"""


@dataclass
class Rewriter(Saved):
    saved = saved_as("crf", edits=lambda edits: list(map(tuple, edits)))

    crf: Crf
    edits: list[Edit] = field(default_factory=lambda: [_UNCHANGED])

    def add_edits(self, parses: Sequence[Parse], *, is_batch: bool = False) -> None:
        """A corpus adds its commonest, and a batch only as many as there is room for."""
        common = Counter(_edits(parses)).most_common(max(0, _MOST_EDITS - len(self.edits) * is_batch))
        self.edits = list(dict.fromkeys([*self.edits, *dict(common)]))

    def exercises(self, parses: Sequence[Parse], lexicon: KnownMorphemes) -> tuple[Keys, Lengths, Lengths]:
        """The features and edit of each piece, and the words' lengths."""
        self.crf.set_labels(len(self.edits))
        numbers = {edit: number for number, edit in enumerate(self.edits)}
        words = [tuple(map(fold, parse.pieces)) for parse in parses]
        gold = np.array([numbers.get(edit, 0) for edit in _edits(parses)])
        return self.crf.features(_pieces(words, lexicon)), gold, sizes_of(words)

    def sources(self, words: Sequence[Strings], lexicon: KnownMorphemes) -> Sequence[Strings]:
        """From words as pieces in lower case, each piece's canonical morphemes as `Parse.sources` has them."""
        if not self.crf.is_trained:
            return words
        pieces, lengths = flatten(words)
        edits = pick(self.edits, self.crf.marginals(self.crf.scores(_pieces(words, lexicon)), lengths).argmax(axis=1))
        return split(tuple(map(_apply, pieces, edits)), lengths)


def _edits(parses: Sequence[Parse]) -> list[Edit]:
    pairs = (pair for parse in parses for pair in zip(parse.pieces, parse.sources, strict=True))
    return [_edit(_bare(fold(piece)), source) for piece, source in pairs]


def _bare(piece: str) -> str:
    return piece.strip("-") or piece


@lru_cache(maxsize=20_000)
def _edit(piece: str, source: str) -> Edit:
    """The edit that keeps the longest run of the piece."""
    size, start, source_start = max(
        (len(commonprefix([piece[start:], source[source_start:]])), -start, -source_start)  # noqa: RUF071
        for start in range(len(piece))
        for source_start in range(len(source) or 1)
    )
    if not size:
        return "", "", piece, source
    return piece[:-start], source[:-source_start], piece[size - start :], source[size - source_start :]


@lru_cache(maxsize=20_000)
def _apply(piece: str, edit: Edit) -> str:
    piece = _bare(piece)
    old_start, new_start, old_end, new_end = edit
    if piece.startswith(old_start) and piece.endswith(old_end, len(old_start)):
        return new_start + piece[len(old_start) : len(piece) - len(old_end)] + new_end
    return piece


def _pieces(words: Sequence[Strings], lexicon: KnownMorphemes) -> Items:
    pieces, lengths = flatten(words)
    distinct, numbers = numbered(pieces)
    bare = list(map(_bare, distinct))
    trunks = list(map(trunk, bare))
    by_piece = {
        "piece": hash_strings(bare),
        "trunk": hash_strings(trunks),
        "size": capped(sizes_of(bare), 5) + 8 * np.fromiter((piece[-1] == "-" for piece in distinct), np.uint32),
        **{
            name: hash_strings([lexicon.tables[name].get(key, "-") for key in trunks])
            for name in ("endings", "prefixes")
        },
        **series("prefix", prefix_keys(bare, 2)),
        **series("suffix", suffix_keys(bare, 3)),
    }
    atoms = {name: keys[numbers] for name, keys in by_piece.items()}
    first, last = (atoms["piece"][at].repeat(lengths) for at in (starts(lengths), lengths.cumsum() - 1))
    return Items(atoms | {"first": first, "last": last, "place": capped(positions(lengths), 3)}, lengths)
