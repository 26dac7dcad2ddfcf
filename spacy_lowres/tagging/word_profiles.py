"""What raw text and word lists say about a word that may have no label."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from spacy_lowres.features.keys import KeyIndex, Keys, combine, hash_strings, prefix_keys, suffix_keys
from spacy_lowres.features.words import Forms, string_keys

_ENDINGS = 150
LONGEST_ENDING = 9
LONGEST_STEM = 14
_SHORTEST_STEM = 2
_INFLECTIONS = 4
_NEIGHBOURS = 2
# By code point, through the scripts of South and South-East Asia. The last entry stands for all later ones.
_IS_SIGN = np.array([unicodedata.category(chr(code))[0] == "M" for code in range(0x1100)])
#: How many of the columns of `keys`, at the end, are a bag in which order means nothing.
BAG = _INFLECTIONS + 2 * _NEIGHBOURS


class WordProfiles:
    def __init__(self, endings: Keys, words: Keys, profiles: Keys, stems: Keys, stem_classes: Keys) -> None:
        self._endings, self._words, self._stems = KeyIndex(endings), KeyIndex(words), KeyIndex(stems)
        self._profiles, self._stem_classes = profiles, stem_classes

    @classmethod
    def fit(cls, sentences: Sequence[Sequence[str]], word_classes: Mapping[str, Sequence[str]]) -> "WordProfiles":
        """From sentences of words in normal form. An ending is whatever often turns one word into another."""
        counts = Counter(word for sentence in sentences for word in sentence)
        cuts = [
            (word[:cut], word[cut:])
            for word in counts
            for cut in range(max(_SHORTEST_STEM, len(word) - LONGEST_ENDING), len(word))
            if word[:cut] in counts
        ]
        endings = dict(Counter(ending for _, ending in cuts).most_common(_ENDINGS))
        inflections = defaultdict(list)
        for stem, ending in sorted(cuts, key=lambda cut: -endings.get(cut[1], 0)):
            if ending in endings:
                inflections[stem].append(f"+{ending}")
        before: dict[str, Counter[str]] = defaultdict(Counter)
        after: dict[str, Counter[str]] = defaultdict(Counter)
        for first, second in (pair for sentence in sentences for pair in pairwise(sentence)):
            before[second][f"<{first[-2:]}"] += 1
            after[first][f">{second[-2:]}"] += 1
        classes = {word: name for name, words in word_classes.items() for word in words}

        def profile(word: str) -> list[str]:
            # A word seen once has no neighbours but those that the tagger sees anyway.
            company = [key for side in (before, after) for key, _ in side[word].most_common(_NEIGHBOURS)]
            sizes = [str(min(counts[word], 40).bit_length()), str(min(len(inflections[word]), 5))]
            return [classes.get(word, "-"), *sizes, *inflections[word][:_INFLECTIONS], *company * (counts[word] > 1)]

        words = sorted({*counts, *classes})
        stems = {_without_vowel_sign(word)[:LONGEST_STEM]: name for word, name in classes.items()}
        return cls(
            _whole(suffix_keys, [ending for ending in endings if len(ending) > 1], LONGEST_ENDING),
            *_in_index_order(hash_strings(words), string_keys(list(map(profile, words)), 3 + BAG)),
            *_in_index_order(_whole(prefix_keys, list(stems), LONGEST_STEM), hash_strings(stems.values())),
        )

    def keys(self, forms: Forms) -> Keys:
        """For each word: its stem and ending, the class of the longest listed stem in it, and its profile."""
        items, sizes = np.arange(len(forms.keys)), forms.sizes
        prefixes, suffixes = forms.prefixes, forms.suffixes
        lengths = np.arange(1, LONGEST_ENDING + 1)
        fits = (self._endings.rows(suffixes) > 0) & (lengths <= sizes[:, None] - _SHORTEST_STEM)
        ending_sizes = (fits * lengths).max(axis=1)
        ending = suffixes[items, ending_sizes - 1] * (ending_sizes > 0)
        lasts = np.minimum(sizes - ending_sizes, LONGEST_STEM) - 1
        stem = prefixes[items, lasts - (_IS_SIGN.take(forms.letters[items, lasts], mode="clip") & (lasts > 0))]

        rows = self._stems.rows(prefixes)
        listed_sizes = ((rows > 0) * np.arange(1, LONGEST_STEM + 1)).max(axis=1)
        listed = self._stem_classes[rows[items, listed_sizes - 1]]
        rest = np.minimum(sizes - listed_sizes, 6).astype(np.uint32)
        facts = np.column_stack([rest, np.minimum(listed_sizes, 5).astype(np.uint32), suffixes[:, 1], ending])
        clues = combine(listed[:, None], facts) * (listed[:, None] != 0)
        return np.column_stack([stem, ending, clues, self._profiles[self._words.rows(forms.keys)]])

    def to_state(self) -> dict[str, Any]:
        return {
            "endings": self._endings.keys,
            "words": self._words.keys,
            "profiles": self._profiles,
            "stems": self._stems.keys,
            "stem_classes": self._stem_classes,
        }


def _without_vowel_sign(stem: str) -> str:
    """Inflection changes a stem's last vowel."""
    return stem[:-1] if len(stem) > 1 and _IS_SIGN.take(ord(stem[-1]), mode="clip") else stem


def _whole(affix_keys: Callable[[Sequence[str], int], Keys], strings: list[str], longest: int) -> Keys:
    """The key that each string has as another word's affix."""
    return affix_keys(strings, longest)[np.arange(len(strings)), np.array([len(s) - 1 for s in strings], np.int64)]


def _in_index_order(keys: Keys, values: Keys) -> tuple[Keys, Keys]:
    index = KeyIndex(keys)
    table = np.zeros((len(index), *values.shape[1:]), np.uint32)
    table[index.rows(keys)] = values
    return index.keys, table
