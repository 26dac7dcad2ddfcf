"""The default segmenter: cut the word, undo its sound changes, and label the morphemes in their sentence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.sequences import Lengths, blocks, flatten, positions, starts
from spacy_lowres.learn.crf import CrfSettings
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.learn.sizing import sized_for
from spacy_lowres.morphology.alignment import align, cut_like, fold
from spacy_lowres.morphology.labeler import Labeler
from spacy_lowres.morphology.noun_classes import noun_class, without_class
from spacy_lowres.morphology.parses import AND, canonical_morphemes, find_stems, gold_parse, is_word, telling_case
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis, Segmenter, Strings
from spacy_lowres.morphology.stems import describe
from spacy_lowres.morphology.word_parser import WordParser

_BLOCK = 600
_CACHED_WORDS = 40_000


class _Reading(NamedTuple):
    """What is known of a word before its sentence is read."""

    pieces: Strings
    sources: Strings
    canonical: Strings
    description: bytes
    #: Its analysis under each sequence of labels that it has had.
    analyses: dict[Strings, Analysis]


@dataclass(kw_only=True)
class EditSegmenter(Segmenter):
    """`spacy_lowres.EditSegmenter.v1`. It can use the resource `stems`, from `describe_stems` on a sister language."""

    #: For a corpus of some thousands of words. A smaller one gets more.
    epochs: int = 8
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self._parser = WordParser()
        self._labeler = Labeler()
        self._readings = WordCache(self._read, _CACHED_WORDS)

    def understudy(self) -> Segmenter:
        return replace(self, epochs=max(1, self.epochs // 2))

    def fit(self, lessons: Sequence[AnalysedSentence], resources: Resources) -> None:
        words, lengths = flatten(lesson.words for lesson in lessons)
        words = _telling_cases(words, lengths)
        gold = [analysis and _with_canonical(analysis) for lesson in lessons for analysis in lesson.analyses]
        weights = np.array([lesson.weight for lesson in lessons], np.float32).repeat(lengths)
        stems = find_stems(filter(None, gold))
        totals: defaultdict[tuple[str, Analysis], float] = defaultdict(float)
        for word, analysis, weight in zip(words, gold, weights.tolist(), strict=True):
            if analysis and is_word(word) and "".join(analysis.canonical_morphemes).isprintable():
                totals[word, analysis] += weight
        parses = ((gold_parse(word, analysis, stems[analysis]), total) for (word, analysis), total in totals.items())
        self._parser.fit(parses, resources.get("stems", {}), self._settings)
        self._labeler.roles.learn(stems)
        self._readings = WordCache(self._read, _CACHED_WORDS)

        labels = [analysis.canonical_labels if analysis else () for analysis in gold]
        if any(labels):
            # Words without gold are not learned from, but their neighbours need to see them.
            guesses = iter(self._readings([word for word, analysis in zip(words, gold, strict=True) if not analysis]))
            morphemes = [analysis.canonical_morphemes if analysis else next(guesses).canonical for analysis in gold]
            settings = self._settings(sum(map(len, labels)), hidden=48, dropout=0.35, min_count=3, batch_items=350)
            self._labeler.fit(words, morphemes, lengths, labels, weights, settings)
        self.labels = self._labeler.labels

    def _settings(self, items: int, **settings: Any) -> CrfSettings:
        common = CrfSettings(epochs=self.epochs, seed=self.seed, learn_rate=0.055, precision=0.08, prune=0.11)
        return sized_for(replace(common, **settings), items)

    def predict(self, words: Sequence[str], lengths: Lengths) -> list[Analysis]:
        analyses: list[Analysis] = []
        for span, block_lengths in blocks(lengths, _BLOCK):
            analyses += self._predict_block(words[span], block_lengths)
        return analyses

    def _predict_block(self, words: Sequence[str], lengths: Lengths) -> Iterable[Analysis]:
        keys = list(words)
        for first in starts(lengths).tolist():
            keys[first] = telling_case(words[first], opens_sentence=True)
        readings = self._readings(keys)
        found = self._labeler.predict([reading.description for reading in readings], lengths)
        for word, key, reading, labels in zip(words, keys, readings, found, strict=True):
            remembered = reading.analyses if word == key else {}
            yield remembered.get(labels) or remembered.setdefault(labels, self._analysis(word, reading, labels))

    def label(self, words: Sequence[str], morphemes: Sequence[Strings], lengths: Lengths) -> list[Strings]:
        """Label canonical morphemes that are given."""
        lower = [tuple(map(fold, given)) for given in morphemes]
        return self._labeler.predict(self._labeler.describe(_telling_cases(words, lengths), lower), lengths)

    def _read(self, words: list[str]) -> list[_Reading]:
        shown = [telling_case(word, opens_sentence=False) for word in words]
        parses = self._parser.parse(shown)
        canonical = [canonical_morphemes(sources) for _, sources in parses]
        descriptions = self._labeler.describe(shown, canonical)
        return [
            _Reading(*parse, morphemes, description, {})
            for parse, morphemes, description in zip(parses, canonical, descriptions, strict=True)
        ]

    def _analysis(self, word: str, reading: _Reading, labels: Strings) -> Analysis:
        roles, pieces, canonical = self._labeler.roles, reading.pieces, reading.canonical
        place = roles.stem_place(canonical, labels)
        kind = without_class(labels[place]) if labels else ""
        stem = roles.citation(canonical, place, kind)
        if not word.islower() and (kind in roles.capitalised or self._parser.lexicon.is_foreign(canonical[place])):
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
        return [fold(word) in self._parser.known or not is_word(word) for word in words]

    def to_state(self) -> State:
        return {"parser": self._parser.to_state(), "labeler": self._labeler.to_state()}

    def load_state(self, state: State) -> None:
        self._parser = WordParser.from_state(state["parser"])
        self._labeler = Labeler.from_state(state["labeler"])
        self.labels = self._labeler.labels


def describe_stems(analyses: Iterable[Analysis]) -> dict[str, str]:
    """The written stems of a corpus with their kinds, for the segmenter of a sister language."""
    stems = find_stems(map(_with_canonical, analyses))
    parses = {gold_parse(fold("".join(analysis.morphemes)), analysis, stem): 0 for analysis, stem in stems.items()}
    return describe((parse.pieces[parse.stem], parse.kinds[parse.stem]) for parse in parses)


def _telling_cases(words: Sequence[str], lengths: Lengths) -> list[str]:
    return list(map(telling_case, words, (positions(lengths) == 0).tolist()))


def _with_canonical(analysis: Analysis) -> Analysis:
    """In a corpus of written morphemes only, they are canonical too."""
    if analysis.canonical_morphemes:
        return analysis
    return analysis._replace(canonical_morphemes=analysis.morphemes, canonical_labels=analysis.morpheme_labels)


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
