"""Features of words and their neighbours, for text with or without capitals and accents."""

from collections.abc import Sequence

import numpy as np

from spacy_lowres.learn.cache import RowCache
from spacy_lowres.learn.hashing import Keys, by_column, combine, hash_strings, prefix_keys, suffix_keys
from spacy_lowres.learn.sequences import Lengths, starts, window
from spacy_lowres.tagging.case.lexicon import ENDING, Lexicon, bare_form
from spacy_lowres.tagging.words import normal_form, shape

# The columns of a word's keys. Those from WRITTEN on keep its accents; the last two are flags.
WORD, SHAPE, READINGS, LISTED, STEM, START, SUFFIX = range(7)
WRITTEN = SUFFIX + ENDING - 1
_HAS_MARKS, _HAS_LOWER_CASE = -2, -1
_SEEN_BY_NEIGHBOURS = [WORD, SUFFIX + 1, READINGS, SHAPE, WRITTEN, SUFFIX + 2]
_STEM_LETTERS = 5


class WordKeys:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._cached = RowCache(self._compute)

    def _compute(self, words: list[str]) -> Keys:
        written = [normal_form(word).casefold() for word in words]
        bare = list(map(bare_form, written))
        forms, endings, beginnings = hash_strings(bare), suffix_keys(bare, ENDING), prefix_keys(bare, _STEM_LETTERS)
        listed, readings = self.lexicon.look_up(forms, endings)
        written_forms = hash_strings(written)
        return np.column_stack(
            [
                *(forms, hash_strings(map(shape, words)), readings, listed),
                *(np.where(beginnings[:, -1], beginnings[:, -1], forms), beginnings[:, 2], endings[:, :-1]),
                *(written_forms, suffix_keys(written, 4), written_forms != forms),
                np.array([word != word.upper() for word in words]),
            ]
        )

    def __call__(self, words: Sequence[str], lengths: Lengths) -> Keys:
        """A row for each word. A bare vowel or a capital says nothing in a sentence that has no other kind."""
        rows = self._cached(words)
        has_marks, has_lower_case = np.maximum.reduceat(rows[:, _HAS_MARKS:], starts(lengths)).repeat(lengths, 0).T
        keys = rows[:, :_HAS_MARKS].copy()
        keys[:, WRITTEN:] *= has_marks[:, None]
        keys[:, SHAPE] += has_lower_case
        return keys


def window_features(keys: Keys, lengths: Lengths) -> Keys:
    far_before, before, after, far_after = window(keys[:, _SEEN_BY_NEIGHBOURS], lengths, [-2, -1, 1, 2])
    pairs = combine(
        keys[:, [WORD, WORD, SUFFIX + 1, SHAPE]], np.column_stack([before[:, 1], after[:, 2], before[:, 0], before[:, 3]])
    )
    return by_column(np.hstack([keys, before[:, :5], after, far_before[:, :2], far_after[:, :2], pairs]))
