"""What is known of a language's spelling without learning it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import WORD, letters, strip_marks


@dataclass(frozen=True, kw_only=True)
class Orthography:
    #: Letters that people type when their keyboard lacks the right one, in lower case.
    look_alikes: dict[str, str] = field(default_factory=dict)
    #: Matches every bare, lower-case word of the language; other words are never changed.
    shape: re.Pattern | None = None
    #: Matches a doubled vowel that may stand for one with a macron.
    doubled: re.Pattern | None = None

    def allows(self, bare: str) -> bool:
        return self.shape is None or self.shape.fullmatch(bare) is not None

    def allowed(self, words: Sequence[str]) -> NDArray[np.bool_]:
        if self.shape is None:
            return np.ones(len(words), np.bool_)
        return np.fromiter(map(bool, map(self.shape.fullmatch, words)), np.bool_, len(words))

    def fold_word(self, word: str) -> str:
        """The word with the letters that its look-alikes stand for."""
        if word.isascii() or not self.look_alikes or not self.allows(strip_marks(word).lower()):
            return word
        return "".join(map(self._fold_letter, letters(word)))

    def fold(self, text: str) -> str:
        return text if text.isascii() else WORD.sub(lambda match: self.fold_word(match[0]), text)

    def _fold_letter(self, letter: str) -> str:
        meant = self.look_alikes.get(unicodedata.normalize("NFC", letter.lower()))
        return letter if meant is None else meant if letter.islower() else meant.upper()
