"""The default segmenter: cut the word, undo its sound changes, and label the morphemes in their sentence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from spacy_lowres.learn.cache import WordCache
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.learn.sequences import Lengths, blocks, flatten, positions, starts
from spacy_lowres.morphology.alignment import LONGEST_WORD, align, cut_like, fold
from spacy_lowres.morphology.labeler import Labeler
from spacy_lowres.morphology.labels import noun_class, without_class
from spacy_lowres.morphology.lexicon import Lexicon
from spacy_lowres.morphology.parses import AND, Parse, count_morphemes, gold_parse, is_plain, stem_place, telling_case
from spacy_lowres.morphology.rewriter import Rewriter
from spacy_lowres.morphology.roles import Roles
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis, Segmenter, Strings
from spacy_lowres.morphology.splitter import Splitter

_BLOCK = 600


class _Reading(NamedTuple):
    """What is known of a word before its sentence is read."""

    morphemes: Strings
    sources: Strings
    canonical: Strings
    description: bytes
    #: Its analysis under each sequence of labels that it has had.
    analyses: dict[Strings, Analysis]


@dataclass(kw_only=True)
class EditSegmenter(Segmenter):
    """`spacy_lowres.EditSegmenter.v1`. Its resource `stems` gives the kinds of stems that are known from elsewhere."""

    epochs: int = 6
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        #: Each training word's commonest parse, as a line.
        self._known: dict[str, str] = {}
        self._lexicon = Lexicon({"related": {}})
        self._labeler = Labeler(Roles())
        self._splitter: Splitter | None = None
        self._rewriter: Rewriter | None = None

    def understudy(self) -> Segmenter:
        return replace(self, epochs=max(1, self.epochs // 2))

    def fit(self, lessons: Sequence[AnalysedSentence], resources: Resources) -> None:
        words, lengths = flatten(lesson.words for lesson in lessons)
        words = list(map(telling_case, words, (positions(lengths) == 0).tolist()))
        gold = [analysis and _with_canonical(analysis) for lesson in lessons for analysis in lesson.analyses]
        weights = np.array([lesson.weight for lesson in lessons], np.float32)
        distinct = dict.fromkeys(filter(None, gold))
        counts = count_morphemes(distinct)
        stems = {analysis: stem_place(analysis, counts) for analysis in distinct}
        self._labeler.roles.learn(stems)
        self._remember(words, gold, weights.repeat(lengths).tolist(), stems)
        self._fit_words({**self._lexicon.tables["related"], **resources.get("stems", {})})
        self.__dict__.pop("_readings", None)
        if any(analysis.canonical_labels for analysis in distinct):
            unanalysed = [word for word, analysis in zip(words, gold, strict=True) if not analysis]
            guesses = (reading.canonical for reading in self._readings(unanalysed))
            morphemes = [
                tuple(map(fold, analysis.canonical_morphemes)) if analysis else next(guesses) for analysis in gold
            ]
            labels = [analysis.canonical_labels if analysis else () for analysis in gold]
            settings = self._settings(hidden=48, min_count=4, precision=0.06, prune=0.12)
            self._labeler.fit(list(zip(words, morphemes, strict=True)), lengths, labels, weights, settings)
        self.labels = self._labeler.labels

    def _settings(self, **settings: Any) -> CrfSettings:
        return CrfSettings(epochs=self.epochs, seed=self.seed, **settings)

    def _remember(
        self, words: list[str], gold: list[Analysis | None], weights: list[float], stems: dict[Analysis, int]
    ) -> None:
        """Annotators disagree, so a word is learned in its commonest analysis only."""
        totals: Counter[tuple[str, Analysis]] = Counter()
        for word, analysis, weight in zip(words, gold, weights, strict=True):
            if analysis and _is_word(word) and is_plain("".join(analysis.canonical_morphemes)):
                totals[word, analysis] += weight  # type: ignore[assignment]
        votes: defaultdict[str, Counter[Strings]] = defaultdict(Counter)
        parses: dict[tuple[str, Strings], Parse] = {}
        for (word, analysis), total in totals.most_common():
            parse = gold_parse(word, analysis, stems[analysis])
            votes[fold(word)][parse.sources] += total
            parses.setdefault((fold(word), parse.sources), parse)
        self._known |= {form: parses[form, vote.most_common(1)[0][0]].to_line() for form, vote in votes.items()}

    def _fit_words(self, related: dict[str, str]) -> None:
        parses = list(map(Parse.from_line, self._known.values()))
        self._lexicon = Lexicon.of(parses, related)
        if not parses:
            return
        parts = list(Lexicon.held_out(parses, related))
        self._splitter = Splitter.fit(parses, parts, self._settings(min_count=3, precision=0.05, prune=0.15))
        has_changes = any(parse.sources != tuple(map(fold, parse.pieces)) for parse in parses)
        settings = self._settings(min_count=3, precision=0.05, prune=0.15)
        self._rewriter = Rewriter.fit(parses, parts, settings) if has_changes else None

    def predict(self, words: Sequence[str], lengths: Lengths) -> list[Analysis]:
        keys = list(words)
        for first in starts(lengths).tolist():
            keys[first] = f"\x00{keys[first]}"
        analyses: list[Analysis] = []
        for span, block_lengths in blocks(lengths, _BLOCK):
            readings = self._readings(keys[span])
            labels = self._labeler.predict([reading.description for reading in readings], block_lengths)
            analyses += [
                reading.analyses.get(found) or self._analysis(reading, found)
                for reading, found in zip(readings, labels, strict=True)
            ]
        return analyses

    def label(self, words: Sequence[str], morphemes: Sequence[Strings], lengths: Lengths) -> list[Strings]:
        """Label canonical morphemes that are given."""
        words = list(map(telling_case, words, (positions(lengths) == 0).tolist()))
        pairs = [(word, tuple(map(fold, given))) for word, given in zip(words, morphemes, strict=True)]
        return self._labeler.predict(self._labeler.describe(pairs), lengths)

    @cached_property
    def _readings(self) -> WordCache[_Reading]:
        return WordCache(self._read, capacity=40_000)

    def _read(self, keys: list[str]) -> list[_Reading]:
        """A key is a word, with a null before it where it opens a sentence."""
        words = [key[1:] if key[0] == "\x00" and len(key) > 1 else key for key in keys]
        shown = [telling_case(word, word is not key) for word, key in zip(words, keys, strict=True)]
        parses = self._parse(shown)
        canonical = [
            tuple(AND.join(sources).split(AND)) if len(pieces) > 1 or is_plain(pieces[0]) else sources
            for pieces, sources in parses
        ]
        descriptions = self._labeler.describe(list(zip(shown, canonical, strict=True)))
        return [
            _Reading(
                pieces if word.islower() and word.isascii() and "".join(pieces) == word else cut_like(word, pieces),
                sources,
                morphemes,
                description,
                {},
            )
            for word, (pieces, sources), morphemes, description in zip(
                words, parses, canonical, descriptions, strict=True
            )
        ]

    def _parse(self, words: list[str]) -> list[tuple[Strings, Strings]]:
        """Each word's pieces and their sources, as `Parse` has them."""
        forms = list(map(fold, words))
        parses: list[tuple[Strings, Strings]] = []
        new = []
        for number, (word, form) in enumerate(zip(words, forms, strict=True)):
            line = self._known.get(form)
            parses.append(Parse.from_line(line)[:2] if line else ((form,), (form,)))
            if not line and _is_word(word):
                new.append(number)
        if new and self._splitter:
            cuts = self._splitter.cuts([words[number] for number in new], self._lexicon)
            pieces = [
                tuple([forms[number][start:end] for start, end in pairwise(places)])
                for number, places in zip(new, cuts, strict=True)
            ]
            sources = self._rewriter.sources(pieces, self._lexicon) if self._rewriter else pieces
            for number, parse in zip(new, zip(pieces, sources, strict=True), strict=True):
                parses[number] = parse
        return parses

    def _analysis(self, reading: _Reading, labels: Strings) -> Analysis:
        roles, morphemes, canonical = self._labeler.roles, reading.morphemes, reading.canonical
        place = roles.stem_place(canonical, labels)
        kind = without_class(labels[place]) if labels else ""
        stem = roles.citation(canonical, place, kind)
        word = "".join(morphemes)
        if not word.islower() and (kind in roles.capitalised or self._lexicon.is_foreign(canonical[place])):
            start = fold(word).rfind(canonical[place])
            if start >= 0:
                stem = word[start : start + len(canonical[place])]
                canonical = (*canonical[:place], stem, *canonical[place + 1 :])
        written = labels if len(canonical) == len(morphemes) else _written_labels(reading, labels)
        analysis = reading.analyses[labels] = Analysis(morphemes, written, canonical, labels, noun_class(labels), stem)
        return analysis

    def knows(self, words: Sequence[str]) -> list[bool]:
        return [fold(word) in self._known or not _is_word(word) for word in words]

    def to_state(self) -> State:
        labeler = self._labeler
        return {
            "known": "\n".join(f"{form}\n{line}" for form, line in sorted(self._known.items())),
            "lexicon": self._lexicon.tables,
            "splitter": self._splitter and self._splitter.crf.to_state(),
            "rewriter": self._rewriter and {"edits": self._rewriter.edits, "crf": self._rewriter.crf.to_state()},
            "roles": vars(labeler.roles),
            "labels": labeler.labels,
            "labeler": labeler.crf and labeler.crf.to_state(),
        }

    def load_state(self, state: State) -> None:
        lines = state["known"].split("\n")
        self._known = dict(zip(lines[::2], lines[1::2], strict=False))
        self._lexicon = Lexicon(state["lexicon"])
        self._splitter = state["splitter"] and Splitter(Crf.from_state(state["splitter"]))
        if rewriter := state["rewriter"]:
            self._rewriter = Rewriter(list(map(tuple, rewriter["edits"])), Crf.from_state(rewriter["crf"]))
        self.labels = state["labels"]
        self._labeler = Labeler(
            Roles(**state["roles"]), self.labels, state["labeler"] and Crf.from_state(state["labeler"])
        )


def _is_word(text: str) -> bool:
    """Whether it may have several morphemes. Numbers, punctuation and addresses are left whole."""
    if len(text) > LONGEST_WORD:
        return False
    return text.isalpha() or (any(map(str.isalpha, text)) and is_plain(text) and "@" not in text and "//" not in text)


def _with_canonical(analysis: Analysis) -> Analysis:
    """A corpus of written morphemes only: they are canonical too."""
    if analysis.canonical_morphemes:
        return analysis
    return analysis._replace(canonical_morphemes=analysis.morphemes, canonical_labels=analysis.morpheme_labels)


def _written_labels(reading: _Reading, labels: Strings) -> Strings:
    """A piece that stands for several morphemes takes the label of the one that shows most in it."""
    if not labels:
        return ()
    written, first = [], 0
    for piece, source in zip(reading.morphemes, reading.sources, strict=True):
        count = source.count(AND) + 1
        sizes = list(map(len, align(piece, reading.canonical[first : first + count]))) if count > 1 else [1]
        written.append(labels[first + sizes.index(max(sizes))])
        first += count
    return tuple(written)
