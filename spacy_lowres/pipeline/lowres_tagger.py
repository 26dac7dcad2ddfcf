"""`lowres_tagger`: parts of speech for any language."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from typing import Any

import numpy as np
from spacy.attrs import POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_lowres.glossary import teach_spacy
from spacy_lowres.learn.learner import Resources
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.extensions import add_token_extensions
from spacy_lowres.pipeline.morpheme_segmenter import MorphemeSegmenter
from spacy_lowres.pipeline.scoring import aligned_words, share
from spacy_lowres.pipeline.word_tagger import WordTagger
from spacy_lowres.tagging.tagger import Label, Morphemes, TaggedSentence, Tagger, Tagging

_POS_NAMES = {number: name for name, number in POS_IDS.items()}

add_token_extensions(tag_confidence=0.0)
teach_spacy()


class LowresTagger(WordTagger[Tagger]):
    """Sets `tag_`, the universal `pos_` that was learned with it, and `token._.tag_confidence`.

    After a `morpheme_segmenter` it reads the morphemes too, and learns from those that the segmenter finds in
    sentences held out from it.
    """

    factory = "lowres_tagger"
    learner_type = Tagger
    option_names = ("overwrite", "tok2vec")
    overwrite = True
    gold_needed = "words with tags or parts of speech, such as `spacy-lowres convert` makes from a CoNLL-U file"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({label.tag or label.pos for label in self._learner.labels}))

    def words(self, batch: Batch) -> list[str]:
        """The words as the learner is to read them."""
        return batch.words

    def morphemes(self, batch: Batch) -> list[Morphemes] | None:
        """What a segmenter has set, if one has run."""
        morphemes = batch.get_extension("canonical_morphemes", ())
        if not any(morphemes):
            return None
        labels = batch.get_extension("canonical_labels", ())
        parts_of_speech = map(_POS_NAMES.__getitem__, batch.get([POS]).ravel().tolist())
        return list(map(Morphemes, morphemes, labels, parts_of_speech))

    def _fit(self, lessons: list[TaggedSentence], resources: Resources, nlp: Language | None) -> None:
        """spaCy runs no earlier component while it initializes, so the segmenter is asked here."""
        earlier = takewhile(lambda component: component is not self, dict(nlp.components if nlp else ()).values())
        if segmenter := next((component for component in earlier if isinstance(component, MorphemeSegmenter)), None):
            analyses = iter(segmenter.held_out_analyses([lesson.words for lesson in lessons]))
            found = (Morphemes(one.canonical_morphemes, one.canonical_labels, one.pos) for one in analyses)
            lessons = [lesson._replace(morphemes=tuple(islice(found, len(lesson.words)))) for lesson in lessons]
        super()._fit(lessons, resources, nlp)

    def lessons_by_sentence(self, batch: Batch, examples: Sequence[Example]) -> Iterable[TaggedSentence | None]:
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
            yield TaggedSentence(tuple(words), tuple(gold), tuple(found) or None, weight) if any(gold) else None

    def label_attributes(self, vocab: Vocab) -> list[tuple[int, ...]]:
        return [
            (vocab.strings.add(label.tag or label.pos), POS_IDS.get(label.pos, 0)) for label in self._learner.labels
        ]

    def predict(self, docs: Sequence[Doc]) -> tuple[Batch, Tagging]:
        batch = Batch(docs)
        tagging = self.learner.predict(self.words(batch), batch.lengths, self.morphemes(batch), **self.offsets(batch))
        return batch, tagging

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Batch, Tagging]) -> None:
        batch, tagging = predictions
        rows = self.attributes(docs[0].vocab)[tagging.labels]
        # A label without a part of speech of its own leaves the word's as it is.
        if not rows[:, 1].all():
            rows[:, 1] = np.where(rows[:, 1], rows[:, 1], batch.get([POS]).ravel())
        batch.set([TAG, POS], rows, overwrite=self.overwrite)
        batch.set_extensions(tag_confidence=tagging.confidences.tolist())

    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        pairs = [(gold, found) for gold, found in aligned_words(examples) if _gold_label(gold)]
        # Where the gold has only a part of speech, a finer tag that goes with it is right too.
        right = [
            found is not None and (gold.tag_ or gold.pos_) == (found.tag_ if gold.tag else found.pos_)
            for gold, found in pairs
        ]
        known = self.learner.knows([gold.text for gold, _ in pairs])
        return {
            "tag_acc": share(right),
            "tag_unknown_acc": share(is_right for is_right, is_known in zip(right, known, strict=True) if not is_known),
            "pos_acc": share(found is not None and found.pos == gold.pos for gold, found in pairs if gold.pos),
        }


def _gold_label(token: Token) -> Label | None:
    return Label(token.tag_, token.pos_) if token.tag or token.pos else None
