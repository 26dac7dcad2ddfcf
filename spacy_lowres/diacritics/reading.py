"""Texts as a restorer reads them: runs of letters, and what lies between them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.addresses import address_spans
from spacy_lowres.diacritics.marks import WORD
from spacy_lowres.features.cache import Columns, WordCache
from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Lengths, numbered, pick, sizes_of
from spacy_lowres.sentences import SENTENCE_END

#: Longer texts are read in blocks of about this many characters, which keeps memory flat.
BLOCK = 40_000
_SEPARATOR = "\n\n"

_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_STOP = re.compile(SENTENCE_END)
_DIGITS = re.compile(r"\d[\d.,]*\d|\d")
_PLAIN_QUOTES = str.maketrans("“”‘’ʻʼ–—", "\"\"''''--")
_PLACES_TO_CUT = [re.compile(f"(?s:.*){end}") for end in (r"\n\s*?\n", r"\n", SENTENCE_END, r"\s", r"[,;]")]


class Break(IntEnum):
    NONE = 0
    #: A line break inside a sentence, or the end of a heading: the next word's case tells which.
    WRAP = 1
    SENTENCE = 2
    LINE = 3
    TEXT = 4


class Context(NamedTuple):
    """Sentences without their marks, as a speller sees them."""

    #: One for each distinct written word, so two may be equal; and which of them stands at each place.
    forms: Sequence[str]
    numbers: Lengths
    #: Keys for the punctuation on each side of each word; 0 for a plain space.
    before: Keys
    after: Keys
    lengths: Lengths
    #: For each place, the `word_atoms` of its word, and whatever else is known of it.
    words: Columns

    def lower_words(self) -> list[str]:
        return pick(list(map(str.lower, self.forms)), self.numbers)


class Reading:
    """Several texts joined, so that one pass of array operations serves all of them."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.text = joined(texts)
        #: Gaps and words by turns, starting and ending with a gap.
        self.parts: list[str] = WORD.split(self.text)
        self.words = self.parts[1::2]
        #: The distinct words, which are far fewer to work on, and each word's place among them.
        self.forms, self.numbers = numbered(self.words)
        gaps, gap_numbers = numbered(self.parts[::2])
        bounds = np.empty(len(self.parts), np.int64)
        bounds[::2], bounds[1::2] = sizes_of(gaps)[gap_numbers], sizes_of(self.forms)[self.numbers]
        bounds = bounds.cumsum()
        self.starts, self.ends = bounds[:-1:2], bounds[1::2]
        sizes = sizes_of(texts)
        self.text_starts = (sizes + len(_SEPARATOR)).cumsum() - sizes
        self._gaps = {name: column.take(gap_numbers) for name, column in _gaps(gaps).items()}

    def breaks(self, is_lower: NDArray[np.bool_]) -> NDArray[np.uint32]:
        """The `Break` before each word and after the last, with each WRAP settled."""
        breaks = self._gaps["break"].copy()
        if len(wraps := (breaks == Break.WRAP.value).nonzero()[0]):
            breaks[wraps] = np.where(is_lower[wraps], Break.NONE.value, Break.LINE.value)
        breaks[self.starts.searchsorted(self.text_starts)] = Break.TEXT.value
        breaks[-1] = Break.TEXT.value
        return breaks

    def context(self, bare_forms: Sequence[str], breaks: NDArray[np.uint32], words: Columns | None = None) -> Context:
        words = words or {name: keys[self.numbers] for name, keys in word_atoms(bare_forms).items()}
        within, closing = self._gaps["within"], self._gaps["closing"]
        (bounds,) = breaks.nonzero()
        before = np.where(breaks, np.uint32(1), within)
        after = np.where(breaks, closing, within)
        return Context(bare_forms, self.numbers, before[:-1], after[1:], bounds[1:] - bounds[:-1], words)

    @cached_property
    def follows_space(self) -> NDArray[np.bool_]:
        """Whether only a space comes before each word, and after the last."""
        return (self._gaps["within"] | self._gaps["break"]) == 0

    @property
    def is_set_off(self) -> NDArray[np.bool_]:
        """Whether each word has punctuation or a break beside it."""
        follows_space = self.follows_space
        return ~(follows_space[:-1] & follows_space[1:])

    @cached_property
    def in_address(self) -> NDArray[np.bool_]:
        bounds = np.array(list(address_spans(self.text)), np.int64).ravel()
        return bounds.searchsorted(self.starts, "right") % 2 == 1


def word_atoms(words: Sequence[str]) -> Columns:
    lower = list(map(str.lower, words))
    return {
        "word": hash_strings(lower),
        "prefix2": hash_strings([word[:2] for word in lower]),
        "suffix3": hash_strings([word[-3:] for word in lower]),
        # A word all in capitals says nothing of whether it is a name, and must read the same as in lower case.
        "capital": np.fromiter(map(str.istitle, words), np.uint32) + np.uint32(2),
    }


def joined(texts: Sequence[str]) -> str:
    return _SEPARATOR.join(["", *texts, ""])


def _describe_gaps(gaps: list[str]) -> Columns:
    lines = [_LINE_END.split(gap) for gap in gaps]
    within = hash_strings(map(_punctuation, gaps))
    closing = hash_strings("$" + _punctuation(parts[0] + " ") for parts in lines)
    return {"within": within, "closing": closing, "break": np.array(list(map(_break, gaps, lines)), np.uint32)}


def _punctuation(gap: str) -> str:
    marks = _DIGITS.sub("0", "".join(gap.split())).translate(_PLAIN_QUOTES)[:2]
    return marks if gap.split() != [gap] else f"~{marks}"


def _break(gap: str, lines: list[str]) -> Break:
    stops = _STOP.search(gap[:20]) is not None
    if len(lines) == 1:
        return Break.SENTENCE if stops else Break.NONE
    return Break.LINE if stops or len(lines) > 2 or lines[1].strip() else Break.WRAP


_gaps = WordCache(_describe_gaps, capacity=20_000)


def text_blocks(pieces: Iterable[str]) -> Iterator[str]:
    """The same text in blocks that end at the best break near BLOCK characters, however the pieces were cut."""
    held: list[str] = []
    size = 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        # Half a block is held back, so that the last one has enough in it to judge it by.
        if size > BLOCK * 3 // 2:
            text, start = "".join(held), 0
            while len(text) - start > BLOCK * 3 // 2:
                found = (place.match(text, start + BLOCK // 2, start + BLOCK) for place in _PLACES_TO_CUT)
                end = next((match.end() for match in found if match), start + BLOCK)
                yield text[start:end]
                start = end
            held, size = [text[start:]], len(text) - start
    yield "".join(held)
