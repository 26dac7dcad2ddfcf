"""What lists of forms and of stems say of a word, or else of words that end like it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.features.keys import KeyMap, Keys, hash_strings, prefix_keys, suffix_keys, whole_affix_keys
from spacy_lowres.features.templates import Atoms
from spacy_lowres.features.words import normalised
from spacy_lowres.learn.saved import Saved, key_map, saved_as

#: The most letters that are read from either end of a word.
AFFIX = 10
_FEWEST_FORMS = 3
_LONGEST_ENDING = 6
_LONGEST_WORD = 200
_MARKS = re.compile("[\u0300-\u036f]")


def spellings(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """In any letter case: as written, and without accents. As one string, they take a fraction of the time."""
    written = normalised("".join([word[:_LONGEST_WORD].replace("\n", " ") + "\n" for word in words])).casefold()
    return written.split("\n")[:-1], _MARKS.sub("", written).split("\n")[:-1]


@dataclass
class ListedForms(Saved):
    """Keys of forms and endings with the key of their readings, and keys of stems with the key of their class."""

    saved = saved_as(known=key_map)

    known: KeyMap

    @classmethod
    def build(cls, readings: Mapping[str, Sequence[str]], classes: Mapping[str, str]) -> "ListedForms":
        """From the readings of each form and the class of each stem, both in any notation."""
        merged: dict[str, set[str]] = defaultdict(set)
        for form, form_readings in zip(spellings(list(readings))[1], readings.values(), strict=True):
            merged[form].update(form_readings)
        forms = list(merged)
        form_values = hash_strings(" ".join(sorted(merged[form])) for form in forms)
        endings, ending_values = _usual_readings(suffix_keys(forms, _LONGEST_ENDING), form_values)
        stems = [stem[:AFFIX] for stem in spellings(list(classes))[1]]
        stem_keys = whole_affix_keys(prefix_keys, stems, AFFIX)

        # Stems and endings are hashed alike, so the keys of stems are inverted.
        keys = np.concatenate([hash_strings(forms), endings, ~stem_keys])
        return cls(KeyMap(keys, np.concatenate([form_values, ending_values, hash_strings(classes.values())])))

    def atoms(self, forms: Keys, beginnings: Keys, endings: Keys) -> Atoms:
        """Each word's listed readings; those or else its longest known ending's; and its longest known stem's class."""
        readings = self.known[np.column_stack([forms, endings[:, _LONGEST_ENDING - 1 :: -1]])]
        return {
            "listed": readings[:, 0],
            "readings": _first(readings),
            "class": _first(self.known[~beginnings[:, ::-1]]),
        }


def _first(found: Keys) -> Keys:
    return found[np.arange(len(found)), (found != 0).argmax(axis=1)]


def _usual_readings(endings: Keys, readings: Keys) -> tuple[Keys, Keys]:
    """The endings that several forms share, each with the commonest readings of those forms."""
    pairs = (endings.astype(np.uint64) << np.uint64(32) | readings[:, None])[endings != 0]
    pairs, counts = np.unique(pairs, return_counts=True)
    commonest_first = pairs[np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= _FEWEST_FORMS)]]
    keys, firsts = np.unique(commonest_first >> np.uint64(32), return_index=True)
    return keys.astype(np.uint32), commonest_first[firsts].astype(np.uint32)
