"""What raw text and word lists say about a word that may have no label."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from spacy_lowres.features.keys import (
    KeyIndex,
    KeyMap,
    hash_strings,
    prefix_keys,
    suffix_keys,
    whole_affix_keys,
)
from spacy_lowres.features.templates import Atoms
from spacy_lowres.features.words import Forms, capped, string_atoms
from spacy_lowres.learn.saved import Saved, key_map, saved_as

_ENDINGS = 150
LONGEST_ENDING = 9
LONGEST_STEM = 14
_SHORTEST_STEM = 2
_INFLECTIONS = 4
_NEIGHBOURS = 2
# By code point, through the scripts of South and South-East Asia. The last entry stands for all later ones.
_IS_SIGN = np.array([unicodedata.category(chr(code))[0] == "M" for code in range(0x1100)])
#: A word's traits are its commonest inflections and then its usual neighbours, in no order that matters.
_PROFILE = [
    "listed_class",
    "frequency",
    "inflections",
    *(f"trait{n + 1}" for n in range(_INFLECTIONS + 2 * _NEIGHBOURS)),
]


@dataclass
class WordProfiles(Saved):
    saved = saved_as(endings=KeyIndex, profiles=key_map, stem_classes=key_map)

    endings: KeyIndex
    profiles: KeyMap
    stem_classes: KeyMap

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
        profiles = np.column_stack(list(string_atoms(_PROFILE, list(map(profile, words))).values()))
        return cls(
            KeyIndex(whole_affix_keys(suffix_keys, [end for end in endings if len(end) > 1], LONGEST_ENDING)),
            KeyMap(hash_strings(words), profiles),
            KeyMap(whole_affix_keys(prefix_keys, list(stems), LONGEST_STEM), hash_strings(stems.values())),
        )

    def atoms(self, forms: Forms) -> Atoms:
        """For each word: its stem and ending, the longest listed stem in it, and its profile."""
        items, sizes = np.arange(len(forms.keys)), forms.sizes
        lengths = np.arange(1, LONGEST_ENDING + 1)
        fits = (self.endings.rows(forms.suffixes) > 0) & (lengths <= sizes[:, None] - _SHORTEST_STEM)
        ending_sizes = (fits * lengths).max(axis=1)
        lasts = np.minimum(sizes - ending_sizes, LONGEST_STEM) - 1
        lasts -= _IS_SIGN.take(forms.letters[items, lasts], mode="clip") & (lasts > 0)
        classes = self.stem_classes[forms.prefixes]
        listed_sizes = ((classes > 0) * np.arange(1, LONGEST_STEM + 1)).max(axis=1)
        return {
            "stem": forms.prefixes[items, lasts],
            "ending": forms.suffixes[items, ending_sizes - 1] * (ending_sizes > 0),
            "stem_class": classes[items, listed_sizes - 1],
            "stem_length": capped(listed_sizes, 5),
            "after_stem": capped(sizes - listed_sizes, 6),
            **dict(zip(_PROFILE, self.profiles[forms.keys].T, strict=True)),
        }


def _without_vowel_sign(stem: str) -> str:
    """Inflection changes a stem's last vowel."""
    return stem[:-1] if len(stem) > 1 and _IS_SIGN.take(ord(stem[-1]), mode="clip") else stem
