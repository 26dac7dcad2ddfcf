"""Words of the language inside English, where there is no sentence to go by."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, IN_ENGLISH, Lexicon
from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.learn.ranker import group_argmax

_DOMINANT = 0.85
_LISTED = 0.99
#: In English, a shorter word is too often someone else's.
SHORTEST_LOAN, SHORTEST_NAME = 4, 5


class Loanwords(NamedTuple):
    """For each word of a lexicon: the row of the spelling that is beyond doubt, and its probability, or else 0."""

    rows: Lengths
    chances: Floats
    #: Whether the list of loanwords gives that spelling.
    is_listed: NDArray[np.bool_]

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Loanwords":
        """The listed spelling comes first, then the standard one, then one that nearly all the evidence is for."""
        sizes, firsts, totals = lexicon.sizes[:-1], lexicon.firsts[:-1], lexicon.totals[:-1]
        listed, standard = lexicon.counts_in(IN_ENGLISH) > 0, lexicon.is_standard
        is_listed, is_standard = np.add.reduceat(listed, firsts, dtype=int) == 1, np.maximum.reduceat(standard, firsts)
        unlisted = np.where(is_standard.repeat(sizes), standard, lexicon.evidence)
        rows = group_argmax(np.where(is_listed.repeat(sizes), listed, unlisted), sizes)
        chances = np.where(is_listed | is_standard, _LISTED, lexicon.evidence[rows] / (totals + 0.2))
        chances *= is_listed | ((totals >= ENOUGH_EVIDENCE) & (chances >= _DOMINANT))
        # As in the lexicon, the last is any unknown word.
        return cls(
            np.append(rows, 0), np.append(chances.astype(np.float32), np.float32(0)), np.append(is_listed, False)
        )
