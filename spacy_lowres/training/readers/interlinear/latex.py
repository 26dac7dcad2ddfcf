"""LaTeX examples for gb4e or linguex: `\\gll` with morphemes and glosses, or `\\glll` with the text above them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from spacy_lowres.glossing.latex import from_latex
from spacy_lowres.training.readers.interlinear import tiers
from spacy_lowres.training.readers.interlinear.records import Record
from spacy_lowres.training.readers.lines import Line

_START = re.compile(r"\\g(l{2,3})\b")
_COMMENT = re.compile(r"(?<!\\)%.*")
_TRANSLATION = re.compile(r"\s*\\(?:glt|trans)\b(.*)")


def recognises(sample: list[str]) -> bool:
    return any(map(_START.search, sample))


def records(lines: list[Line]) -> Iterator[Record]:
    source = "\n".join(_COMMENT.sub("", line.raw) for line in lines)
    number = reached = 0
    for start, following in pairwise([*_START.finditer(source), None]):
        assert start
        number, reached = number + source.count("\n", reached, start.start()), start.start()
        *rows, rest = source[start.end() : following and following.start()].split("\\\\", len(start[1]))
        text, morphemes, glosses = [*map(from_latex, rows), "", "", ""][:3]
        if len(start[1]) == 2:
            morphemes, glosses = "", morphemes
        translation = from_latex(found[1]).strip("`'‘’") if (found := _TRANSLATION.match(rest)) else ""
        yield Record(lines[number], text, partial(tiers.words_of, text, morphemes, glosses), translation)
