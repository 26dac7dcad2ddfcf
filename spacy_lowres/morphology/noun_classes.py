"""The noun classes in morpheme labels and tags, as SADiLaR and Ukwabelana write them."""

import re
from functools import lru_cache

from spacy_lowres.morphology.segmenter import Strings

#: Joins the labels of a morpheme that has two, as in Dem15_Pos1.
BOTH = "_"
_CLASS = re.compile(r"\d+(?:[ab]|p[sp])?(?:_Pos\d)?$")
_AGREEING_CLASS = re.compile(r"(?<!Pos)(\d+)[ab]?(?:_|$)")
_NOUN_PREFIX = re.compile(r"(?:BPre|NPrePre|NPre|n|iv_n)(\d+[ab]?)")


@lru_cache(maxsize=2_000)
def without_class(label: str) -> str:
    """SC for SC10, Dem for Dem15_Pos1, and POSS for POSS01a."""
    return _CLASS.sub("", label)


@lru_cache(maxsize=20_000)
def noun_class(labels: Strings) -> str:
    """The class of the innermost noun prefix, or "". Concords give another word's class, so they do not count."""
    return next((match[1] for match in map(_NOUN_PREFIX.fullmatch, reversed(labels)) if match), "")


@lru_cache(maxsize=2_000)
def class_bit(label: str) -> int:
    """A bit for the class that a label or a class name gives, or 0. Class 1a agrees as class 1 does."""
    match = _AGREEING_CLASS.search(label)
    return 1 << int(match[1]) % 32 if match else 0


def single_labels(labels: Strings) -> Strings:
    """The labels as published scores count them: a morpheme's two labels apart."""
    return tuple(part for label in labels for part in label.split(BOTH))
