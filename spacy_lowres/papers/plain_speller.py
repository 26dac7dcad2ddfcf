"""What the published spellers share, and the baseline that changes nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_lowres.diacritics.candidates import Candidates
from spacy_lowres.diacritics.marks import letters, strip_marks
from spacy_lowres.diacritics.reading import Context
from spacy_lowres.diacritics.speller import MarkedText, Speller
from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Floats, Lengths, flatten
from spacy_lowres.features.templates import Atoms
from spacy_lowres.learn.learner import Resources
from spacy_lowres.papers.published import Published


@dataclass(kw_only=True)
class PlainSpeller(Published[MarkedText], Speller):
    """It changes nothing.

    Its subclasses learn from the training text alone, as their papers do: they use no word lists and know no English.
    """

    registered_as = "spacy_lowres.PlainSpeller.v1"

    def fit(self, lessons: Sequence[MarkedText], resources: Resources) -> None:
        self.start_afresh()
        super().fit(lessons, {**resources, "word_lists": {}, "english": {}, "phrases": [], "people": {}})

    def spell(self, words: list[str]) -> list[str]:
        """One spelling for each word, for a method that does not look at the sentence."""
        return words

    def candidates(self, words: list[str], log_odds: Floats) -> Candidates:
        return Candidates.of([{spelling: 1.0} for spelling in (self.spell(words) if words else [])])

    def probabilities(self, context: Context, counts: Lengths, notes: Atoms, rows: Lengths) -> Floats:
        return np.ones(counts.sum(), np.float32)

    def lexicon_letters(self) -> tuple[Keys, Keys, Lengths]:
        """The keys of the letters of every spelling in the lexicon, bare and marked, and the spellings' lengths."""
        marked, lengths = flatten(map(letters, self.lexicon.spellings))
        return hash_strings(map(strip_marks, marked)), hash_strings(marked), lengths

    @cached_property
    def forms(self) -> dict[str, list[str]]:
        """The forms of each letter that is ever marked, the bare one first."""
        forms = defaultdict(list)
        marked, _ = flatten(map(letters, self.lexicon.spellings))
        for form in sorted(set(marked)):
            if (bare := strip_marks(form)) != form:
                forms[bare].append(form)
        return {bare: [bare, *others] for bare, others in forms.items()}
