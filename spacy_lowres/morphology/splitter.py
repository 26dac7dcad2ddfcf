"""Cuts words into their written morphemes: a chain CRF over letters."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from spacy_lowres.features.keys import Keys, by_column, code_points, combine
from spacy_lowres.features.sequences import Lengths
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.known_morphemes import KnownMorphemes
from spacy_lowres.morphology.letters import Letters
from spacy_lowres.morphology.parses import Parse
from spacy_lowres.morphology.stems import stem_features

_KINDS = 20
_FAR = 99
# Runs of letters around a possible cut, as distances from it. Those that reach _FAR run to the edge of the word.
_RUNS = np.array(
    [
        *((-size, 0) for size in (1, 2, 3, 4, 6, _FAR)),
        *((0, size) for size in (1, 2, 3, 4, 5, 7, _FAR)),
        *[(-1, 1), (-2, 1), (-1, 2), (-2, 2), (-3, 2), (-2, 3), (-4, 2), (-1, 4), (-3, 3), (-5, 1)],
        *[(-_FAR, 1), (-_FAR, 2), (-_FAR, 4), (-1, _FAR), (-3, _FAR), (1, 3)],
    ]
).T
_BEFORE, _LETTER, _AFTER, _TRIGRAM = 5, 6, 12, 15
# Prefixes, and then a name, an abbreviation or a number: e-Afrika, eJohannesburg, ngo2019.
_PREFIXED_NAME = re.compile(r"(?:[A-Za-z][a-z]*[aeiou]|[aeiouAEIOU])(?:[-‐‑]|(?=[A-Z][a-z'’])|(?<=[a-z])(?=[A-Z\d]))")


@dataclass
class Splitter:
    """A letter's label tells its morpheme's kind and whether it opens it, so that the chain learns their order."""

    crf: Crf

    @classmethod
    def fit(
        cls, parses: Sequence[Parse], parts: Sequence[tuple[KnownMorphemes, slice]], settings: CrfSettings
    ) -> "Splitter":
        roles = Counter(role for parse in parses for role in _roles(parse))
        common = {role for role, _ in roles.most_common(_KINDS)}
        numbers: dict[tuple[str, int], int] = {}
        gold: list[int] = []
        ordered = [parse for _, part in parts for parse in parses[part]]
        for parse in ordered:
            for piece, role in zip(parse.pieces, _roles(parse), strict=True):
                number = 2 * numbers.setdefault(role if role in common else ("", role[1]), len(numbers))
                gold += [number, *[number + 1] * (len(piece) - 1)]
        described = [_features(["".join(parse.pieces) for parse in parses[part]], lexicon) for lexicon, part in parts]
        features, lengths = map(np.concatenate, zip(*described, strict=True))
        return cls(Crf.fit(features, lengths, np.array(gold), 2 * len(numbers), settings))

    def cuts(self, words: Sequence[str], lexicon: KnownMorphemes) -> list[list[int]]:
        """Where each word's morphemes start, and where the last ends."""
        features, lengths = _features(words, lexicon)
        opens = self.crf.marginals(features, lengths)[:, ::2].sum(axis=1) > 0.5
        marks = opens.tobytes()
        cuts = []
        for word, (start, end) in zip(words, pairwise([0, *lengths.cumsum().tolist()]), strict=True):
            inner = [place for place, is_cut in enumerate(marks[start + 1 : end], 1) if is_cut]
            if not (word.isalpha() and word[1:].islower()):
                inner = _spare_name(word, inner, lexicon)
            cuts.append([0, *inner, len(word)])
        return cuts


def _spare_name(word: str, cuts: list[int], lexicon: KnownMorphemes) -> list[int]:
    """An abbreviation, a foreign name or a number is one morpheme, whatever it ends in."""
    if word.isupper():
        return []
    prefixes = _PREFIXED_NAME.match(word)
    if prefixes and prefixes.end() < len(word):
        start = prefixes.end()
        # With a capital, the first part may be a name itself, as in MasterCard, unless it is short or was cut.
        is_prefix = word[0].islower() or start <= 2 or any(cut <= start for cut in cuts)
        if is_prefix and lexicon.is_foreign(fold(word[start:])):
            return [*(cut for cut in cuts if cut < start and word[cut].isalpha()), start]
    return [cut for cut in cuts if word[cut].isalnum()]


def _roles(parse: Parse) -> list[tuple[str, int]]:
    """Each piece's kind, and whether it stands before the stem, is the stem, or follows it.

    In a corpus without labels, each affix is a kind of its own.
    """
    return [
        (kind or ("" if place == parse.stem else fold(piece)), (place >= parse.stem) + (place > parse.stem))
        for place, (piece, kind) in enumerate(zip(parse.pieces, parse.kinds, strict=True))
    ]


def _features(words: Sequence[str], lexicon: KnownMorphemes) -> tuple[Keys, Lengths]:
    letters = Letters(list(map(fold, words)))
    tables, word, begin, here, end = lexicon.runs, letters.word, letters.begin, letters.here, letters.end
    runs = letters.keys(letters.around(_RUNS[0]), letters.around(_RUNS[1]))
    head = tables["heads"][letters.keys(begin, here)] + (here == begin)
    tail = tables["tails"][letters.keys(here, end)]
    opening = letters.keys(begin, np.minimum(begin + 2, end))
    ending = letters.keys(np.maximum(end - 2, begin), end)
    last = letters.keys(end - 1, end)

    is_strange = tables["trigrams"][runs[:, _TRIGRAM]] == 0
    strangeness = np.minimum(np.add.reduceat(is_strange, letters.starts, dtype=np.uint32), 3)[word]
    codes = code_points("".join(words))
    shape = ((codes - 65 < 26) + 2 * (codes < 65) + (codes == 45)).astype(np.uint32)
    marks = shape.cumsum(dtype=np.uint32)
    marks_before = np.minimum(marks - shape - marks[letters.starts][word], 2) * (here > begin)
    marks_after = np.minimum(marks[letters.starts + letters.lengths - 1][word] - marks, 2)
    case = combine(
        shape, marks_before, marks_after, shape[letters.starts][word], np.minimum(here - begin, 2).astype(np.uint32)
    )
    room = np.minimum(end - here, 9).astype(np.uint32)
    own = [
        combine(runs[:, _BEFORE], last),
        combine(runs[:, _BEFORE], ending),
        combine(runs[:, _BEFORE], room),
        combine(runs[:, _AFTER], opening),
        combine(runs[:, _AFTER], np.minimum(here - begin, 9).astype(np.uint32)),
        combine(head != 0, tail != 0, room),
        combine(case, strangeness) + 1,
        combine(case, runs[:, _LETTER]),
        combine(strangeness, tail, is_strange) + 1,
    ]
    stems = [stem_features(tables[name], letters, head, tail) for name in ("stems", "trunks", "related")]
    return by_column(np.column_stack([runs, *own, *stems])), letters.lengths
