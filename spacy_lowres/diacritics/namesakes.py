"""Different words with the same letters, which the English around them cannot tell apart: Māhia and mahia."""

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.lexicon import IN_ENGLISH, NAMES, TEXT, Lexicon
from spacy_lowres.features.sequences import starts

# A lighter list is gathered from loosely marked text, so that its spellings may be slips.
_TRUSTED_WEIGHT, _LEAST_EVIDENCE = 1, 3


class Namesakes:
    """A restorer knows of none unless it has the list of names."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._is_name = lexicon, lexicon.counts_in(NAMES) > 0
        is_trusted = [name != TEXT and weight >= _TRUSTED_WEIGHT for name, weight in lexicon.weights.items()]
        is_listed = self._is_name | (lexicon.counts_in(IN_ENGLISH) > 0) | lexicon.counts[:, is_trusted].any(axis=1)
        self._is_listed = is_listed & (lexicon.evidence >= _LEAST_EVIDENCE) & (NAMES in lexicon.weights)
        #: For each word of the lexicon, and last for any other: whether a list has it.
        self.is_listed: NDArray[np.bool_] = np.append(
            np.maximum.reduceat(self._is_listed, starts(lexicon.sizes[:-1])), False
        )
        self._found: dict[str, tuple[list[str], str]] = {}

    def spellings(self, word: str) -> tuple[list[str], str]:
        """A bare word's listed spellings, commonest first, and the one that it has as a name, if it has just one."""
        if word not in self._found and word in self._lexicon:
            self._found[word] = self._look_up(word)
        return self._found.get(word, ([], ""))

    def _look_up(self, word: str) -> tuple[list[str], str]:
        lexicon = self._lexicon
        number = lexicon.numbers([word]).item()
        first = lexicon.firsts.item(number)
        rows = sorted(range(first, first + lexicon.sizes.item(number)), key=lambda row: -lexicon.evidence[row])
        names = [lexicon.spellings[row] for row in rows if self._is_name[row]]
        return [lexicon.spellings[row] for row in rows if self._is_listed[row]], names[0] if len(names) == 1 else ""
