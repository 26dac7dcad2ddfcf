"""A sentence a line, each word joined to its tag: `abantu_n bayafunda_v`, or with slashes or bars."""

import re
from collections.abc import Iterator
from dataclasses import replace

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.columns import tagged_word
from spacy_lowres.training.readers.lines import Line

# The underscore is last, and so loses a tie, as tags such as N_NN have one inside.
_JOINERS = "/\\_"
_JOINED = re.compile(r".+[/\\_].").match
# spaCy's .iob: a word, perhaps its tag, and its entity.
_BARRED = re.compile(r"[^|]+(\|[^|]+){1,2}").fullmatch
_TWO_PART_TAG = re.compile(r"(.+?)_([A-Z]+_[A-Z_]+)").fullmatch
_HAS_TWO_PARTS = re.compile(r"._(?![A-Z][a-z])[^_]+_").search  # unlike New_York_NNP
# Above this share of words with a second underscore, it belongs to the tags and not to the words.
_OFTEN = 0.2


def matches(line: str) -> bool:
    items = line.split()
    if len(items) > 1 and all(map(_BARRED, items)):
        return True
    return sum(_JOINED(item) is not None for item in items) > len(items) * 0.6


def read(lines: list[Line]) -> Iterator[list[Word]]:
    items = [item for line in lines for item in line.text.split()]
    if all(map(_BARRED, items)):
        return ([_barred_word(*item.split("|")) for item in line.text.split()] for line in lines if line.text)
    uses = {mark: sum(mark in item[1:-1] for item in items) for mark in _JOINERS}
    # One word without its tag must not hand the file to the underscores.
    joiner = next(mark for mark in _JOINERS if uses[mark] >= 0.8 * max(uses.values()))
    is_in_tags = joiner == "_" and sum(map(bool, map(_HAS_TWO_PARTS, items))) > _OFTEN * len(items)
    return ([_word(item, line, joiner, is_in_tags) for item in line.text.split()] for line in lines if line.text)


def _barred_word(text: str, tag: str, entity: str = "") -> Word:
    return replace(tagged_word(text, tag), entity=entity)


def _word(item: str, line: Line, joiner: str, is_in_tags: bool) -> Word:
    if joiner == "_" and (two_part := _TWO_PART_TAG(item)):
        return tagged_word(*two_part.groups())
    place = (item.find if is_in_tags else item.rfind)(joiner, 1, -1)
    if place < 0:
        raise line.error(f"{item!r} has no tag. Each word is written like word{joiner}TAG.")
    return tagged_word(item[:place], item[place + 1 :])
