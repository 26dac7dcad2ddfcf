"""`lowres_tagger`: parts of speech for any language."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_lowres.pipeline.batch import Batch, add_token_extensions
from spacy_lowres.pipeline.component import Component
from spacy_lowres.pipeline.scoring import aligned_words, share
from spacy_lowres.tagging.tagger import Label, Morphemes, TaggedSentence, Tagger, Tagging

add_token_extensions(tag_confidence=0.0)


class LowresTagger(Component[Tagger]):
    """Sets `tag_`, the universal `pos_` that was learned with it, and `token._.tag_confidence`."""

    factory = "lowres_tagger"
    learner_type = Tagger
    gold_needed = "words with tags or parts of speech, such as `spacy-lowres convert` makes from a CoNLL-U file"

    def __init__(self, vocab: Vocab, name: str, learner: Tagger, *, overwrite: bool = True) -> None:
        super().__init__(vocab, name, learner)
        self.overwrite = overwrite

    def options(self) -> dict[str, Any]:
        return {"overwrite": self.overwrite}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({label.tag or label.pos for label in self._learner.labels}))

    def words(self, batch: Batch) -> list[str]:
        """The words as the learner is to read them."""
        return batch.words

    def morphemes(self, batch: Batch) -> list[Morphemes] | None:
        return None

    def lessons(self, examples: Sequence[Example]) -> Iterable[TaggedSentence]:
        batch = Batch([example.reference for example in examples])
        labels = batch.sentences([_gold_label(token) for token in batch.tokens()])
        for words, gold, weight in zip(
            batch.sentences(self.words(batch)), labels, batch.sentence_weights(), strict=True
        ):
            if any(gold):
                yield TaggedSentence(tuple(words), tuple(gold), None, weight)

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
