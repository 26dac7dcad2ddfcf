"""The lemmatizer's learner. It counts, and has no weights."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, starmap
from operator import itemgetter
from typing import NamedTuple

from spacy_lowres.errors import LowresError
from spacy_lowres.features.cache import Columns, WordCache
from spacy_lowres.features.sequences import Lengths, numbered, pick, split
from spacy_lowres.features.words import normal_form
from spacy_lowres.learn.learner import Learner, Resources
from spacy_lowres.learn.saved import list_of, saved_as
from spacy_lowres.lemmas.agreement import AGREEING, agreeing
from spacy_lowres.lemmas.edits import LONGEST_ENDING, Edit, bare, shared_start, usual_edits
from spacy_lowres.lemmas.senses import Sense, Senses

# Before an enclitic, a Greek word takes a second accent: το όνομά σου.
_SECOND_ACCENT = re.compile("(?<=[άέήίόύώ])[α-ω]+[άέήίόύώ]")
_FINAL_SIGMA = re.compile("(?<=.)σ$")
# Most words, which need no normalising.
_is_regular = re.compile("[α-ω]*(?:[άέήίόύώ][α-ω]*)?(?<!σ)|[!-~āēīōū]+|[ँ-नप-रलळव-हा-्]+").fullmatch
_bare_ending = lru_cache(maxsize=10_000)(bare)
#: A word of these classes is not taken for a listed word of another class.
_OPAQUE = ("PROPN", "X")
#: An unknown word of these classes may be a name that the tagger missed.
_MAY_BE_NAMES = ("NOUN", "ADJ", "")

#: A word with its part of speech and its features.
Tagged = tuple[str, str, str]


class Entry(NamedTuple):
    """A word with its lemma, in the order of CoNLL-U."""

    word: str
    lemma: str
    pos: str
    morph: str = ""


class Lemmas(NamedTuple):
    """Lemmas and features, each with every word's place among them."""

    lemmas: list[str]
    lemma_places: Lengths
    morphs: list[str]
    morph_places: Lengths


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

    def predict(self, words: Sequence[Tagged], places: Lengths, lengths: Callable[[], Lengths]) -> Lemmas:
        """For different words that stand at these places, in sentences whose lengths it asks for if it needs them."""
        if not words:
            return Lemmas([], places, [], places)
        found = self._words(words)
        lemmas, readings = list(found["lemma"]), list(found["readings"])
        if " " not in "".join(readings):
            return Lemmas(lemmas, places, readings, places)
        by_sentence = (split(pick(column, places), lengths()) for column in ([*map(itemgetter(1), words)], readings))
        narrowed, choices = numbered([*chain.from_iterable(map(agreeing, *by_sentence))])
        return Lemmas(lemmas, places, [each.partition(" ")[0] for each in narrowed], choices)

    @cached_property
    def _words(self) -> WordCache:
        return WordCache(self._describe)

    def _describe(self, words: list[Tagged]) -> Columns:
        lemmas, readings = zip(*starmap(self.lemma, words), strict=True)
        return {"lemma": lemmas, "readings": list(map(_merged, readings, map(itemgetter(2), words)))}

    def lemma(self, word: str, pos: str, morph: str = "") -> tuple[str, str]:
        """With its readings, as in a `Sense`."""
        form, kind = form_of(word), _kind(pos, morph, *self.clues)
        letters = bare(form)
        listed = self.senses.best(form, letters, pos, kind)
        if listed and listed[2]:
            return listed[:2]
        word = unicodedata.normalize("NFC", word)
        lemma, readings, is_known = self._edited(word, form, letters, self._fitting_edits(form, letters, kind))
        if not is_known and pos in _MAY_BE_NAMES and word[0].isupper() and lemma == word.lower() and not word.isupper():
            lemma = word
        # A tagger is more often wrong than the lexicon incomplete.
        return listed[0] if listed and not (is_known or pos in _OPAQUE) else lemma, readings

    def _fitting_edits(self, form: str, letters: str, kind: str) -> list[Edit]:
        """Those of the longest known ending that leaves a stem. Marks count only if the word has any."""
        endings = self.endings.get(kind) or self.endings.get("", {})
        for start in range(max(1, len(form) - LONGEST_ENDING), len(form) + 1):
            if places := endings.get(letters[start:]):
                edits = (edit for edit in map(self.edits.__getitem__, places) if not edit.prefix or edit.stem(form))
                if form == letters:
                    fitting = [edit for edit in edits if not edit.prefix or form.startswith(bare(edit.prefix))]
                else:
                    fitting = [edit for edit in edits if form.endswith(edit.ending) and form.startswith(edit.prefix)]
                if fitting:
                    return fitting
        return []

    def _edited(self, word: str, form: str, letters: str, edits: list[Edit]) -> tuple[str, str, bool]:
        """By the edit that gives a known lemma and cuts least, or else by the likeliest. Says which it was."""
        if not edits:
            return word, "", False
        results = {edit: edit.stem(letters) + _bare_ending(edit.new_ending) for edit in edits}
        known = [edit for edit in edits if results[edit] in self.spellings]
        edit = min(known, key=lambda edit: len(edit.ending)) if known else edits[0]
        cited = edit.stem(form) + edit.new_ending
        if cited == form and not edit.stress:
            lemma = word if edit.is_name else word.lower()
        else:
            spellings = self.spellings[results[edit]].split("\t") if known else [edit.stressed(cited)]
            lemma = cited if cited in spellings else spellings[0]
            lemma = _capitalised(lemma, word) if edit.is_name else lemma
        readings = list({other.features: None for other in edits if results[other] == results[edit]})
        if len(readings) > 1 and known and (listed := self.senses.best(cited, results[edit], "NOUN", "NOUN")):
            # An ending may not show the gender that the lemma has.
            gender = _selected(listed[1].partition(" ")[0], "Gender")
            readings.sort(key=lambda reading: gender not in reading)
        return lemma, " ".join(readings).strip(), bool(known)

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
                if number >= len(taught):
                    examples[kind][bare(form), edit] = None
                # Later lessons are only the words that it got wrong, and exceptions make bad rules.
                elif not self.edits:
                    examples[kind][bare(form), edit] = examples[""][bare(form), edit._replace(features="")] = None
        self.senses.add(senses)
        self.spellings |= {letters: "\t".join(found) for letters, found in spellings.items()}
        places = {edit: place for place, edit in enumerate(self.edits)}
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


def _capitalised(lemma: str, word: str) -> str:
    """With the word's own capitals where it has small letters too, as in Σεν-Ζερμέν."""
    size = 0 if word.isupper() else shared_start(word.lower(), lemma)
    return word[:size] + lemma[size:] if size and word[0].isupper() else lemma.capitalize()


def form_of(word: str) -> str:
    """One spelling for the ways of typing a word, with its marks and its digits."""
    if _is_regular(lower := word.lower()):
        return lower
    form = normal_form(word)
    if "0" in form:
        return lower
    return _FINAL_SIGMA.sub("ς", _SECOND_ACCENT.sub(lambda found: bare(found[0]), form))


@lru_cache(maxsize=10_000)
def _kind(pos: str, morph: str, *clues: str) -> str:
    """All that the context says of a word."""
    return f"{pos} {_selected(morph, *clues)}".rstrip()


@lru_cache(maxsize=10_000)
def _selected(morph: str, *names: str) -> str:
    return "|".join(feature for feature in morph.split("|") if feature.partition("=")[0] in names)


@lru_cache(maxsize=10_000)
def _merged(readings: str, given: str) -> str:
    """Each reading with the given features, which win. Only those that differ in agreement can be chosen between."""
    merged = []
    for reading in readings.split(" "):
        features = {each.partition("=")[0]: each for each in f"{reading}|{given}".split("|") if "=" in each}
        merged.append("|".join(features.values()) or given)
    return " ".join(merged) if len({_selected(each, *AGREEING) for each in merged}) > 1 else merged[0]
