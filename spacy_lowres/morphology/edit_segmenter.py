"""The default segmenter: cut the word, undo its sound changes, and label the morphemes in their sentence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from spacy_lowres.features.cache import Columns, WordCache
from spacy_lowres.features.sequences import Lengths, blocks, flatten, positions, starts
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.learner import Course, Resources, TemplateLearner, weights_of
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.saved import State, saved_as
from spacy_lowres.morphology import labeler, rewriter, splitter
from spacy_lowres.morphology.alignment import align, cut_like, fold
from spacy_lowres.morphology.noun_classes import noun_class, without_class
from spacy_lowres.morphology.parses import AND, canonical_morphemes, find_stems, gold_parse, is_word, telling_case
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis, Segmenter, Strings
from spacy_lowres.morphology.word_parser import Vote, WordParser

_BLOCK = 600
_CACHED_WORDS = 40_000


class _Reading(NamedTuple):
    """What is known of a word before its sentence is read."""

    pieces: Strings
    sources: Strings
    canonical: Strings
    #: Its analysis under each sequence of labels that it has had.
    analyses: dict[Strings, Analysis]


@dataclass(kw_only=True)
class EditSegmenter(TemplateLearner[AnalysedSentence], Segmenter):
    """Its networks are "splitter", "rewriter" and "labeler".

    It can use the resource `stems`, which gives the label of each stem that is known from elsewhere.
    """

    registered_as = "spacy_lowres.EditSegmenter.v1"
    saved = saved_as("parser", "labeler")

    epochs: int = 8
    #: For the segmenters whose mistakes on held-out text a later tagger learns from.
    understudy_epochs: int = 4
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        templates = self.templates_for(
            splitter=splitter.TEMPLATES, rewriter=rewriter.TEMPLATES, labeler=labeler.TEMPLATES
        )
        common = Settings(epochs=self.epochs, seed=self.seed, learn_rate=0.055, precision=0.08, prune=0.11)
        cutting = Crf(common.but(hidden=32, dropout=0.5, min_count=10, batch_items=350), templates["splitter"])
        rewriting = Crf(common.but(hidden=32, dropout=0.35, min_count=4), templates["rewriter"])
        labelling = Crf(common.but(hidden=48, dropout=0.35, min_count=3, batch_items=350), templates["labeler"])
        self.networks = [cutting, rewriting, labelling]
        self.parser = WordParser(splitter.Splitter(cutting), rewriter.Rewriter(rewriting))
        self.labeler = labeler.Labeler(labelling)

    def understudy(self) -> Segmenter:
        return replace(self, epochs=self.understudy_epochs)

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self.labels = self.labeler.labels

    def study(self, lessons: Sequence[AnalysedSentence], resources: Resources) -> Course:
        stems, votes = _votes(lessons)
        self.labeler.roles.learn(stems)
        return self.parser.study(votes, resources.get("stems", {}), len(lessons)) | self._label_exercises(lessons)

    def study_more(self, lessons: Sequence[AnalysedSentence]) -> Course:
        stems, votes = _votes(lessons)
        self.labeler.roles.fill_in(stems)
        return self.parser.study_more(votes) | self._label_exercises(lessons)

    def _label_exercises(self, lessons: Sequence[AnalysedSentence]) -> Course:
        words, lengths, gold = _gold(lessons)
        labels = [analysis.canonical_labels if analysis else () for analysis in gold]
        if not any(labels):
            return {}
        # Words without gold are not learned from, but their neighbours need to see them.
        parses = iter(self.parser.parse([word for word, analysis in zip(words, gold, strict=True) if not analysis]))
        morphemes = [one.canonical_morphemes if one else canonical_morphemes(next(parses)[1]) for one in gold]
        exercises = self.labeler.exercises(_splits(words, morphemes), lengths, labels, weights_of(lessons))
        self.labels = self.labeler.labels
        return {self.labeler.crf: exercises}

    def predict(self, words: Sequence[str], lengths: Lengths) -> list[Analysis]:
        return [found for span, some in blocks(lengths, _BLOCK) for found in self._predict_block(words[span], some)]

    def _predict_block(self, words: Sequence[str], lengths: Lengths) -> Iterable[Analysis]:
        keys = list(words)
        for first in starts(lengths).tolist():
            keys[first] = telling_case(words[first], opens_sentence=True)
        described = self._words(keys)
        found = self.labeler.predict(described["morphemes"], lengths)
        for word, key, reading, labels in zip(words, keys, described["reading"], found, strict=True):
            remembered = reading.analyses if word == key else {}
            yield remembered.get(labels) or remembered.setdefault(labels, self._analysis(word, reading, labels))

    def label(self, words: Sequence[str], morphemes: Sequence[Strings], lengths: Lengths) -> list[Strings]:
        """Label canonical morphemes that are given."""
        return self.labeler.predict(self.labeler.describe(_splits(_telling_cases(words, lengths), morphemes)), lengths)

    @cached_property
    def _words(self) -> WordCache:
        return WordCache(self._read, _CACHED_WORDS)

    def _read(self, words: list[str]) -> Columns:
        shown = [telling_case(word, opens_sentence=False) for word in words]
        readings = [_Reading(*parse, canonical_morphemes(parse[1]), {}) for parse in self.parser.parse(shown)]
        splits = [(word, reading.canonical) for word, reading in zip(shown, readings, strict=True)]
        return {"reading": readings, "morphemes": self.labeler.describe(splits)}

    def _analysis(self, word: str, reading: _Reading, labels: Strings) -> Analysis:
        roles, pieces, canonical = self.labeler.roles, reading.pieces, reading.canonical
        place = roles.stem_place(canonical, labels)
        kind = without_class(labels[place]) if labels else ""
        stem = roles.citation(canonical, place, kind)
        if not word.islower() and (kind in roles.capitalised or self.parser.lexicon.is_foreign(canonical[place])):
            start = fold(word).rfind(canonical[place])
            if start >= 0:
                stem = word[start : start + len(canonical[place])]
                canonical = (*canonical[:place], stem, *canonical[place + 1 :])
        written = labels
        if labels and len(pieces) < len(labels):
            written = tuple(map(labels.__getitem__, _written_places(pieces, reading.sources)))
        morphemes = pieces if "".join(pieces) == word else cut_like(word, pieces)
        return Analysis(morphemes, written, canonical, labels, noun_class(labels), stem)

    def knows(self, words: Sequence[str]) -> list[bool]:
        return [fold(word) in self.parser.known or not is_word(word) for word in words]


def _gold(lessons: Sequence[AnalysedSentence]) -> tuple[list[str], Lengths, list[Analysis | None]]:
    words, lengths = flatten(lesson.words for lesson in lessons)
    gold = [analysis and analysis.with_canonical() for lesson in lessons for analysis in lesson.analyses]
    return _telling_cases(words, lengths), lengths, gold


def _votes(lessons: Sequence[AnalysedSentence]) -> tuple[dict[Analysis, int], list[Vote]]:
    """The place of each analysis's stem, and the parses that the gold gives words."""
    words, lengths, gold = _gold(lessons)
    stems = find_stems(filter(None, gold))
    uses: defaultdict[tuple[str, Analysis], list[int]] = defaultdict(list)
    for word, analysis, lesson in zip(words, gold, np.arange(len(lessons)).repeat(lengths).tolist(), strict=True):
        if analysis and is_word(word) and "".join(analysis.canonical_morphemes).isprintable():
            uses[word, analysis].append(lesson)
    return stems, [
        Vote(gold_parse(word, analysis, stems[analysis]), sum(lessons[number].weight for number in where), where[0])
        for (word, analysis), where in uses.items()
    ]


def _splits(words: Sequence[str], morphemes: Sequence[Strings]) -> list[labeler.Split]:
    return [(word, tuple(map(fold, parts))) for word, parts in zip(words, morphemes, strict=True)]


def _telling_cases(words: Sequence[str], lengths: Lengths) -> list[str]:
    return list(map(telling_case, words, (positions(lengths) == 0).tolist()))


def _written_places(pieces: Strings, sources: Strings) -> list[int]:
    """For each piece, the place of its canonical morpheme among all of the word's."""
    places, first = [], 0
    for piece, source in zip(pieces, sources, strict=True):
        places.append(first + _most_written(piece, source) if AND in source else first)
        first += source.count(AND) + 1
    return places


@lru_cache(maxsize=2_000)
def _most_written(piece: str, source: str) -> int:
    sizes = list(map(len, align(piece, tuple(source.split(AND)))))
    return sizes.index(max(sizes))
