"""The SIGMORPHON 2022 segmentation task: a word or a sentence, a tab, and the same with ` @@` between morphemes."""

import re
from collections.abc import Iterator

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.lines import Line
from spacy_lowres.training.readers.word_list import segmented_word

_BETWEEN_WORDS = re.compile(r"\s+(?!@@|\s)")


def matches(line: str) -> bool:
    return " @@" in line.partition("\t")[2]


def read(lines: list[Line]) -> Iterator[list[Word]]:
    for line in filter(lambda line: line.text, lines):
        text, analysis = [*line.text.split("\t"), ""][:2]
        words, analyses = text.split(), _BETWEEN_WORDS.split(analysis.strip())
        if analysis and len(words) == len(analyses):
            morphemes = (tuple(filter(None, map(str.strip, cut.split(" @@")))) for cut in analyses)
            yield list(map(segmented_word, words, morphemes))
        else:
            line.note(f"the text has {len(words)} words and its analysis has {len(analyses)}, so it is left out.")
