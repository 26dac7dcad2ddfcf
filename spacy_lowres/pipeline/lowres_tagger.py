"""`lowres_tagger`: parts of speech for any language."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import islice, takewhile
from typing import Any

import numpy as np
from spacy.attrs import POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_lowres.glossary import teach_spacy
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.component import Component
from spacy_lowres.pipeline.extensions import add_token_extensions
from spacy_lowres.pipeline.morpheme_segmenter import MorphemeSegmenter
from spacy_lowres.pipeline.scoring import aligned_words, share
from spacy_lowres.tagging.tagger import Label, Morphemes, TaggedSentence, Tagger, Tagging

add_token_extensions(tag_confidence=0.0)
teach_spacy()


class LowresTagger(Component[Tagger]):
    """Sets `tag_`, the universal `pos_` that was learned with it, and `token._.tag_confidence`.

    After a `morpheme_segmenter` it reads the morphemes too, and learns from those that the segmenter finds in
    sentences held out from it.
    """

    factory = "lowres_tagger"
    learner_type = Tagger
    option_names = ("overwrite",)
    overwrite = True
    gold_needed = "words with tags or parts of speech, such as `spacy-lowres convert` makes from a CoNLL-U file"
    _segmenter: MorphemeSegmenter | None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({label.tag or label.pos for label in self._learner.labels}))

    def words(self, batch: Batch) -> list[str]:
        """The words as the learner is to read them."""
        return batch.words

    def morphemes(self, batch: Batch) -> list[Morphemes] | None:
        """What a segmenter has set, if one has run."""
        morphemes = batch.get_extension("canonical_morphemes", ())
        return (
            list(zip(morphemes, batch.get_extension("canonical_labels", ()), strict=True)) if any(morphemes) else None
        )

    def rehearse_upstream(self, examples: Sequence[Example], nlp: Language) -> None:
        earlier = takewhile(lambda component: component is not self, (component for _, component in nlp.components))
        self._segmenter = next((component for component in earlier if isinstance(component, MorphemeSegmenter)), None)

    def _reset(self, start: bytes | None) -> None:
        super()._reset(start)
        self._segmenter = None

    def _learn(self) -> None:
        if self._segmenter is not None:
            lessons: list[TaggedSentence] = self._lessons  # type: ignore[assignment]
            analyses = iter(self._segmenter.held_out_analyses([lesson.words for lesson in lessons]))
            found = ((analysis.canonical_morphemes, analysis.canonical_labels) for analysis in analyses)
            self._lessons = [lesson._replace(morphemes=tuple(islice(found, len(lesson.words)))) for lesson in lessons]
        super()._learn()

    def fingerprint(self, lesson: TaggedSentence) -> Hashable:
        return lesson._replace(morphemes=None)

    def lessons(self, examples: Sequence[Example]) -> Iterable[TaggedSentence]:
        batch = Batch([example.reference for example in examples])
        labels = batch.sentences([_gold_label(token) for token in batch.tokens()])
        # Gold morphemes would teach too much trust, so only what an annotating segmenter predicted is taken.
        predicted = Batch([example.predicted for example in examples])
        morphemes = self.morphemes(predicted) if predicted.words == batch.words else None
        for words, gold, found, weight in zip(
            batch.sentences(self.words(batch)),
            labels,
            batch.sentences(morphemes or []),
            batch.sentence_weights(),
            strict=True,
        ):
            if any(gold):
                yield TaggedSentence(tuple(words), tuple(gold), tuple(found) or None, weight)

    def prepare(self, learner: Tagger) -> None:
        add = self.vocab.strings.add
        rows = [(add(label.tag or label.pos), POS_IDS[label.pos]) for label in learner.labels]
        self._attributes = np.array(rows, np.uint64)

    def predict(self, docs: Sequence[Doc]) -> tuple[Batch, Tagging]:
        batch = Batch(docs)
        return batch, self.learner.predict(self.words(batch), batch.lengths, self.morphemes(batch))

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Batch, Tagging]) -> None:
        batch, tagging = predictions
        batch.set([TAG, POS], self._attributes[tagging.labels], overwrite=self.overwrite)
        batch.set_extensions(tag_confidence=tagging.confidences.tolist())

    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        pairs = [(gold, found) for gold, found in aligned_words(examples) if _gold_label(gold)]
        right = [found is not None and found.tag_ == (gold.tag_ or gold.pos_) for gold, found in pairs]
        known = self.learner.knows([gold.text for gold, _ in pairs])
        return {
            "tag_acc": share(right),
            "tag_unknown_acc": share(is_right for is_right, is_known in zip(right, known, strict=True) if not is_known),
            "pos_acc": share(found is not None and found.pos == gold.pos for gold, found in pairs if gold.pos),
        }


def _gold_label(token: Token) -> Label | None:
    return Label(token.tag_, token.pos_) if token.tag or token.pos else None
