"""Finds the function words of a new text that a tagger has never seen, by the company they keep.

A tagger reads a new word by its spelling, and so takes Xhosa kwaye (and) for a possessive. Over a whole text its
neighbours are those of the conjunctions that the tagger does know.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.sequences import Floats, Lengths, window

_FREQUENT_WORDS = 250
_CANDIDATES = 100
_LEAST_COUNT = 20
_LONGEST = 6
#: A tag is a closed class when this share of its uses falls to frequent words that the tagger knows.
_CLOSED = 0.5
# How much a tag's size counts beside likeness, which runs from 0 to 1.
_SIZE_WEIGHT = 0.01
# The new tag must fit well, and better than the tagger's own.
_ALIKE, _MARGIN = 0.91, 0.02


def new_function_words(
    words: Sequence[str], tags: Sequence[str], is_known: NDArray[np.bool_], lengths: Lengths
) -> dict[str, str]:
    """From automatically tagged sentences: short, frequent, unknown words, each with the closed class it belongs to."""
    counts = Counter(word for word in words if word.isalpha())
    frequent = [word for word, count in counts.most_common(_FREQUENT_WORDS) if count >= _LEAST_COUNT]
    numbers = {word: number for number, word in enumerate(frequent)}
    word_numbers = np.array([numbers.get(word, len(frequent)) for word in words])
    names, tag_numbers = np.unique(tags, return_inverse=True)

    def tally(values: NDArray[np.integer]) -> Floats:
        table = np.zeros((len(frequent) + 1, len(names) + 1), np.float32)
        np.add.at(table, (word_numbers, values), 1)
        return table[:-1]

    own_tags = tally(tag_numbers)[:, :-1]
    neighbours = np.hstack(list(map(tally, window(tag_numbers, lengths, [-1, 1], edge=len(names)))))
    profiles = np.sqrt(neighbours / neighbours.sum(axis=1, keepdims=True))
    knows = tally(is_known.astype(np.int64))[:, 1] > 0
    known_uses = own_tags[knows].sum(axis=0)
    is_closed = known_uses > _CLOSED * np.bincount(tag_numbers)
    # A word that goes by several tags is no model for any of them.
    models = (own_tags > 0.8 * own_tags.sum(axis=1, keepdims=True)) & knows[:, None]

    found = {}
    for number, word in enumerate(frequent[:_CANDIDATES]):
        if not knows[number] and len(word) <= _LONGEST and models.any():
            likeness = (profiles.dot(profiles[number])[:, None] * models).max(axis=0)
            best = (likeness + _SIZE_WEIGHT * np.log1p(known_uses)).argmax()
            if is_closed[best] and likeness[best] > max(_ALIKE, likeness[own_tags[number].argmax()] + _MARGIN):
                found[word] = str(names[best])
    return found
