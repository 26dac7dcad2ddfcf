"""What a list of inflected forms says of a word, or else of words that end like it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.learn.hashing import KeyIndex, Keys, hash_strings, suffix_keys
from spacy_lowres.learn.learner import State
from spacy_lowres.tagging.words import normal_form

ENDING = 6
_FEWEST_FORMS = 3


def bare_form(form: str) -> str:
    """What is left of a normal form when it is typed in capitals without accents."""
    return strip_marks(form).casefold() or form


@dataclass
class Lexicon:
    """Keys of forms and of endings, each with the key of its set of readings."""

    index: KeyIndex
    readings: Keys

    @classmethod
    def build(cls, entries: Mapping[str, Sequence[str]]) -> "Lexicon":
        """`entries` gives the readings of each form, in any notation."""
        merged = defaultdict(set)
        for word, word_readings in entries.items():
            merged[bare_form(normal_form(word))].update(word_readings)
        forms = list(merged)
        readings = hash_strings(" ".join(sorted(merged[form])) for form in forms)
        endings, usual = _usual_readings(suffix_keys(forms, ENDING), readings)
        keys = np.concatenate([endings, hash_strings(forms)])
        index = KeyIndex(keys)
        by_row = np.zeros(len(index), np.uint32)
        by_row[index.rows(keys)] = np.concatenate([usual, readings])
        return cls(index, by_row)

    def look_up(self, forms: Keys, endings: Keys) -> tuple[Keys, Keys]:
        """The readings that each form is listed with, and those of the form or else its longest known ending."""
        found = self.readings.take(self.index.rows(np.column_stack([forms, endings[:, ::-1]])))
        return found[:, 0], found[np.arange(len(found)), (found != 0).argmax(axis=1)]

    def to_state(self) -> State:
        kinds, places = np.unique(self.readings, return_inverse=True)
        return {"keys": self.index.keys, "kinds": kinds, "places": places.astype(np.min_scalar_type(len(kinds)))}

    @classmethod
    def from_state(cls, state: State) -> "Lexicon":
        return cls(KeyIndex(state["keys"]), state["kinds"][state["places"]])


def _usual_readings(endings: Keys, readings: Keys) -> tuple[Keys, Keys]:
    """The endings that several forms share, each with the commonest readings of those forms."""
    pairs = (endings.astype(np.uint64) << np.uint64(32) | readings[:, None])[endings != 0]
    pairs, counts = np.unique(pairs, return_counts=True)
    commonest_first = pairs[np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= _FEWEST_FORMS)]]
    keys, firsts = np.unique(commonest_first >> np.uint64(32), return_index=True)
    return keys.astype(np.uint32), commonest_first[firsts].astype(np.uint32)
