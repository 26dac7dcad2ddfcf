"""The rules that say which words may change, and to what.

Every judgement of context is made on the text without its marks, and marks can only make a passage more believed.
That is why a second run changes nothing.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.choices import SURE
from spacy_lowres.diacritics.entries import AS_MEANT, PLAUSIBLE, UNTOUCHED
from spacy_lowres.diacritics.homographs import MixedText
from spacy_lowres.diacritics.loanwords import SHORTEST_LOAN, SHORTEST_NAME
from spacy_lowres.diacritics.lone_letters import is_label
from spacy_lowres.diacritics.marks import respell, spelt_as
from spacy_lowres.diacritics.names import personal_names
from spacy_lowres.diacritics.other_languages import foreign_passages
from spacy_lowres.diacritics.reading import Break, Reading
from spacy_lowres.diacritics.speller import Speller
from spacy_lowres.features.cache import Columns
from spacy_lowres.features.sequences import Floats, Mask, pick, ranges, starts
from spacy_lowres.learn.ranker import group_argmax

# Harm is worse than a miss, so a word that may be English needs more than even odds to change.
_SURELY_OWN, _SURELY_OWN_IN_ENGLISH, _SURE_LOAN = 0.8, 0.9, 0.6
# In marked text, a rare spelling stands unless its context, too, all but rules it out.
_RULED_OUT = 0.1
# How often a writer who uses marks gets one wrong, and how often they know a spelling that we do not.
_SLIP, _NEW_SPELLING = 0.01, 0.03
_ANYONES_GUESS = 0.5
# How often the choice among namesakes is right, and how often if it is the only name among them.
_NAMESAKE, _NAMED = 0.8, 0.95
# With this much evidence, a word is the language's own wherever it stands.
_FAMILIAR = 20


class Restored(NamedTuple):
    """The outcome for each word of a reading."""

    reading: Reading
    typed: Sequence[str]
    words: NDArray[np.object_]
    confidences: Floats
    alternatives: NDArray[np.object_]

    def text(self) -> str:
        """The reading's text, restored."""
        parts = self.reading.parts.copy()
        parts[1::2] = self.words.tolist()
        return "".join(parts)


class Decision:
    """The words of a reading, which start untouched. Each rule changes the outcomes and confidences of some."""

    def __init__(self, reading: Reading, forms: Columns, speller: Speller) -> None:
        self._reading, self._forms, self._speller = reading, forms, speller
        self._words = words = {
            name: column.take(reading.numbers, axis=0) for name, column in forms.items() if type(column) is np.ndarray
        }
        self._breaks = reading.breaks(words["is_lower"])
        context, is_prose = reading.context(forms["bare"], self._breaks, words), ~reading.in_address
        self._text = MixedText(context, words, words["evidence"] * is_prose, self._breaks)
        self._is_familiar = is_familiar = words["total"] >= _FAMILIAR
        #: Where the text is in a third language, and where in the restorer's own rather than English.
        self.is_foreign = foreign_passages(words["neighbours"], is_prose, words["is_name"], is_familiar, self._breaks)
        self.is_native = (self._text.margins > 0) & ~self.is_foreign
        #: The words that are prose in either of the restorer's two languages, and those of them that may change.
        self.is_prose = is_prose & ~self.is_foreign
        self._is_open = words["is_open"] & self.is_prose

        sizes, candidates = forms["candidates"]
        counts = sizes[reading.numbers]
        rows = ranges(starts(sizes)[reading.numbers], counts)
        fits, self._firsts = candidates["fits"][rows], starts(counts)
        self._chances = speller.probabilities(context, counts, candidates, rows)
        best = group_argmax(np.where(fits, self._chances, -1), counts)
        #: The best spelling that keeps the typed marks, its probability among those, and that of the typed spelling.
        self._best = np.where(fits[best], best - self._firsts, AS_MEANT)
        self._best_chance = self._chances[best] / np.maximum(np.add.reduceat(self._chances * fits, self._firsts), 1e-9)
        self._typed_chance = np.where(words["typed"] >= 0, self._chances[self._firsts + words["typed"]], 0)

        self._outcomes = np.full(len(counts), UNTOUCHED)
        self._confidences = np.ones(len(counts), np.float32)
        self._is_as_written = np.zeros(len(counts), np.bool_)
        self._ownership = np.where(self.is_native, ~words["is_borrowed"], words["loan_chance"])

    def _settle(self, chosen: Mask, outcomes: NDArray | int, confidences: NDArray | float) -> None:
        np.copyto(self._outcomes, outcomes, where=chosen)
        np.copyto(self._confidences, confidences, where=chosen)

    @property
    def _changes(self) -> Mask:
        return (self._outcomes >= 0) & (self._outcomes != self._words["typed"])

    @property
    def is_spelt(self) -> Mask:
        """The words that it has taken as the language's own."""
        return self._outcomes != UNTOUCHED

    @property
    def is_unmarked_prose(self) -> Mask:
        words = self._words
        return self.is_prose & ~(words["has_marks"] | words["is_doubled"])

    def overlook_marks(self, is_overlooked: Mask) -> None:
        """These words keep their marks, but do not show a writer who uses marks."""
        self._words["has_marks"] &= ~is_overlooked

    def tell_homographs_apart(self) -> None:
        """A word that English has too is the language's own only as far as its context says so."""
        words = self._words
        could_change = (self._typed_chance < 1 - PLAUSIBLE) | ((words["loan"] >= 0) & (words["loan"] != words["typed"]))
        is_contested = self._text.is_contested & ~words["is_borrowed"]
        if len(at := (is_contested & self._is_open & could_change).nonzero()[0]):
            self._ownership[at] = self._speller.homographs.chances(self._text, at)

    def spell_own_passages(self) -> None:
        """In the language's own text, the sentence chooses."""
        chosen = self.is_native & self._is_open & (self._ownership > _SURELY_OWN)
        self._settle(chosen, self._best, self._best_chance * self._ownership)

    def doubt_bare_words(self) -> None:
        """What is left bare has the confidence of being English, or of being bare in the language too."""
        words, as_typed = self._words, self._typed_chance
        if self._speller.judges_loans:
            # English around a word says nothing of its marks, so the sources' own doubts count too.
            is_alone = ~self.is_native & ~words["is_loan"] & (words["size"] >= SHORTEST_LOAN)
            as_typed = np.where(is_alone, np.minimum(as_typed, words["typed_share"]), as_typed)
        is_left = self.is_prose & (self._outcomes == UNTOUCHED) & ~words["has_marks"]
        self._settle(is_left, UNTOUCHED, 1 - self._ownership * (1 - as_typed))

    def spell_loanwords(self) -> None:
        """Anywhere else a word takes the spelling that it has in English, or one that its sources are sure of."""
        words, is_left = self._words, self._is_open & (self._outcomes == UNTOUCHED)
        if not is_left.any():
            return
        is_contested, is_own = self._text.is_contested, self._ownership > _SURELY_OWN_IN_ENGLISH
        chances, needs_marks = self._best_chance * self._ownership, self._ownership * (1 - self._typed_chance) > SURE
        if self._speller.judges_loans:
            # A short name may be anyone's, unless it goes with another word of the language.
            is_lone_name = words["is_name"] & ~self._is_beside(words["evidence"] > 0)
            is_long = words["size"] >= np.where(is_lone_name, SHORTEST_NAME, SHORTEST_LOAN)
            is_loan = np.where(is_contested, is_own, ~words["is_english"])
            is_sure = (words["total"] > 0) & ((chances > _SURE_LOAN) | needs_marks) & (is_long | is_contested)
        else:
            # A sentence of the language may have more foreign names and terms than words of its own.
            is_at_home = self._is_familiar | (self._sums(self.is_native, Break.SENTENCE) > 0)
            is_loan, is_sure = ~words["is_english"], needs_marks & words["is_lower"] & is_at_home
        self._settle(is_left & is_loan & is_sure & ~words["has_look_alikes"], self._best, chances)
        confidences = words["loan_confidence"] * np.where(is_contested, self._ownership, 1)
        self._settle(is_left & is_loan & (words["loan"] != UNTOUCHED), words["loan"], confidences)

    def leave_labels(self) -> None:
        """A letter that stands for itself is no word."""
        for word in ((self._words["size"] == 1) & self._reading.is_set_off & self._is_open).nonzero()[0].tolist():
            if is_label(self._reading.parts, 2 * word + 1):
                self._outcomes[word], self._confidences[word] = UNTOUCHED, 1

    def believe_marked_text(self) -> None:
        """What a writer who uses marks has typed stands, unless it is practically unattested."""
        words, as_typed = self._words, self._typed_chance
        shows_marks = (words["has_marks"] | words["is_doubled"]) & self.is_prose
        if not shows_marks.any():
            return
        is_suspect = self._changes & words["is_rare"] & ((as_typed < _RULED_OUT) | ~self.is_native)
        balance, counts = shows_marks.astype(np.int32) - is_suspect, shows_marks | is_suspect
        # A line with neither marked nor suspect words follows its text.
        is_believed = np.where(self._sums(counts, Break.LINE), self._sums(balance, Break.LINE), self._sums(balance)) > 0
        stands = (is_believed | words["has_marks"]) & ~(is_suspect & words["is_unattested"])
        self._is_as_written |= stands
        trust = as_typed + _NEW_SPELLING
        is_doubted = (self._outcomes != UNTOUCHED) | (self._confidences < 1 - PLAUSIBLE)
        outcomes = np.where(self._outcomes == UNTOUCHED, UNTOUCHED, AS_MEANT)
        self._settle(stands & is_doubted, outcomes, trust / (trust + _SLIP * (1 - as_typed)))

    def leave_foreign_marks(self) -> None:
        """A look-alike mark is no slip where the text uses the real one too."""
        if (has_look_alikes := self._words["has_look_alikes"] & self._words["has_marks"]).any():
            uses_real_marks = self._sums(self._words["has_marks"] & ~has_look_alikes & self.is_prose) > 0
            self._settle(has_look_alikes & uses_real_marks & (self._outcomes != UNTOUCHED), UNTOUCHED, _ANYONES_GUESS)

    def leave_personal_names(self) -> None:
        """Only its bearer knows how a name is spelt, so a bare one stays as it is, in doubt."""
        words = self._words
        if not self._speller.names.knows_people:
            return
        is_name = personal_names(words, self._reading.follows_space, self._breaks[:-1] > 0)
        self._is_as_written |= is_name
        is_name &= self._is_open & ~words["has_marks"]
        self._settle(is_name & (words["has_namesakes"] | self._changes), UNTOUCHED, _ANYONES_GUESS)

    def tell_namesakes_apart(self, restored: Restored) -> None:
        """Beside English, a capital within a sentence shows a place, and any other choice of namesake is in doubt."""
        words, in_english = self._words, self.is_prose & ~self.is_native
        if not in_english.any():
            return
        is_free = words["is_listed"] & self.is_unmarked_prose & ~self._is_as_written & (words["size"] >= SHORTEST_LOAN)
        is_beside_english = self._is_beside(in_english)
        # A loanword in small letters is what it usually is in English.
        is_unsure = np.where(words["is_loan"], words["is_name"], is_beside_english)
        # A word that English has too, such as mango, is in doubt only in a text that has words of the language.
        may_be_loan = (words["loan"] >= 0) & (words["loan"] != words["typed"])
        may_be_loan &= self._sums((words["evidence"] > 0) & ~words["is_english"]) > 0
        is_unsure = np.where(words["is_english"], may_be_loan, is_unsure)
        # Within a longer name a word may be anything: Matiu Rata, Te Whiti.
        may_be_place = words["is_name"] & (self._breaks[:-1] == 0) & ~words["is_english"] & is_beside_english
        may_be_place &= ~self._is_beside(words["evidence"] > 0)
        for word in (is_free & is_unsure).nonzero()[0].tolist():
            self._choose_namesake(restored, word, may_be_place=may_be_place[word])

    def _choose_namesake(self, restored: Restored, word: int, *, may_be_place: bool) -> None:
        typed, key = restored.typed[word], self._forms["key"][self._reading.numbers[word]]
        listed, name = self._speller.namesakes.spellings(key)
        as_name = spelt_as(typed, name) if name not in ("", key) and self._words["is_name"][word] else None
        if as_name and may_be_place and not self._speller.names.is_taught(key):
            restored.words[word], restored.confidences[word], restored.alternatives[word] = as_name, _NAMED, (typed,)
        chosen = restored.words[word]
        if rivals := tuple(form for spelling in listed if (form := spelt_as(typed, spelling)) != chosen):
            restored.alternatives[word] = rivals
            restored.confidences[word] = min(restored.confidences[word], _NAMED if chosen == as_name else _NAMESAKE)

    def _is_beside(self, others: Mask) -> Mask:
        """With only a space between."""
        follows_space = self._reading.follows_space
        return (np.roll(others, 1) & follows_space[:-1]) | (np.roll(others, -1) & follows_space[1:])

    def _sums(self, values: NDArray, level: Break = Break.TEXT) -> NDArray:
        """Over each word's line or text."""
        numbers = (self._breaks[:-1] >= level.value).cumsum()
        return np.bincount(numbers, values)[numbers]

    def restored(self) -> Restored:
        forms, numbers = self._forms, self._reading.numbers
        # Each word has as many outcomes as candidates, and the two others.
        sizes = forms["candidates"].sizes - AS_MEANT
        rows = (starts(sizes) - AS_MEANT)[numbers] + self._outcomes
        words, others = (
            np.fromiter(chain.from_iterable(forms[name]), object)[rows] for name in ("written", "alternatives")
        )
        # A spelling that is too rare to be among a word's usual alternatives may still be plausible here.
        (doubted,) = (self._confidences < 1 - PLAUSIBLE).nonzero()
        unrivalled = []
        for word in doubted[~others[doubted].astype(np.bool_)].tolist():
            others[word] = self._rivals(word, words[word])
            if not others[word] and self._confidences[word] < SURE:
                unrivalled.append(word)
        if unrivalled:
            keys = pick(forms["key"], numbers[unrivalled])
            for word, key, spelling in zip(unrivalled, keys, self._speller.long_shots(keys), strict=True):
                if spelling != key == words[word].lower():
                    others[word] = (respell(words[word], spelling),)
        return Restored(self._reading, self._reading.words, words, np.minimum(self._confidences, 1), others)

    def _rivals(self, word: int, chosen: str) -> tuple[str, ...]:
        candidates = self._forms["written"][self._reading.numbers[word]][-AS_MEANT:]
        chances = self._chances[self._firsts[word] :][: len(candidates)].tolist()
        ranked = sorted((pair for pair in zip(chances, candidates, strict=True) if pair[1] != chosen), reverse=True)
        typed = [self._reading.words[word]] if not ranked and chosen != self._reading.words[word] else []
        return (*(form for place, (chance, form) in enumerate(ranked) if not place or chance >= PLAUSIBLE), *typed)
