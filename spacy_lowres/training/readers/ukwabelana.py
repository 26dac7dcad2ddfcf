"""Ukwabelana's word lists: a word, a tab, and its analyses with commas between. The first analysis is read.

In the labelled list an analysis is written u<iv>mu<n1>ntu<nr>; in the segmented list, u mu ntu.
"""

import re
from collections.abc import Iterator

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.lines import Line
from spacy_lowres.training.readers.word_list import listed_word

_MORPHEME = re.compile(r"([^<>\s]*)<([^<>\s]+)>")
_LABELLED = re.compile(f"(?:{_MORPHEME.pattern})+")


def matches(line: str) -> bool:
    word, analysis = _columns(line)
    parts = analysis.split()
    return bool(_LABELLED.fullmatch(analysis)) or (len(parts) > 1 and "".join(parts).lower() == word.lower())


def read(lines: list[Line]) -> Iterator[list[Word]]:
    for line in lines:
        if line.text:
            word, analysis = _columns(line.text)
            if _LABELLED.fullmatch(analysis):
                # A label without letters marks a prefix that is absent.
                pairs = [pair for pair in _MORPHEME.findall(analysis) if pair[0]]
                yield [listed_word(line, word, [part for part, _ in pairs], [label for _, label in pairs])]
            elif "<" in analysis or ">" in analysis:
                raise line.error(f"a labelled analysis is written like u<iv>mu<n1>ntu<nr>, not {analysis!r}.")
            else:
                yield [listed_word(line, word, analysis.split())]


def _columns(line: str) -> tuple[str, str]:
    word, analyses = [*line.split(None, 1), "", ""][:2]
    return word, analyses.partition(",")[0].strip()
