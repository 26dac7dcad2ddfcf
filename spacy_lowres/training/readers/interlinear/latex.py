"""LaTeX examples for gb4e, linguex or ExPex: morphemes and glosses, perhaps with the text above them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from spacy_lowres.glossing.latex import from_latex
from spacy_lowres.training.readers.interlinear import tiers
from spacy_lowres.training.readers.interlinear.records import Record, is_spelt_alike
from spacy_lowres.training.readers.lines import Line

_START = re.compile(r"\\(gll|glll|gla|(?:ex|[a-f])g(?=\.))\b\.?")
_ROW_END = re.compile(r"\\\\|//")
# The text may stand on a line of its own above the example.
_TEXT_ABOVE = re.compile(r"([^\n]*)(?:\\\\|//)\s*\Z")
_LONGEST_TEXT = 1000
_COMMENT = re.compile(r"(?<!\\)%.*")
_TRANSLATION = re.compile(r"\s*(?:\\(?:glt|glft|trans)\b|(?=[`‘]))(.*?)(?://|$)", re.MULTILINE)


def recognises(sample: list[str]) -> bool:
    return any(map(_START.search, sample))


def records(lines: list[Line]) -> Iterator[Record]:
    source = "\n".join(_COMMENT.sub("", line.raw) for line in lines)
    number = reached = 0
    for start, following in pairwise([*_START.finditer(source), None]):
        assert start
        number, reached = number + source.count("\n", reached, start.start()), start.start()
        body = source[start.end() : following and following.start()]
        *rows, rest = _ROW_END.split(body, 3 if start[1] == "glll" or "\\glc" in body else 2)
        text, morphemes, glosses = [*map(from_latex, rows), "", "", ""][:3]
        if len(rows) < 3:
            above = _TEXT_ABOVE.search(source[max(0, reached - _LONGEST_TEXT) : reached])
            written = from_latex(above[1]) if above else ""
            is_text = len(written.split()) == len(text.split()) and is_spelt_alike(written, text)
            text, morphemes, glosses = (written, text, morphemes) if is_text else (text, "", morphemes)
        translation = from_latex(found[1]).strip("`'‘’") if (found := _TRANSLATION.match(rest)) else ""
        yield Record(lines[number], text, partial(tiers.words_of, text, morphemes, glosses), translation)
