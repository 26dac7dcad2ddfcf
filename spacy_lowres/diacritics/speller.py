"""What every restoring method offers, and the word knowledge that all of them share."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.candidates import Candidates
from spacy_lowres.diacritics.glottal_stop import GlottalStop, as_marks
from spacy_lowres.diacritics.homographs import Homographs
from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, IN_ENGLISH, Lexicon
from spacy_lowres.diacritics.loanwords import Loanwords
from spacy_lowres.diacritics.marks import letters, spelling_of, strip_marks
from spacy_lowres.diacritics.names import Names
from spacy_lowres.diacritics.namesakes import Namesakes
from spacy_lowres.diacritics.other_languages import Counts, OtherLanguages
from spacy_lowres.diacritics.passages import LanguageOdds, word_evidence
from spacy_lowres.diacritics.reading import Context, Reading
from spacy_lowres.errors import LowresError
from spacy_lowres.features.cache import Columns
from spacy_lowres.features.sequences import Floats, Lengths, pick, sizes_of
from spacy_lowres.features.templates import Atoms
from spacy_lowres.learn.learner import Learner, Resources, weights_of
from spacy_lowres.learn.saved import State, saved_as

_SURELY_NATIVE = 10
_FOREIGN_ODDS = -2
# The log of the odds against any word in English prose being borrowed.
_ODDS_AGAINST_LOANS = 3


class MarkedText(NamedTuple):
    text: str
    weight: float = 1.0


class Corpus(NamedTuple):
    """Training text: each word's context, its right spelling, and how much it counts."""

    context: Context
    spellings: list[str]
    weights: Floats
    #: The number of each word's lesson.
    lessons: Lengths

    @classmethod
    def read(cls, lessons: Sequence[MarkedText], as_read: Callable[[str], str]) -> "Corpus":
        reading = Reading([as_read(lesson.text) for lesson in lessons])
        breaks = reading.breaks(np.array(list(map(str.islower, reading.forms)), np.bool_)[reading.numbers])
        numbers = reading.text_starts.searchsorted(reading.starts, "right") - 1
        return cls(
            reading.context(list(map(strip_marks, reading.forms)), breaks),
            pick(list(map(spelling_of, reading.forms)), reading.numbers),
            weights_of(lessons)[numbers] * ~reading.in_address,
            numbers,
        )

    def counts(self) -> dict[str, float]:
        counts: dict[str, float] = {}
        for spelling, weight in zip(self.spellings, self.weights.tolist(), strict=True):
            if weight:
                counts[spelling] = counts.get(spelling, 0) + weight
        return counts


@dataclass(kw_only=True)
class Speller(Learner[MarkedText]):
    """Chooses among spellings. What may be changed at all is decided elsewhere, from the knowledge kept here.

    Resources: "word_lists" maps a name to {"words": [...], "weight": ...}; "english" maps words to counts, and
    "neighbours" maps other languages to such counts; "mixed" is text for `Homographs`, or "homographs" is their saved
    state; "phrases" and "people" go to `Names`.
    """

    saved = saved_as(
        *("language", "english", "neighbours", "homographs", "names", "judges_loans"),
        lexicon=Lexicon.from_state,
        marked_letters=frozenset,
        languages=LanguageOdds.from_state,
        glottal_stop=lambda fields: GlottalStop(*fields),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self.lexicon = Lexicon.empty()
        #: The code of the language whose spelling conventions apply, in whatever pipeline the speller is later put.
        self.language = ""
        self.english: dict[str, float] = {}
        self.neighbours: dict[str, Counts] = {}
        self.homographs, self.names = Homographs(), Names()
        #: Whether its words are so much at home in English that the method's own choices are trusted there.
        self.judges_loans = False
        #: The letters that the language writes with marks.
        self.marked_letters: frozenset[str] = frozenset()
        self.glottal_stop: GlottalStop | None = None

    def load_state(self, state: State) -> None:
        super().load_state({"glottal_stop": None} | state)

    def as_read(self, text: str) -> str:
        """The text in the form that the speller keeps its words in, which has the same length."""
        return as_marks(text) if self.glottal_stop else text

    def learn(self, lessons: Sequence[MarkedText], corpus: Corpus, earlier: Lexicon, resources: Resources) -> None:
        """Train the method itself. `self.lexicon` is ready, and `earlier` is what it was before this training."""

    @abstractmethod
    def candidates(self, words: list[str], log_odds: Floats) -> Candidates:
        """For bare, lower-case words, of which there may be none."""

    def long_shots(self, words: list[str]) -> list[str]:
        """For each of some words that have no candidate with marks, the likeliest such spelling, or else the word."""
        return words

    @abstractmethod
    def probabilities(self, context: Context, counts: Lengths, notes: Atoms, rows: Lengths) -> Floats:
        """Of every candidate of every word, in one array, given how many each word has and their rows in the notes."""

    def fit(self, lessons: Sequence[MarkedText], resources: Resources) -> None:
        self.learn(lessons, *self.count(lessons, resources), resources)
        self.forget_derived()

    def count(self, lessons: Sequence[MarkedText], resources: Resources) -> tuple[Corpus, Lexicon]:
        """Add to the word knowledge. Returns the lessons as they were read, and the lexicon as it was."""
        self.glottal_stop = self.glottal_stop or GlottalStop.found_in(lesson.text for lesson in lessons)
        corpus, earlier = Corpus.read(lessons, self.as_read), self.lexicon
        self.lexicon = earlier.extended(corpus.counts(), self.word_lists(resources))
        self.marked_letters = self.common_marked_letters()
        if not self.marked_letters:
            raise LowresError("The training text has no marks, so there is nothing to learn. Use correctly spelt text.")
        self.language = resources.get("language", self.language)
        self.english = self.english or dict(resources.get("english", {}))
        native = {
            word: total for word, total in zip(self.lexicon.words, self.lexicon.totals.tolist(), strict=False) if total
        }
        self.languages = LanguageOdds.fit(native, self.english) if self.english else None
        self.judges_loans |= IN_ENGLISH in resources.get("word_lists", {})
        self.names.yield_to([self.as_read(lesson.text) for lesson in lessons])
        self.names.add(list(map(self.as_read, resources.get("phrases", []))), resources.get("people", {}))
        self.meet_other_languages(resources)
        return corpus, earlier

    def word_lists(self, resources: Resources) -> dict[str, dict]:
        lists = resources.get("word_lists", {}).items()
        return {name: {**listed, "words": list(map(self.as_read, listed["words"]))} for name, listed in lists}

    def meet_other_languages(self, resources: Resources) -> None:
        """Take what it does not know yet. A method that knows no English is meant to know no other language."""
        self.forget_derived()
        if self.english:
            self.neighbours = self.neighbours or dict(resources.get("neighbours", {}))
            if "mixed" in resources:
                self.homographs.learn(resources["mixed"], self._languages_of_any)
            elif not self.homographs.is_trained:
                self.homographs.load_state(resources.get("homographs", {}))

    def add_counts(self, corpus: Corpus) -> None:
        """For a little more text, where `count` would take too long."""
        self.lexicon = self.lexicon.with_counts(counts := corpus.counts())
        if any(letter != strip_marks(letter) for word in counts for letter in set(letters(word)) - self.marked_letters):
            self.marked_letters |= self.common_marked_letters()
        self.forget_derived()

    def add_resources(self, resources: Resources) -> None:
        self.lexicon = self.lexicon.extended({}, self.word_lists(resources))
        self.forget_derived()
        if others := {name: value for name, value in resources.items() if name != "word_lists"}:
            super().add_resources(others)

    def common_marked_letters(self) -> frozenset[str]:
        """Leaves out the marks of a few foreign names, which the language itself does not use."""
        counts = Counter(
            letter
            for spelling in self.lexicon.spellings
            if not spelling.isascii()
            for letter in letters(spelling)
            if letter != strip_marks(letter)
        )
        return frozenset(letter for letter, count in counts.items() if count >= counts.total() / 1500)

    def log_odds(self, words: list[str], totals: Floats) -> Floats:
        """For bare, lower-case words with this evidence, the log of how much likelier each is than in English."""
        if self.languages is None or not words:
            return np.full(len(words), _SURELY_NATIVE, np.float32)
        return self.languages.log_odds(words, totals, np.fromiter(map(self.english.get, words, repeat(0)), np.float32))

    @cached_property
    def other_languages(self) -> OtherLanguages:
        return OtherLanguages(self.lexicon, self.english, self.neighbours)

    @cached_property
    def loanwords(self) -> Loanwords:
        return Loanwords.of(self.lexicon)

    @cached_property
    def namesakes(self) -> Namesakes:
        return Namesakes(self.lexicon)

    def word_languages(self, bare: list[str], is_shaped: NDArray[np.bool_], numbers: Lengths) -> Columns:
        """What each word, without its marks, says of its language. One that is not shaped like ours cannot be ours."""
        keys, (shaped,) = list(map(str.lower, bare)), is_shaped.nonzero()
        totals, log_odds = self.lexicon.totals[numbers] * is_shaped, np.full(len(keys), -np.inf, np.float32)
        log_odds[shaped] = self.log_odds(pick(keys, shaped), totals[shaped])
        sizes = sizes_of(bare)
        is_name = np.fromiter(map(str.istitle, bare), np.bool_) & (sizes > 1)
        is_loan = np.fromiter(map(self.lexicon.loans.__contains__, keys), np.bool_)
        return {
            "total": totals,
            "size": sizes,
            "log_odds": log_odds,
            "evidence": word_evidence(log_odds, is_name | is_loan),
            "is_name": is_name,
            "is_loan": is_loan,
            "is_english": np.fromiter(map(self.english.__contains__, keys), np.bool_),
            "is_borrowed": (totals < ENOUGH_EVIDENCE) & (log_odds < _FOREIGN_ODDS),
            "loan_chance": np.exp(-np.logaddexp(0, _ODDS_AGAINST_LOANS - log_odds)),
        }

    def _languages_of_any(self, bare: list[str]) -> Columns:
        return self.word_languages(bare, np.ones(len(bare), np.bool_), self.lexicon.numbers(list(map(str.lower, bare))))
