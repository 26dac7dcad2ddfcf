"""The Nguni analyser: the grammar proposes a word's readings, and the sentence chooses one and settles its concords."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.errors import LowresError
from spacy_lowres.features.cache import Columns, Parts, WordCache
from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths, blocks, flatten, starts
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course, Resources, TemplateLearner, weights_of
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.ranker import Ranker, group_argmax
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.nguni import agreement, choosing
from spacy_lowres.morphology.nguni.closed_words import LISTED_KINDS
from spacy_lowres.morphology.nguni.concords import LANGUAGES, PAIRED
from spacy_lowres.morphology.nguni.conventions import Conventions
from spacy_lowres.morphology.nguni.gold import fitting, gold_morphemes, right_classes
from spacy_lowres.morphology.nguni.grammar import WIDE_SEARCH, Grammar, Reading
from spacy_lowres.morphology.nguni.settled import Settled
from spacy_lowres.morphology.nguni.stems import SEEN, Entry, Stems
from spacy_lowres.morphology.parses import is_word
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis, Segmenter

_BLOCK = 10_000
_CACHED_WORDS = 30_000
#: One training word in so many is taken for a new one, however often it was met, so that all the features learn.
_NEW_EVERY = 3
#: A word with its gold, if it has any.
Token = tuple[str, Analysis | None]


@dataclass(kw_only=True)
class NguniAnalyser(Settings, TemplateLearner[AnalysedSentence], Segmenter):
    """It can use the resource `lexicon`, which gives each stem's kinds and their sources: {"funda": {"VERB": "L"}}."""

    registered_as = "spacy_lowres.NguniAnalyser.v1"
    saved = saved_as("lang", "labels", "lexicon", "seen", "habits", "taught", "readings", "concords")
    saved |= saved_as(unusual=frozenset, known=lambda known: dict(zip(known, map(tuple, known.values()), strict=True)))

    learns_from_stems = True

    lang: str = "zu"
    epochs: int = 5
    learn_rate: float = 0.12
    dropout: float = 0.2
    min_count: int = 2
    batch_items: int = 2000

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.lang not in LANGUAGES:
            raise LowresError(f"There is a Nguni grammar for {', '.join(LANGUAGES)}, but not for {self.lang!r}.")
        templates = self.templates_for(readings=choosing.TEMPLATES, concords=agreement.TEMPLATES)
        self.readings, self.concords = self.networks = [Ranker(self, lines) for lines in templates.values()]
        self.lexicon: dict[str, dict[str, str]] = {}
        #: By stem and kind, the number of training words that have it.
        self.seen: dict[str, dict[str, int]] = {}
        self.habits: dict[str, str] = {}
        #: The training words whose analysis the grammar cannot give. They come out as they were taught.
        self.taught: dict[str, Sequence] = {}
        #: For each training word, a checksum of each reading that it had, followed by how often.
        self.known: dict[str, tuple[int, ...]] = {}
        #: The training words whose reading is too unusual to be among the first that the grammar gives.
        self.unusual: frozenset[str] = frozenset()

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.lang, Stems(self.lexicon, self.seen))

    @cached_property
    def _conventions(self) -> Conventions:
        return Conventions(self.habits, self.grammar.is_verb)

    def study(self, lessons: Sequence[AnalysedSentence], resources: Resources) -> Course:
        self.lexicon |= resources.get("lexicon", {})
        words, lengths = flatten(lesson.words for lesson in lessons)
        tokens: list[Token] = list(zip(words, flatten(lesson.analyses for lesson in lessons)[0], strict=True))
        counts = Counter(tokens)
        self._list_closed_words(gold for _, gold in counts if gold and not gold.canonical_labels)
        self.forget_derived()
        right = {
            (word, gold): fitting(self.grammar.readings(word, *WIDE_SEARCH), gold) if gold else []
            for word, gold in counts
        }
        offered = self._held_out_readings(counts, right)
        self._remember_words(counts, right)
        numbers = np.arange(len(lessons)).repeat(lengths)
        weights = weights_of(lessons)[numbers]

        items, sizes = choosing.readings_in_context(self._as_if_unmet(offered)(tokens), lengths)
        items.own["met"] = items.own["met"] * (np.arange(len(tokens)).repeat(sizes) % _NEW_EVERY > 0)
        is_right = np.array([flag for token in tokens for flag in offered[token][1]], bool)
        course = {self.readings: _choices(self.readings.features(items), is_right, sizes, weights, numbers)}

        chosen = {token: (right[token] or offered[token][0])[0] for token in counts}
        described = WordCache(lambda some: agreement.describe([word for word, _ in some], [chosen[t] for t in some]))
        items, sizes = agreement.options_in_context(described(tokens), lengths)
        flags = {token: list(_right_options(chosen[token], token[1] if right[token] else None)) for token in counts}
        is_right = np.array([flag for token in tokens for flag in flags[token]], bool)
        at = np.asarray(items.at)[starts(sizes)]
        course[self.concords] = _choices(self.concords.features(items), is_right, sizes, weights[at], numbers[at])
        return course

    def _as_if_unmet(self, offered: dict[Token, tuple[list[Reading], list[bool]]]) -> WordCache:
        """Describes training words, each without the one time that it is met there."""

        def describe(tokens: list[Token]) -> Columns:
            readings, flags = zip(*map(offered.__getitem__, tokens), strict=True)
            words = [word for word, _ in tokens]
            return choosing.describe(words, readings, self._times_met(words, readings) - flatten(flags)[0])

        return WordCache(describe)

    def _times_met(self, words: Sequence[str], readings: Sequence[list[Reading]]) -> Lengths:
        counts: list[int] = []
        for word, some in zip(words, readings, strict=True):
            had = self._had(word)
            counts += [had.get(_checksum(reading), 0) for reading in some] if had else [0] * len(some)
        return np.array(counts)

    def _had(self, word: str) -> dict[int, int]:
        numbers = self.known.get(fold(word))
        return dict(zip(numbers[::2], numbers[1::2], strict=True)) if numbers else {}

    def _offered(self, word: str) -> list[Reading]:
        readings = self.grammar.readings(word, is_met=bool(self.known.get(form := fold(word))))
        if form in self.unusual:
            had, wide = self._had(word), self.grammar.readings(word, *WIDE_SEARCH)
            readings += [reading for reading in wide if _checksum(reading) in had and reading not in readings]
        return readings

    def _list_closed_words(self, golds: Iterable[Analysis]) -> None:
        """The grammar guesses no adverbs, conjunctions or adjectives, so it must be told of them."""
        for gold in golds:
            kinds = self.lexicon.get(stem := fold(gold.stem), {})
            kind = "RELATIVE" if gold.pos == "ADJ" and "ADJ" not in kinds else gold.pos
            is_listed = kind in (*kinds, "PRON") or (kind == "PART" and self.grammar.detached_prefixes(stem))
            if stem and kind in LISTED_KINDS and not is_listed:
                self.lexicon[stem] = kinds | {kind: SEEN}

    def _held_out_readings(
        self, counts: Counter[Token], right: dict[Token, list[Reading]]
    ) -> dict[Token, tuple[list[Reading], list[bool]]]:
        """Add the words' stems to the lexicon. Each word is then read without its own, as a new word would be."""
        entries: defaultdict[str, set[Entry]] = defaultdict(set)
        for (word, _), readings in right.items():
            found = {(fold(body.stem), body.kind) for _, _, body in readings if body.is_open}
            # Where the gold leaves a noun's class open, it shows none.
            if sum(kind in PAIRED for _, kind in found) <= 1:
                entries[fold(word)] |= found
        stems = self.grammar.stems
        for own in entries.values():
            stems.count(sorted(own))
        offered = {}
        for token, fits in right.items():
            own = entries[fold(token[0])]
            with stems.without(own, at_all=[entry for entry in own if _is_hidden(*entry, stems.uses(*entry))]):
                readings = self.grammar.readings(token[0])
            names = {reading.name for reading in fits}
            if names and names.isdisjoint(reading.name for reading in readings):
                if names.isdisjoint(reading.name for reading in self.grammar.readings(token[0])):
                    self.unusual |= {fold(token[0])}
                if counts[token] > 1 or self.readings.is_trained:
                    readings += fits[:1]
            offered[token] = readings, [reading.name in names for reading in readings]
        return offered

    def _remember_words(self, counts: Counter[Token], right: dict[Token, list[Reading]]) -> None:
        analysed = [(word, gold, count) for (word, gold), count in counts.items() if gold]
        for word, gold, count in analysed:
            had = Counter(self._had(word)) + Counter(dict.fromkeys(map(_checksum, right[word, gold]), count))
            self.known[fold(word)] = tuple(flatten(had.items())[0])
        self.labels = sorted({*self.labels, *(label for _, gold, _ in analysed for label in gold.canonical_labels)})
        spellings = (
            (fold(word), reading, gold_morphemes(self.lang, gold), count)
            for word, gold, count in analysed
            if gold.canonical_labels and is_word(word)
            for reading in right[word, gold]
        )
        # A few later sentences must not change how all other words are written.
        self._conventions.learn(spellings, generalise=not self.readings.is_trained)
        votes: defaultdict[str, Counter[Analysis | None]] = defaultdict(Counter)
        for word, gold, count in analysed:
            has_morphemes = bool(gold.morphemes or gold.canonical_morphemes)
            is_explained = right[word, gold] and (gold.canonical_labels or not has_morphemes)
            if is_explained or has_morphemes:
                votes[fold(word)][None if is_explained else gold] += count
        for form, by_gold in votes.items():
            self.taught.pop(form, None)
            if commonest := max(by_gold, key=by_gold.__getitem__):
                self.taught[form] = commonest

    @cached_property
    def _lately_offered(self) -> dict[str, list[Reading]]:
        """Emptied after each block, as few words later need another reading than the one first chosen."""
        return {}

    @cached_property
    def _words(self) -> WordCache:
        def describe(words: list[str]) -> Columns:
            # In alphabetical order, a word's prefixes are mostly those just used, and so are quick to reach.
            by_word = {word: self._offered(word) for word in sorted(words)}
            self._lately_offered.update(by_word)
            readings = list(map(by_word.__getitem__, words))
            columns = choosing.describe(words, readings, self._times_met(words, readings))
            sizes, atoms = columns["readings"]
            return columns | {"readings": Parts(sizes, self.readings.summed(atoms))}

        return WordCache(describe, _CACHED_WORDS)

    @cached_property
    def _settled(self) -> WordCache:
        def describe(chosen: list[tuple[str, int]]) -> Columns:
            words = [word for word, _ in chosen]
            readings = [(self._lately_offered.get(word) or self._offered(word))[place] for word, place in chosen]
            settled = [
                Settled(word, reading, self._conventions, self.taught.get(fold(word)))
                for word, reading in zip(words, readings, strict=True)
            ]
            return agreement.describe(words, readings) | {"settled": settled}

        return WordCache(describe, _CACHED_WORDS)

    def predict(self, words: Sequence[str], lengths: Lengths) -> list[Analysis]:
        analyses: list[Analysis] = []
        for span, block_lengths in blocks(lengths, _BLOCK):
            analyses += self._predict_block(words[span], block_lengths)
        return analyses

    def _predict_block(self, words: Sequence[str], lengths: Lengths) -> Iterator[Analysis]:
        items, sizes = choosing.readings_in_context(self._words(words), lengths)
        places = _best(choosing.held_to_agreement(self.readings.sums(items)[:, 0], items, sizes), sizes)
        columns = self._settled(list(zip(words, places, strict=True)))
        self._lately_offered.clear()
        settled = columns.pop("settled")
        items, sizes = agreement.options_in_context(columns, lengths)
        choices = iter(_best(self.concords.sums(items)[:, 0], sizes) if len(sizes) else ())
        return (one.analysis(choices) for one in settled)

    def correct(self, lessons: Sequence[AnalysedSentence]) -> None:
        """It learns the stems of new words. A step of the rankers would change other words, so they take none."""
        pairs = (pair for lesson in lessons for pair in zip(lesson.words, lesson.analyses, strict=True))
        if new := [AnalysedSentence((word,), (gold,)) for word, gold in pairs if gold and not self.knows([word])[0]]:
            self.study(new, {})
            self.forget_derived()

    def understudy(self) -> None:
        """A tag is to follow from the analysis, so that the two agree."""

    def knows(self, words: Sequence[str]) -> list[bool]:
        return [fold(word) in self.known or not is_word(word) for word in words]


def _checksum(reading: Reading) -> int:
    return crc32(reading.name.encode(errors="replace")) % 2**16


def _is_hidden(stem: str, kind: str, uses: int) -> bool:
    """The lists and the labels share more stems than the lists and a new text will, so half the rare ones hide."""
    return uses <= (6 if kind == "PROPN" else 2) and len(stem) > 3 and crc32(stem.encode(errors="replace")) % 2 == 0


def _best(scores: Floats, sizes: Lengths) -> list[int]:
    """The place of the best candidate in each choice."""
    return (group_argmax(scores, sizes) - starts(sizes)).tolist()


def _choices(features: Keys, is_right: NDArray, sizes: Lengths, weights: Floats, lessons: Lengths) -> Exercises:
    """Only a choice with both a right and a wrong candidate teaches anything."""
    n_right = np.bincount(np.arange(len(sizes)).repeat(sizes), is_right, len(sizes))
    return Exercises(features, is_right, sizes, weights, lessons).take(
        np.flatnonzero((n_right > 0) & (n_right < sizes))
    )


def _right_options(reading: Reading, gold: Analysis | None) -> Iterator[bool]:
    allowed = right_classes(reading, gold or Analysis())
    for (_, _, classes), right in zip(reading.concords, allowed, strict=True):
        yield from (name in right for name in classes if len(classes) > 1)
