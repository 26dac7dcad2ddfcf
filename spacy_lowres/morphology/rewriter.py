"""Undoes sound changes: each written morpheme gets the edit that turns it into its canonical morphemes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from os.path import commonprefix

import numpy as np

from spacy_lowres.features.keys import Keys, by_column, combine, hash_strings, prefix_keys, suffix_keys
from spacy_lowres.features.sequences import Lengths, flatten, numbered, pick, positions, split, starts, window
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.known_morphemes import KnownMorphemes, trunk
from spacy_lowres.morphology.parses import Parse
from spacy_lowres.morphology.segmenter import Strings

#: What is taken off the start and what is put there; then the same for the end.
Edit = tuple[str, str, str, str]
_UNCHANGED = ("", "", "", "")
_MOST_EDITS = 100


@dataclass
class Rewriter:
    edits: Sequence[Edit]
    crf: Crf

    @classmethod
    def fit(
        cls, parses: Sequence[Parse], parts: Sequence[tuple[KnownMorphemes, slice]], settings: CrfSettings
    ) -> "Rewriter":
        ordered = [parse for _, part in parts for parse in parses[part]]
        gold = [
            _edit(_bare(fold(piece)), source)
            for parse in ordered
            for piece, source in zip(parse.pieces, parse.sources, strict=True)
        ]
        common = [edit for edit, _ in Counter(gold).most_common(_MOST_EDITS)]
        numbers = {edit: number for number, edit in enumerate(dict.fromkeys([_UNCHANGED, *common]))}
        described = [
            _features([tuple(map(fold, parse.pieces)) for parse in parses[part]], lexicon) for lexicon, part in parts
        ]
        features, lengths = map(np.concatenate, zip(*described, strict=True))
        labels = np.array([numbers.get(edit, 0) for edit in gold])
        return cls(list(numbers), Crf.fit(features, lengths, labels, len(numbers), settings))

    def sources(self, words: Sequence[Strings], lexicon: KnownMorphemes) -> list[Strings]:
        """From words as pieces in lower case, each piece's canonical morphemes as `Parse.sources` has them."""
        features, lengths = _features(words, lexicon)
        edits = pick(self.edits, self.crf.marginals(features, lengths).argmax(axis=1))
        return split(tuple(map(_apply, flatten(words)[0], edits)), lengths)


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


def _features(words: Sequence[Strings], lexicon: KnownMorphemes) -> tuple[Keys, Lengths]:
    pieces, lengths = flatten(words)
    distinct, numbers = numbered(pieces)
    bare = list(map(_bare, distinct))
    trunks = list(map(trunk, bare))
    endings, prefixes = lexicon.tables["endings"], lexicon.tables["prefixes"]
    sizes = np.fromiter(map(len, bare), np.uint32)
    by_piece = np.column_stack(
        [
            hash_strings(bare),
            prefix_keys(bare, 2),
            suffix_keys(bare, 3),
            hash_strings(trunks),
            hash_strings([endings.get(key, "-") for key in trunks]),
            hash_strings([prefixes.get(key, "-") for key in trunks]),
            np.minimum(sizes, 5) + 8 * np.fromiter((piece[-1] == "-" for piece in distinct), np.uint32),
        ]
    )
    own = by_piece[numbers]
    far_before, before, after, far_after = window(own, lengths, [-2, -1, 1, 2])
    firsts = starts(lengths).repeat(lengths)
    first, last = own[firsts, :1], own[firsts + (lengths - 1).repeat(lengths), :1]
    piece, ending = own[:, :1], own[:, 3:4]
    place = np.minimum(positions(lengths), 3).astype(np.uint32)[:, None]
    with_piece = [before[:, :1], after, far_after[:, [0, 1, 7, 8]], first, last, place, own[:, 9:]]
    with_ending = [after[:, :1], own[:, 7:8], before[:, :1]]
    triples = combine(combine(piece, after[:, :1]), np.hstack([before[:, :1], far_after[:, [0, 1, 8]], last, place]))
    columns = [
        own,
        before[:, [0, 3]],
        after[:, [0, 1, 8]],
        far_before[:, :1],
        combine(piece, np.hstack(with_piece)),
        combine(ending, np.hstack(with_ending)),
        combine(ending, after[:, :1], own[:, 7:8]),
        combine(own[:, 4:5], after[:, :1]),
        combine(own[:, 1:3], before[:, :1]),
        triples,
    ]
    return by_column(np.hstack(columns)), lengths
