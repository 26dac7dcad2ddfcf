"""Classes of words that are used alike, such as pronouns or names, found without a tagger.

What is learned about a spelling beside one word then holds beside the rest of its class.
"""

import numpy as np

from spacy_lowres.diacritics.reading import Context
from spacy_lowres.features.keys import KeyMap, hash_strings
from spacy_lowres.features.sequences import numbered

_CLASSES, _LANDMARKS, _SEEDS = 40, 80, 900
_LEAST_COUNT = 3
_ROUNDS = 15


def no_usage_classes() -> KeyMap:
    return KeyMap(np.zeros(0, np.uint32), np.zeros(0, np.uint8))


def usage_classes(text: Context) -> KeyMap:
    """From the key of each word that is not rare to its class: k-means over which common words stand beside it."""
    words, numbers = numbered(text.lower_words())
    counts = np.bincount(numbers, minlength=len(words))
    by_count = np.argsort(-counts, kind="stable")
    if len(common := by_count[: (counts >= _LEAST_COUNT).sum()]) < _CLASSES:
        return no_usage_classes()
    # A neighbour is one of the commonest words, any other word, or punctuation.
    landmarks, width = np.minimum(by_count.argsort(), _LANDMARKS)[numbers], _LANDMARKS + 2
    sides = [
        np.bincount(numbers * width + np.where(signs, width - 1, np.roll(landmarks, shift)), None, len(words) * width)
        for signs, shift in ((text.before, 1), (text.after, -1))
    ]
    profiles = np.sqrt(np.hstack([side.reshape(-1, width)[common] for side in sides]) / (2 * counts[common, None]))
    centres = profiles[np.linspace(0, min(_SEEDS, len(common) - 1), _CLASSES).astype(int)]
    for _ in range(_ROUNDS):
        classes = (profiles.dot(centres.T) - np.square(centres).sum(axis=1) / 2).argmax(axis=1)
        members = (classes == np.arange(_CLASSES)[:, None]) * np.sqrt(counts[common])
        centres = members.dot(profiles) / np.maximum(members.sum(axis=1, keepdims=True), 1)
    # 0 is for rare words, and 1 is what templates find beyond a sentence's ends.
    return KeyMap(hash_strings(words)[common], (2 + classes).astype(np.uint8))
