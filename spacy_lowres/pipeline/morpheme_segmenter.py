"""`morpheme_segmenter`: morphemes, their labels, the noun class and the stem."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, MORPH, POS
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_lowres.errors import LowresError
from spacy_lowres.features.sequences import flatten, numbered
from spacy_lowres.glossing.glosser import Glosser
from spacy_lowres.glossing.gold import has_glosses
from spacy_lowres.glossing.leipzig import is_unknown
from spacy_lowres.learn.learner import Course, Resources, folds
from spacy_lowres.learn.saved import State
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.corrections import Corrections
from spacy_lowres.morphology.edit_segmenter import EditSegmenter
from spacy_lowres.morphology.measures import aligned_share, span_f_score
from spacy_lowres.morphology.nguni.concords import LANGUAGES
from spacy_lowres.morphology.noun_classes import single_labels
from spacy_lowres.morphology.segmenter import AnalysedSentence, Analysis, Segmenter, Strings
from spacy_lowres.pipeline import weights_file
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.component import Component
from spacy_lowres.pipeline.extensions import add_token_extensions
from spacy_lowres.pipeline.scoring import aligned_words, share

_BUILT_IN = ("stem", "pos", "features")
_EXTENSIONS = {name: default for name, default in Analysis._field_defaults.items() if name not in _BUILT_IN}
_FOLDS = 3

add_token_extensions(**_EXTENSIONS)


class MorphemeSegmenter(Component[Segmenter]):
    """Sets `lemma_` to the stem, and on `token._`: `morphemes`, which join back to the token, `morpheme_labels`,
    `canonical_morphemes`, `canonical_labels` and `noun_class`. The Nguni analyser sets `pos_` and `morph` too.

    Gold goes in the same places, and may be partial: surface morphemes alone are enough.
    """

    factory = "morpheme_segmenter"
    learner_type = Segmenter
    option_names = ("overwrite",)
    overwrite = True
    #: Its lessons and resources, and the weights that it went on from.
    _last_fit: tuple[list[AnalysedSentence], Resources, bytes | None]
    _corrections: Corrections
    gold_needed = "words with morphemes, such as `spacy-lowres convert` makes from a SADiLaR file or a word list"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(self._learner.labels))

    def lessons(self, examples: Sequence[Example]) -> Iterable[AnalysedSentence]:
        batch = Batch([example.reference for example in examples])
        analyses = batch.sentences([_gold_analysis(token, self._learner.learns_from_stems) for token in batch.tokens()])
        for words, gold, weight in zip(batch.sentences(batch.words), analyses, batch.sentence_weights(), strict=True):
            if any(gold):
                yield AnalysedSentence(tuple(words), tuple(gold), weight)

    def predict(self, docs: Sequence[Doc]) -> tuple[Batch, list[Analysis]]:
        batch = Batch(docs)
        analyses = self.learner.predict(batch.words, batch.lengths)
        return batch, self._corrections.applied(batch.words, batch.lengths, analyses)

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Batch, list[Analysis]]) -> None:
        batch, analyses = predictions
        if analyses:
            columns = dict(zip(Analysis._fields, zip(*analyses, strict=True), strict=True))
            stems, parts_of_speech, features = map(columns.pop, _BUILT_IN)
            # Only the glosser has these to give, and the others should not pay for setting them.
            if not any(columns["morpheme_confidence"]):
                del columns["morpheme_joints"], columns["morpheme_confidence"]
            batch.set_extensions(**columns)
            lemmas = np.fromiter(map(docs[0].vocab.strings.add, stems), np.uint64)
            batch.set([LEMMA], lemmas[:, None], overwrite=self.overwrite)
            if any(parts_of_speech):
                kinds, places = numbered(list(zip(parts_of_speech, features, strict=True)))
                rows = [(POS_IDS[pos], docs[0].vocab.morphology.add(morph)) for pos, morph in kinds]
                batch.set([POS, MORPH], np.array(rows, np.uint64)[places], overwrite=self.overwrite)

    def correct(self, examples: Sequence[Example]) -> None:
        """What the learner would still get wrong is remembered."""
        lessons = list(map(_finished, self.lessons(examples)))
        was_known = self.learner.knows(flatten(lesson.words for lesson in lessons)[0])
        super().correct(examples)
        self._corrections.learn(lessons, self.learner, was_known)

    def _backprop(self, examples: Sequence[Example], homework: Course, drop: float) -> float:
        self._corrections.forget(self.lessons(examples))
        return super()._backprop(examples, homework, drop)

    def _contents(self) -> State:
        return super()._contents() | ({"corrections": self._corrections.by_word} if self._corrections.by_word else {})

    def _take_contents(self, contents: State, origin: str) -> None:
        super()._take_contents(contents, origin)
        self._corrections.by_word = contents.get("corrections", {})

    def _fit(self, lessons: list[AnalysedSentence], resources: Resources, nlp: Language | None) -> None:
        if nlp is not None and not self._is_trained:
            self._choose_learner(lessons, nlp)
        start = self.to_bytes() if self._is_trained else None
        super()._fit(lessons, resources, nlp)
        self._corrections.forget(lessons)
        self._last_fit = lessons, resources, start

    def _choose_learner(self, lessons: list[AnalysedSentence], nlp: Language) -> None:
        """Where the config names none: the glosser, unless labels are a few categories or it is a Nguni word list."""
        # Other settings are the EditSegmenter's own, so whoever changed one means to have it.
        learner = self._learner
        if type(learner) is not EditSegmenter or replace(learner, epochs=0, seed=0) != EditSegmenter(epochs=0):
            return
        has_labels = any(one and one.with_canonical().canonical_labels for lesson in lessons for one in lesson.analyses)
        if has_glosses(lessons) if has_labels else nlp.lang not in LANGUAGES:
            self._take_learner({"@misc": Glosser.registered_as}, nlp)

    def _adopt(self, learner: Segmenter, *, is_trained: bool = True) -> None:
        super()._adopt(learner, is_trained=is_trained)
        self._last_fit = [], {}, None
        if not is_trained:
            self._corrections = Corrections()

    def held_out_analyses(self, sentences: Sequence[Strings]) -> list[Analysis]:
        """Analyse training sentences as if they were new, so that a later component learns how far to trust this one.

        Each part of them is analysed by an understudy that has learned only from the rest. With nothing to leave out,
        as when the component is frozen, it analyses them itself.
        """
        lessons, resources, start = self._last_fit
        counts = Counter(fold(word) for words in sentences for word in words)
        analyses: list[Analysis] = []
        for part in folds(len(sentences), _FOLDS):
            words, lengths = flatten(sentences[part])
            # A word list gives the answers away too, for the words that no other part has.
            own_words = [(form,) for form, count in Counter(map(fold, words)).items() if count == counts[form]]
            hidden = {*(tuple(map(fold, sentence)) for sentence in sentences[part]), *own_words}
            others = [lesson for lesson in lessons if tuple(map(fold, lesson.words)) not in hidden]
            if 0 < len(others) < len(lessons) and (learner := self._learner.understudy()):
                if start:
                    learner.load_state(weights_file.decode(start, self.name)["state"])
                learner.fit(others, resources)
            else:
                learner = self.learner
            analyses += learner.predict(words, lengths)
        return analyses

    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        words, pairs = [], []
        for token, found in aligned_words(examples):
            if gold := _gold_analysis(token, self._learner.learns_from_stems):
                words.append(token.text)
                pairs.append((gold, _analysis(found) if found is not None else Analysis()))
        unknown = [pair for pair, is_known in zip(pairs, self.learner.knows(words), strict=True) if not is_known]
        return {
            **{f"{name}_acc": score for name, score in _scores(pairs).items()},
            **{f"{name}_unknown_acc": score for name, score in _scores(unknown).items()},
            "morpheme_span_f": span_f_score(
                (gold.morphemes, found.morphemes) for gold, found in pairs if gold.morphemes
            ),
        }


def _finished(lesson: AnalysedSentence) -> AnalysedSentence:
    """Without the gold that still lacks a gloss."""
    kept = (None if gold and any(map(is_unknown, gold.canonical_labels)) else gold for gold in lesson.analyses)
    return lesson._replace(analyses=tuple(kept))


def _scores(pairs: Sequence[tuple[Analysis, Analysis]]) -> dict[str, float | None]:
    def agreement(field: str, read: Any = tuple) -> float | None:
        values = ((getattr(gold, field), getattr(found, field)) for gold, found in pairs)
        return aligned_share((read(gold), read(found)) for gold, found in values if gold)

    labels = "canonical_labels" if any(gold.canonical_labels for gold, _ in pairs) else "morpheme_labels"
    return {
        "morpheme": agreement("morphemes"),
        "canonical": agreement("canonical_morphemes"),
        "morpheme_label": agreement(labels, single_labels),
        "gloss": share(
            gold.canonical_labels == found.canonical_labels for gold, found in pairs if gold.canonical_labels
        ),
        "noun_class": share(gold.noun_class == found.noun_class for gold, found in pairs if gold.noun_class),
        "stem": share(fold(gold.stem) == fold(found.stem) for gold, found in pairs if gold.stem),
    }


def _analysis(token: Token) -> Analysis:
    extensions = token._
    lists = {name: extensions.get(name) for name, default in _EXTENSIONS.items() if default == ()}
    return Analysis(
        **lists, noun_class=extensions.noun_class, stem=token.lemma_, pos=token.pos_, features=str(token.morph)
    )


def _gold_analysis(token: Token, stem_will_do: bool) -> Analysis | None:
    gold = _analysis(token)
    if gold.morphemes and fold("".join(gold.morphemes)) != fold(token.text):
        raise LowresError(
            f"The morphemes {gold.morphemes} do not join back to {token.text!r}. "
            "Morphemes that differ from the spelling belong in token._.canonical_morphemes."
        )
    for morphemes, labels in (gold[:2], gold[2:4]):
        if not all(morphemes) or (labels and len(labels) != len(morphemes)):
            raise LowresError(
                f"{token.text!r} has an empty morpheme, or not one label for each: {morphemes}, {labels}."
            )
    return gold if gold.morphemes or gold.canonical_morphemes or (stem_will_do and gold.stem and gold.pos) else None
