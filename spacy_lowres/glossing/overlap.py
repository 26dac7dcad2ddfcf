"""Corpora cut alike words to different depths. Where no gloss settles it, an analysis that is partly right counts."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from spacy_lowres.features.sequences import Floats
from spacy_lowres.glossing.leipzig import Strings

# A morpheme is worth giving if it is right more often than this.
_BREAK_EVEN = 0.42
# The ranker is surer of its first choice than it has reason to be.
_TEMPERATURE = 1.5


def f_score(first: Strings, second: Strings) -> float:
    return 2 * _shared(first, second) / (len(first) + len(second))


def consensus(analyses: Sequence[Strings], scores: Floats) -> int:
    """The place of the analysis whose morphemes the likely analyses share most."""
    return int(_gains(tuple(analyses)).dot(np.exp((scores - scores.max()) / _TEMPERATURE)).argmax())


@lru_cache(maxsize=10_000)
def _gains(analyses: tuple[Strings, ...]) -> Floats:
    return np.array([[_shared(given, right) - _BREAK_EVEN * len(given) for right in analyses] for given in analyses])


def _shared(first: Strings, second: Strings) -> int:
    return (Counter(first) & Counter(second)).total()
