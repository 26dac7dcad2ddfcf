"""A segmenter for any language, which learns each morpheme with its gloss from a few hundred sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import compress

import numpy as np

from spacy_lowres.features.cache import Columns, Parts, WordCache
from spacy_lowres.features.sequences import Floats, Lengths, blocks, flatten, pick, positions, split, starts
from spacy_lowres.features.templates import Atoms, Items
from spacy_lowres.glossing import atoms, gold
from spacy_lowres.glossing.entries import Entry, Morphemes, form_of, glossed_of
from spacy_lowres.glossing.inventory import Inventory
from spacy_lowres.glossing.leipzig import UNKNOWN
from spacy_lowres.glossing.overlap import consensus
from spacy_lowres.glossing.search import NONE_OF_THEM, Candidate, Search
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course, Resources, TemplateLearner, weights_of
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.part_ranker import PartRanker
from spacy_lowres.learn.ranker import group_argmax, group_softmax
from spacy_lowres.learn.saved import State, saved_as
from spacy_lowres.morphology.alignment import cut_like, fold, surface_analysis
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis, Segmenter

_FOLDS, _RUNS = 10, 50
_BLOCK, _CACHED_WORDS = 2000, 30_000
#: How much the search's costs count before the ranker has learned anything.
_COST_WEIGHT = 0.3
#: A candidate that scores this much below the best, out of context, is not tried in context.
_HOPELESS = 8.0
_CLEAR_CHOICE, _LEAST_CONFIDENCE = 0.9, 0.01


@dataclass(kw_only=True)
class Glosser(Settings, TemplateLearner[AnalysedSentence], Segmenter):
    """A search proposes analyses of each word from the corpus's morphemes, and a ranker chooses one in its sentence.

    The ranker learns on each tenth of the corpus with the morphemes of the rest, so that it meets new words.
    """

    registered_as = "spacy_lowres.Glosser.v1"
    saved = saved_as("ranker", "labels", "keeps_capitals")

    epochs: int = 3
    learn_rate: float = 0.1
    dropout: float = 0.5
    batch_items: int = 2000
    prune: float = 0.02
    #: The ranker takes no further tenth once it has had this many distinct words. All morphemes are learned anyway.
    most_words: int = 30_000

    def __post_init__(self) -> None:
        super().__post_init__()
        self.ranker = PartRanker(self, self.templates_for(ranker=atoms.TEMPLATES)["ranker"])
        self.networks = [self.ranker]
        self.counts: gold.Counts = Counter()
        #: Whether the corpus writes a morpheme with the capitals of its word, rather than its own.
        self.keeps_capitals = False

    def understudy(self) -> Segmenter:
        return replace(self, most_words=self.most_words // 10)

    def to_state(self) -> State:
        return super().to_state() | {"words": [[entry.to_line(), count] for entry, count in self.counts.items()]}

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self.counts = Counter({Entry.from_line(line): count for line, count in state["words"]})

    def study(self, lessons: Sequence[AnalysedSentence], resources: Resources) -> Course:
        if self.counts:
            return self.study_more(lessons)
        self.keeps_capitals = gold.keeps_capitals(lessons)
        entries = self._count(lessons)
        # Neighbouring sentences share their words, so they are held out together. A list's words stand alone.
        run = 1 if len(lessons[0].words) == 1 else max(1, len(lessons) // _RUNS)
        folds = np.arange(len(lessons)) // run % _FOLDS
        parts, words = [], 0
        for numbers in (np.flatnonzero(folds == part) for part in np.unique(folds)):
            held_out = gold.counted(pick(lessons, numbers), pick(entries, numbers))
            parts.append(self._exercises(Search(Inventory(self.counts - held_out)), lessons, entries, numbers))
            if (words := words + len(held_out)) >= self.most_words:
                break
        return {self.ranker: Exercises.join(parts)}

    def study_more(self, lessons: Sequence[AnalysedSentence]) -> Course:
        """Nothing is held out, so the ranker changes only where it would still get these sentences wrong."""
        entries = self._count(lessons)
        return {self.ranker: self._exercises(self._search, lessons, entries, np.arange(len(lessons)))}

    def _count(self, lessons: Sequence[AnalysedSentence]) -> list[list[Entry | None]]:
        entries = gold.entries(lessons, self.keeps_capitals)
        earlier: defaultdict[str, float] = defaultdict(float)
        for entry, count in self.counts.items():
            earlier[entry.form] = max(earlier[entry.form], count)
        for entry, count in gold.counted(lessons, entries).items():
            # An analysis that a known word has never had is a correction, and outweighs what the word had before.
            self.counts[entry] += count + earlier[entry.form] * (entry not in self.counts)
        self.labels = sorted({morpheme.gloss for entry in self.counts for morpheme in entry.morphemes} - {""})
        self.forget_derived()
        return entries

    def _exercises(
        self, search: Search, lessons: Sequence[AnalysedSentence], entries: Sequence[list], numbers: Lengths
    ) -> Exercises:
        """From the lessons with these numbers."""
        words, lengths = flatten(lesson.words for lesson in pick(lessons, numbers))
        described = WordCache(partial(_describe, search))(list(map(form_of, words)))
        pairs = list(zip(flatten(pick(entries, numbers))[0], described["candidates"], strict=True))
        marks = {entry: gold.rightness(entry, found, search) for entry, found in dict(pairs).items() if entry}
        is_right, _ = flatten(marks.get(entry) or [False] * len(found) for entry, found in pairs)
        sizes, own = described["items"]
        return Exercises(
            self.ranker.features(_items(words, lengths, described)),
            PartRanker.gold(own["opens"], np.array(is_right)),
            sizes,
            weights_of(pick(lessons, numbers)).repeat(lengths),
            numbers.repeat(lengths),
            own["offset"],
        ).take(np.flatnonzero([bool(entry) and any(marks[entry]) for entry, _ in pairs]))

    @cached_property
    def _search(self) -> Search:
        return Search(Inventory(self.counts))

    @cached_property
    def _words(self) -> WordCache:
        return WordCache(self._shortlist, _CACHED_WORDS)

    def _shortlist(self, forms: list[str]) -> Columns:
        """As `_describe`, with the scores that need no context, and without the candidates that those rule out."""
        described = _describe(self._search, forms)
        (sizes, own), (candidates, counts) = described["items"], flatten(described["candidates"])
        own = self.ranker.summed(own)
        scores = _totals(self.ranker.sums_so_far(own), own)
        is_real = np.array([candidate.morphemes != NONE_OF_THEM for candidate in candidates])
        is_kept = (atoms.gaps(np.where(is_real, -scores, 1e9), counts) < _HOPELESS) | ~is_real
        kept_items = is_kept[own["opens"].cumsum() - 1]
        return described | {
            "candidates": split(list(compress(candidates, is_kept)), _counted(is_kept, counts)),
            "items": Parts(_counted(kept_items, sizes), {n: a[kept_items] for n, a in own.items()}),
        }

    def predict(self, words: Sequence[str], lengths: Lengths) -> list[Analysis]:
        return [found for span, some in blocks(lengths, _BLOCK) for found in self._predict_block(words[span], some)]

    def _predict_block(self, words: Sequence[str], lengths: Lengths) -> Iterator[Analysis]:
        described = self._words(list(map(form_of, words)))
        candidates, counts = flatten(described["candidates"])
        scores = _totals(self.ranker.sums(_items(words, lengths, described)), described["items"].columns)
        chances = group_softmax(scores, counts)
        chances[counts.cumsum() - 1] = -1  # That none is right lowers the confidence, but is no answer.
        best = group_argmax(chances, counts)
        for place in np.flatnonzero(chances[best] < _CLEAR_CHOICE) if not self.labels else ():
            first = counts[:place].sum()
            own = slice(first, first + counts[place] - 1)
            forms = [glossed_of(self._search.spelt_out(candidate)).morphemes for candidate in candidates[own]]
            best[place] = first + consensus(forms, scores[own])
        for word, candidate, chance in zip(words, pick(candidates, best), chances[best].tolist(), strict=True):
            analysis = _analysis(word, self._search.spelt_out(candidate), self.keeps_capitals)
            confidence = 0.0 if UNKNOWN in analysis.canonical_labels else chance
            yield analysis._replace(morpheme_confidence=max(confidence, _LEAST_CONFIDENCE))

    def knows(self, words: Sequence[str]) -> list[bool]:
        return [form_of(word) in self._search.inventory.analyses for word in words]


def _describe(search: Search, forms: list[str]) -> Columns:
    """The words' `candidates`, their own atoms, and their `items`, of which the first of each candidate `opens` it."""
    found: list[list[Candidate]] = list(map(search, forms))
    candidates, counts = flatten(found)
    own, sizes = atoms.item_atoms(search.inventory, candidates, counts)
    own["opens"] = positions(sizes) == 0
    gaps = atoms.gaps(np.array([candidate.cost for candidate in candidates]), counts)
    offsets = np.where([candidate.seen for candidate in candidates], 0, -_COST_WEIGHT * gaps)
    own["offset"] = offsets.astype(np.float32).repeat(sizes) * own["opens"]
    items = Parts(_counted(sizes, counts), own)
    return {"candidates": found, "items": items, **atoms.word_atoms(forms, [some[0].morphemes for some in found])}


def _items(words: Sequence[str], lengths: Lengths, described: Columns) -> Items:
    of_words = {name: column for name, column in described.items() if isinstance(column, np.ndarray)}
    of_words["capital"] = np.array([word[0].isupper() for word in words]) * (2 + (positions(lengths) == 0))
    sizes, own = described["items"]
    return Items(of_words, lengths, np.arange(len(words)).repeat(sizes), own)


def _counted(values: np.ndarray, lengths: Lengths) -> Lengths:
    return np.add.reduceat(values, starts(lengths), dtype=np.int64)


def _totals(sums: Floats, own: Atoms) -> Floats:
    """Each candidate's score, from those of its items."""
    return np.add.reduceat(sums[:, 0] + own["offset"], np.flatnonzero(own["opens"]))


@lru_cache(maxsize=_CACHED_WORDS)
def _analysis(word: str, morphemes: Morphemes, keeps_capitals: bool) -> Analysis:
    forms, glosses, joints = glossed_of(morphemes)
    if keeps_capitals and "".join(forms) == fold(word):
        forms = cut_like(word, forms)
    elif keeps_capitals and word[0].isupper():
        forms = (forms[0].capitalize(), *forms[1:])
    if UNKNOWN in glosses and not any(map(str.isalpha, word)):
        forms = glosses = (word,)  # Numbers and signs are their own glosses.
    stem = forms[morphemes.index(atoms.stem_of(morphemes))]
    return Analysis(*surface_analysis(word, forms, glosses), forms, glosses, stem=stem, morpheme_joints=joints)
