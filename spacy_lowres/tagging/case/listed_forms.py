"""What lists of forms and of stems say of a word, or else of words that end like it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.features.keys import KeyIndex, Keys, hash_strings, prefix_keys, suffix_keys
from spacy_lowres.learn.learner import State
from spacy_lowres.tagging.case.spelling import spellings

#: The most letters that are read from either end of a word.
AFFIX = 10
_FEWEST_FORMS = 3
_LONGEST_ENDING = 6


@dataclass
class ListedForms:
    """Keys of forms and endings with the key of their readings, and keys of stems with the key of their class."""

    index: KeyIndex
    values: Keys

    @classmethod
    def build(cls, readings: Mapping[str, Sequence[str]], classes: Mapping[str, str]) -> "ListedForms":
        """From the readings of each form and the class of each stem, both in any notation."""
        merged: dict[str, set[str]] = defaultdict(set)
        for form, form_readings in zip(spellings(list(readings)).bare, readings.values(), strict=True):
            merged[form].update(form_readings)
        forms = list(merged)
        form_values = hash_strings(" ".join(sorted(merged[form])) for form in forms)
        endings, ending_values = _usual_readings(suffix_keys(forms, _LONGEST_ENDING), form_values)
        stems = [stem[:AFFIX] for stem in spellings(list(classes)).bare]
        stem_keys = prefix_keys(stems, AFFIX)[range(len(stems)), [len(stem) - 1 for stem in stems]]

        # Stems and endings are hashed alike, so the keys of stems are inverted.
        keys = np.concatenate([hash_strings(forms), endings, ~stem_keys])
        index = KeyIndex(keys)
        values = np.zeros(len(index), np.uint32)
        values[index.rows(keys)] = np.concatenate([form_values, ending_values, hash_strings(classes.values())])
        return cls(index, values)

    def look_up(self, forms: Keys, beginnings: Keys, endings: Keys) -> tuple[Keys, Keys, Keys]:
        """Each word's listed readings; those or else its longest known ending's; and its longest known stem's class."""
        wanted = np.concatenate([forms[:, None], endings[:, _LONGEST_ENDING - 1 :: -1], ~beginnings[:, ::-1]], axis=1)
        found = self.values.take(self.index.rows(wanted))
        words, known, stems = np.arange(len(found)), found.astype(np.bool_), 1 + _LONGEST_ENDING
        return found[:, 0], found[words, known[:, :stems].argmax(1)], found[words, stems + known[:, stems:].argmax(1)]

    def to_state(self) -> State:
        kinds, places = np.unique(self.values, return_inverse=True)
        return {"keys": self.index.keys, "kinds": kinds, "places": places.astype(np.min_scalar_type(len(kinds)))}

    @classmethod
    def from_state(cls, state: State) -> "ListedForms":
        return cls(KeyIndex(state["keys"]), state["kinds"][state["places"]])


def _usual_readings(endings: Keys, readings: Keys) -> tuple[Keys, Keys]:
    """The endings that several forms share, each with the commonest readings of those forms."""
    pairs = (endings.astype(np.uint64) << np.uint64(32) | readings[:, None])[endings != 0]
    pairs, counts = np.unique(pairs, return_counts=True)
    commonest_first = pairs[np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= _FEWEST_FORMS)]]
    keys, firsts = np.unique(commonest_first >> np.uint64(32), return_index=True)
    return keys.astype(np.uint32), commonest_first[firsts].astype(np.uint32)
