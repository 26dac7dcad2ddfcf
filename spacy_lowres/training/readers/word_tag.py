"""A sentence a line, each word joined to its tag: `abantu_n bayafunda_v`, or with slashes."""

import re
from collections.abc import Iterator

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.columns import tagged_word
from spacy_lowres.training.readers.lines import Line

# The tag starts at the first underscore after the word, as BIS tags such as N_NN have one inside.
_ITEM = re.compile(r"(.+?)_([A-Z]+_[A-Z_]+)|(.+)[_/]([^_/]+)")


def matches(line: str) -> bool:
    items = line.split()
    return sum(_ITEM.fullmatch(item) is not None for item in items) > len(items) * 0.6


def read(lines: list[Line]) -> Iterator[list[Word]]:
    return ([_word(item, line) for item in line.text.split()] for line in lines if line.text)


def _word(item: str, line: Line) -> Word:
    match = _ITEM.fullmatch(item)
    if not match:
        raise line.error(f"{item!r} has no tag. Each word is written like word_TAG.")
    return tagged_word(match[1] or match[3], match[2] or match[4])
