"""Features of words and their neighbours, for text with or without capitals and accents."""

from collections.abc import Sequence

import numpy as np

from spacy_lowres.features.cache import RowCache
from spacy_lowres.features.keys import Keys, hash_strings, prefix_keys
from spacy_lowres.features.sequences import Lengths, starts
from spacy_lowres.learn.joiner import Joiner, SpacedKeys
from spacy_lowres.tagging.case.listed_forms import AFFIX, ListedForms
from spacy_lowres.tagging.case.spelling import spellings

# The rows of `WordKeys`. SUFFIX and WRITTEN_SUFFIX each open a run of ever longer ones.
WORD, SHAPE, LENGTH, READINGS, LISTED, CLASS, STEM, START, SUFFIX = range(9)
WRITTEN = SUFFIX + 5
WRITTEN_SUFFIX = WRITTEN + 1
_WIDTH = WRITTEN_SUFFIX + 4
_STEM_LETTERS = 5
_LOWER_CASE_BIT = 2
_MARGIN = 3

# Each feature joins some rows, each of the word at some distance.
_FEATURES = [
    *([(row, 0)] for row in range(_WIDTH)),
    *([(row, distance)] for row in (WORD, SUFFIX + 1, READINGS, SHAPE, WRITTEN) for distance in (-1, 1)),
    *([(row, distance)] for row in (WORD, SUFFIX + 1) for distance in (-2, 2)),
    [(WORD, 0), (SUFFIX + 1, -1)],
    [(WORD, 0), (READINGS, 1)],
    [(SUFFIX + 1, 0), (WORD, -1)],
    [(SHAPE, 0), (SHAPE, -1), (SHAPE, 1)],
]
_PARTS = list(dict.fromkeys(part for feature in _FEATURES for part in feature))
_ROWS, _DISTANCES = np.array(_PARTS).T[:, :, None]
_JOINER = Joiner([list(map(_PARTS.index, feature)) for feature in _FEATURES])


def window_features(text: SpacedKeys) -> Keys:
    return _JOINER(text.near(_ROWS, _DISTANCES))


class WordKeys:
    def __init__(self, lexicon: ListedForms) -> None:
        self.lexicon = lexicon
        self._cached = RowCache(self._compute)

    def __call__(self, words: Sequence[str], lengths: Lengths) -> SpacedKeys:
        """A bare vowel or a capital says nothing in a sentence that has no other kind."""
        rows = self._cached(words).T.copy()
        has_marks, has_lower_case = np.maximum.reduceat(rows[_WIDTH:], starts(lengths), axis=1).repeat(lengths, axis=1)
        rows[WRITTEN:] *= has_marks
        rows[SHAPE] += has_lower_case << 8
        return SpacedKeys(rows[:_WIDTH], lengths, _MARGIN)

    def _compute(self, words: list[str]) -> Keys:
        """The keys of each word, then whether it has marks and whether it has lower case."""
        written, bare = spellings(words)
        forms, written_forms = hash_strings(bare + written).reshape(2, -1)
        # An ending never takes in the first letter, or every word in -σε would resemble the preposition σε.
        both_ends = bare + [form[:0:-1] for form in bare + written]
        beginnings, endings, written_endings = prefix_keys(both_ends, AFFIX).reshape(3, -1, AFFIX)
        listed, readings, classes = self.lexicon.look_up(forms, beginnings, endings)
        shapes, sizes = np.array([*map(_shape, words, bare), *map(len, bare)], np.uint32).reshape(2, -1)
        stems = beginnings[:, _STEM_LETTERS - 1]
        rows = [
            forms,
            shapes,
            np.minimum(sizes, 6),
            readings,
            listed,
            classes,
            np.where(stems, stems, forms),
            beginnings[:, 2],
        ]
        rows += [*endings.T[: WRITTEN - SUFFIX], written_forms, *written_endings.T[1 : _WIDTH - WRITTEN]]
        return np.array([*rows, forms != written_forms, shapes & _LOWER_CASE_BIT], np.uint32).T


def _shape(word: str, bare: str) -> int:
    """Yes-or-no facts about its characters, one to a bit."""
    cases = _LOWER_CASE_BIT * (word != word.upper()) + 4 * word[0].isupper()
    return 1 + cases + 8 * bare.isalpha() + 16 * bare.isascii() + 32 * word[0].isalnum()
