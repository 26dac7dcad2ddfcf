"""A word out of context, as the splitter and the rewriter learn it and as known words are remembered."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from spacy_lowres.morphology.alignment import LONGEST_WORD, align, cut_like, fold
from spacy_lowres.morphology.noun_classes import without_class
from spacy_lowres.morphology.segmenter import Analysis, Strings

#: Between the canonical morphemes that one written morpheme stands for.
AND = "\x1f"
_PIECES, _FIELDS = "\x1e", "\x1d"
# Nguni words end in a vowel, so ANC and CBP are not words of a heading.
_ABBREVIATION = re.compile(r"[A-Z]{1,5}[B-DF-HJ-NP-TV-Z]")
_NO_WORD = re.compile(r"[\x00-\x1f@]|//|^www\.")


class Parse(NamedTuple):
    #: The written morphemes, with the capitals that tell something.
    pieces: Strings
    #: For each piece, its canonical morphemes in lower case, joined by AND.
    sources: Strings
    #: For each piece, its label without a noun class; "" in a corpus without labels.
    kinds: Strings
    #: Which piece is the stem.
    stem: int

    def to_line(self) -> str:
        return _FIELDS.join([*map(_PIECES.join, self[:3]), str(self.stem)])

    @classmethod
    def from_line(cls, line: str) -> "Parse":
        pieces, sources, kinds, stem = (tuple(field.split(_PIECES)) for field in line.split(_FIELDS))
        return cls(pieces, sources, kinds, int(stem[0]))


def is_word(text: str) -> bool:
    """Whether it may have several morphemes. Numbers, punctuation and addresses are left whole."""
    return len(text) <= LONGEST_WORD and (text.isalpha() or (any(map(str.isalpha, text)) and not _NO_WORD.search(text)))


def canonical_morphemes(sources: Strings) -> Strings:
    return tuple(AND.join(sources).split(AND))


def telling_case(word: str, opens_sentence: bool) -> str:
    """The word without the capitals that say nothing of it: those of a heading, and the first of a sentence."""
    if word.isupper():
        return word if _ABBREVIATION.fullmatch(word) else fold(word)
    return fold(word[0]) + word[1:] if opens_sentence else word


def find_stems(analyses: Iterable[Analysis]) -> dict[Analysis, int]:
    """Which canonical morpheme of each is the stem: the one most like the corpus's stem, or else the rarest."""
    distinct = dict.fromkeys(analyses)
    counts = Counter(fold(morpheme) for analysis in distinct for morpheme in analysis.canonical_morphemes)
    return {analysis: _stem_place(analysis, counts) for analysis in distinct}


def _stem_place(analysis: Analysis, word_counts: Counter[str]) -> int:
    morphemes = list(map(fold, analysis.canonical_morphemes))
    stem = fold(analysis.stem)

    def likeness(place: int) -> tuple[int, ...]:
        morpheme = morphemes[place]
        shared = len(morpheme) if stem.startswith(morpheme) else min(len(morpheme), len(stem))
        is_like = morpheme[:shared] == stem[:shared] and shared >= len(stem) - 1
        return is_like * shared, -word_counts[morpheme], len(morpheme)

    return max(range(len(morphemes)), key=likeness)


def gold_parse(word: str, analysis: Analysis, stem: int) -> Parse:
    """A canonical morpheme that left no trace goes with the written one before it."""
    canonical = analysis.canonical_morphemes
    spans = align(word, canonical)
    written = [place for place, span in enumerate(spans) if span]
    if len(written) == len(analysis.morphemes):
        pieces = cut_like(word, analysis.morphemes)
    else:
        pieces = tuple(filter(None, spans))
    firsts = [0, *written[1:]]
    sources = [AND.join(canonical[first:end]) for first, end in zip(firsts, [*written[1:], None], strict=True)]
    labels = analysis.canonical_labels or [""] * len(canonical)
    return Parse(
        pieces,
        tuple(map(fold, sources)),
        tuple(without_class(labels[place]) for place in written),
        sum(first <= stem for first in firsts) - 1,
    )
