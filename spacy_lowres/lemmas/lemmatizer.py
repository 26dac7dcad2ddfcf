"""The lemmatizer's learner. It counts, and has no weights."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from spacy_lowres.errors import LowresError
from spacy_lowres.features.cache import CAPACITY
from spacy_lowres.features.sequences import Lengths, pick, starts
from spacy_lowres.features.words import normal_form
from spacy_lowres.learn.learner import Learner, Resources
from spacy_lowres.learn.saved import list_of, saved_as
from spacy_lowres.lemmas.agreement import REACH, agreeing
from spacy_lowres.lemmas.edits import LONGEST_ENDING, Edit, bare, usual_edits
from spacy_lowres.lemmas.senses import Sense, Senses

# Before an enclitic, a Greek word takes a second accent: το όνομά σου.
_SECOND_ACCENT = re.compile("(?<=[άέήίόύώ])[α-ω]+[άέήίόύώ]")
#: A word of these classes is not taken for a listed word of another class.
_OPAQUE = ("PROPN", "X")
_VERBS = ("VERB", "AUX")


class Entry(NamedTuple):
    """A word with its lemma, in the order of CoNLL-U."""

    word: str
    lemma: str
    pos: str
    morph: str = ""


class Lemmas(NamedTuple):
    """Lemmas and features, and each word's place among them."""

    lemmas: list[str]
    morphs: list[str]
    places: Lengths


@dataclass(kw_only=True)
class EditLemmatizer(Learner[Entry]):
    """The optional resource "lexicon" lists further entries, the likelier of two for one word first."""

    registered_as = "spacy_lowres.EditLemmatizer.v1"
    saved = saved_as("clues", "features", "senses", "spellings", "endings", edits=list_of(Edit))

    #: Features that an earlier component sets and that tell words which end alike apart, such as Gender.
    clues: Sequence[str] = ()
    #: Features that follow from the word and its part of speech, to be given with the lemma.
    features: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.senses = Senses()
        #: The spellings of each bare lemma, with tabs between.
        self.spellings: dict[str, str] = {}
        self.edits: list[Edit] = []
        #: For each kind of word, its endings with the places of their edits. The kind "" stands for any.
        self.endings: dict[str, dict[str, list[int]]] = {}

    def predict(self, words: Sequence[tuple[str, str, str]], places: Lengths, lengths: Lengths) -> Lemmas:
        """For different words with their parts of speech and features, which stand at these places in sentences."""
        found = [self._remembered(*word) for word in words]
        lemmas, morphs = [lemma for lemma, _, _ in found], [first for _, first, _ in found]
        is_open = [bool(others) and pos in _VERBS for (_, pos, _), (_, _, others) in zip(words, found, strict=True)]
        if any(is_open):
            tagged = pick([(pos, morph) for (_, pos, _), morph in zip(words, morphs, strict=True)], places)
            firsts, places = starts(lengths).repeat(lengths), places.copy()
            for place in np.flatnonzero(np.take(is_open, places)).tolist():
                lemma, _, readings = found[places[place]]
                places[place] = len(lemmas)
                lemmas.append(lemma)
                morphs.append(agreeing(readings, tagged[max(firsts[place], place - REACH) : place]))
        return Lemmas(lemmas, morphs, places)

    @cached_property
    def _remembered(self) -> Callable[[str, str, str], tuple[str, str, str]]:
        @lru_cache(CAPACITY)
        def analysis(word: str, pos: str, morph: str) -> tuple[str, str, str]:
            """The lemma, the likeliest features, and all the readings if there are several."""
            lemma, readings = self.lemma(word, pos, morph)
            return lemma, *_merged(readings, morph)

        return analysis

    def lemma(self, word: str, pos: str, morph: str = "") -> tuple[str, str]:
        """With its readings, as in a `Sense`."""
        form, kind = form_of(word), _kind(pos, morph, *self.clues)
        letters = bare(form)
        senses = self.senses.of(form, letters)
        if alike := [sense for sense in senses if sense.kind == kind or sense.kind.partition(" ")[0] == pos]:
            best = max(alike, key=lambda sense: (sense.spelling in ("", form), sense.kind == kind))
            return best.lemma, best.readings
        lemma, readings, is_known = self._edited(word, form, self._fitting_edits(form, letters, kind))
        # A tagger is more often wrong than the lexicon incomplete.
        return senses[0].lemma if senses and not (is_known or pos in _OPAQUE) else lemma, readings

    def _fitting_edits(self, form: str, letters: str, kind: str) -> list[Edit]:
        """Those of the longest known ending that leaves a stem."""
        endings = self.endings.get(kind) or self.endings.get("", {})
        for start in range(max(1, len(form) - LONGEST_ENDING), len(form) + 1):
            if places := endings.get(letters[start:]):
                edits = map(self.edits.__getitem__, places)
                if fitting := [edit for edit in edits if edit.fits(form, form == letters)]:
                    return fitting
        return []

    def _edited(self, word: str, form: str, edits: list[Edit]) -> tuple[str, str, bool]:
        """By the edit that gives a known lemma and cuts least, or else by the likeliest. Says which it was."""
        if not edits:
            return word, "", False
        results = [edit(form) for edit in edits]
        found = (place for place, result in enumerate(results) if bare(result) in self.spellings)
        known = min(found, key=lambda place: len(edits[place].ending), default=None)
        edit, result = edits[known or 0], results[known or 0]
        if result == form and not edit.stress:
            # An unknown word with a capital may be a name, whatever its tag.
            lemma = word if edit.is_name or (known is None and word.istitle()) else word.lower()
        else:
            spellings = self.spellings.get(bare(result), edit.stressed(result)).split("\t")
            lemma = result if result in spellings else spellings[0]
            lemma = lemma.capitalize() if edit.is_name else lemma
        readings = list(dict.fromkeys(e.features for e, other in zip(edits, results, strict=True) if other == result))
        if len(readings) > 1 and (cited := self.senses.of(result, bare(result))):
            # An ending may not show the gender that the lemma has.
            gender = _selected(cited[0].readings.partition(" ")[0], "Gender")
            readings.sort(key=lambda reading: gender not in reading)
        return lemma, " ".join(readings).strip(), known is not None

    def _gives(self, entry: Entry) -> bool:
        lemma, readings = self.lemma(entry.word, entry.pos, entry.morph)
        return lemma == entry.lemma and _selected(entry.morph, *self.features) in ("", *readings.split())

    def add_resources(self, resources: Resources) -> None:
        self.fit([], resources)

    def fit(self, lessons: Sequence[Entry], resources: Resources) -> None:
        taught = [entry for entry, _ in Counter(lessons).most_common() if not (self.edits and self._gives(entry))]
        entries = [*taught, *map(_entry, resources.get("lexicon", ()))]
        senses = []
        spellings: dict[str, dict[str, None]] = defaultdict(dict)
        # Each form counts once, as the words that are left to the edits are rare ones.
        examples: dict[str, dict[tuple[str, Edit], None]] = defaultdict(dict)
        for number, (word, lemma, pos, morph) in enumerate(entries):
            if word.strip() and not re.search("[\t\n]", word + lemma):
                form, kind, features = form_of(word), _kind(pos, morph, *self.clues), _selected(morph, *self.features)
                edit = Edit.between(form, cited := form_of(lemma), is_name=lemma != lemma.lower(), features=features)
                senses.append(Sense(kind, form, lemma, features))
                spellings[bare(cited)][lemma.lower()] = None
                examples[kind][bare(form), edit] = None
                if number < len(taught):
                    examples[""][bare(form), edit._replace(features="")] = None
        self.senses.add(senses)
        self.spellings |= {letters: "\t".join(found) for letters, found in spellings.items()}
        places = {edit: place for place, edit in enumerate(self.edits)}
        # The few lessons that a pipeline goes on from would give worse edits than it has.
        for kind in sorted(examples.keys() - self.endings.keys()):
            self.endings[kind] = {
                ending: [places.setdefault(edit, len(places)) for edit in edits]
                for ending, edits in usual_edits(examples[kind])
            }
        self.edits = list(places)
        self.forget_derived()


def _entry(row: Sequence[str]) -> Entry:
    if isinstance(row, str) or len(row) not in (3, 4):
        raise LowresError(f"A lexicon's row is a word, its lemma, its part of speech and any features, not {row!r}.")
    return Entry(*row)


def form_of(word: str) -> str:
    """One spelling for the ways of typing a word, with its marks and its digits."""
    form = normal_form(word)
    if "0" in form:
        return word.lower()
    return _SECOND_ACCENT.sub(lambda found: bare(found[0]), form)


@lru_cache(maxsize=10_000)
def _kind(pos: str, morph: str, *clues: str) -> str:
    """All that the context says of a word."""
    return f"{pos} {_selected(morph, *clues)}".rstrip()


@lru_cache(maxsize=10_000)
def _selected(morph: str, *names: str) -> str:
    return "|".join(feature for feature in morph.split("|") if feature.partition("=")[0] in names)


@lru_cache(maxsize=10_000)
def _merged(readings: str, given: str) -> tuple[str, str]:
    """The first reading, and all if there are several, each with the given features, which win."""
    merged = []
    for reading in readings.split(" "):
        features = {each.partition("=")[0]: each for each in f"{reading}|{given}".split("|") if "=" in each}
        merged.append("|".join(features.values()) or given)
    return merged[0], " ".join(merged) if len(merged) > 1 else ""
