"""The tags in groups, called slots. Context chooses a word's slot, and within the slot the word alone decides the tag.

A model over 24 slots is a third the size of one over 76 tags, and what it learns of one verb type serves them all.
"""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.tagging.eagles.tagset import TAGS

# The first pattern that matches the start of a tag gives its slot.
_PATTERNS = {
    "punctuation": "PU|R300",
    "pronoun": "PD[2-5]|N[14]000001",
    "a-form": "PD.*1$",
    "o-form": "PD.*2$",
    "neutral form": "PD.*3$",
    "determiner": "PD|AT|U1",
    "numeral": "NU",
    "plural noun": "N102",
    "locative noun": "N3",
    "personal noun": "N4",
    "noun": "N",
    # Apart from the other verbs, because mau is both "carry" and "be caught".
    "neuter verb": "V.*40$",
    "verb": "V",
    "adjective": "AJ",
    "adverb": "AV",
    "time word": "U6",
    "preposition": "AP",
    "conjunction": "C",
    "interjection": "I",
    "negative": "U2",
    "preverbal particle": "U3",
    "postverbal particle": "U4",
    "postposed particle": "U5",
    "foreign word": "R100",
}
SLOTS = tuple(_PATTERNS)
SLOT_OF = {tag: next(slot for slot, pattern in _PATTERNS.items() if re.match(pattern, tag)) for tag in TAGS}
#: In `choices`, for a slot that the word cannot fill.
CLOSED = 255


@cache
def choices(tags: tuple[str, ...]) -> NDArray[np.uint8]:
    """For each slot, the place in `TAGS` of the first of these tags that fills it."""
    by_slot = {SLOT_OF[tag]: TAGS.index(tag) for tag in reversed(tags)}
    return np.array([by_slot.get(slot, CLOSED) for slot in SLOTS], np.uint8)
