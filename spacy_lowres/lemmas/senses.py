"""The words that are listed with their lemmas."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacy_lowres.features.sequences import numbered, pick
from spacy_lowres.learn.saved import Saved, State
from spacy_lowres.lemmas.edits import bare

#: An auxiliary inflects like the verb that it comes from.
_LISTED_AS = {"AUX": "VERB"}


class Sense(NamedTuple):
    #: Its part of speech, then any clues.
    kind: str
    #: Its form with marks, or "" if no other marks would make it another word.
    spelling: str
    lemma: str
    #: The features that it has, as in Case=Loc|Number=Sing. Spaces part several readings.
    readings: str


class Senses(Saved):
    """Finds a word with or without its marks. Senses are kept as lines of text, as objects are slow to load."""

    def __init__(self) -> None:
        self._lines: dict[str, str] = {}

    def best(self, form: str, letters: str, pos: str, kind: str) -> tuple[str, str, bool] | None:
        """For a form and its bare letters: a lemma, its readings, and whether it has that part of speech."""
        if (lines := self._lines.get(letters)) is None:
            return None
        best, best_fit = None, -1
        for line in lines.split("\n"):
            listed_kind, spelling, lemma, readings = line.split("\t")
            is_spelt_so = not spelling or spelling == form
            if is_spelt_so or form == letters:
                listed_pos = listed_kind.partition(" ")[0]
                has_pos = listed_pos in (pos, _LISTED_AS.get(pos))
                fit = has_pos and 4 + 4 * (listed_pos == pos) + 2 * is_spelt_so + (listed_kind == kind)
                if fit > best_fit:
                    best, best_fit = (lemma, readings, has_pos), fit
        return best

    def add(self, senses: Iterable[Sense]) -> None:
        """Each with its spelling. Of two lemmas for one word the first wins, also over those that were there."""
        by_letters: dict[str, dict[tuple[str, str], Sense]] = defaultdict(dict)
        for sense in senses:
            found, key = by_letters[bare(sense.spelling)], (sense.kind, sense.spelling)
            first = found.setdefault(key, sense)
            if sense.lemma == first.lemma and first.readings and sense.readings not in ("", *first.readings.split()):
                found[key] = first._replace(readings=f"{first.readings} {sense.readings}")
        for letters, found in by_letters.items():
            kept = list(found.values())
            # Without their spellings, the forms of a lemma share one line.
            if len({sense.spelling for sense in kept}) == 1 and all(bare(s.lemma.lower()) != letters for s in kept):
                kept = [sense._replace(spelling="") for sense in kept]
            self._lines[letters] = "\n".join(filter(None, [*map("\t".join, kept), self._lines.get(letters)]))

    def to_state(self) -> State:
        forms = sorted(self._lines)
        lines, places = numbered([self._lines[form] for form in forms])
        return {"forms": forms, "lines": lines, "places": places.astype(np.uint32)}

    def load_state(self, state: State) -> None:
        self._lines = dict(zip(state["forms"], pick(state["lines"], state["places"]), strict=True))
