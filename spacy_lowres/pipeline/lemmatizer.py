"""`lowres_lemmatizer`: lemmas as a dictionary cites them, for any language."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, MORPH, POS
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lowres.features.sequences import numbered
from spacy_lowres.lemmas.lemmatizer import EditLemmatizer, Entry, Lemmas
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.component import Component
from spacy_lowres.pipeline.scoring import CONTENT_WORDS, aligned_words, share


class Lemmatizer(Component[EditLemmatizer]):
    """Sets `lemma_`, going by the `pos_` and `morph` of a tagger and the spellings of a restorer, if they ran before.

    It adds its learner's `features` to `morph`, but changes none that are there.
    """

    factory = "lowres_lemmatizer"
    learner_type = EditLemmatizer
    gold_needed = "words with lemmas, as in column 3 of CoNLL-U"
    resource_of_lessons = "lexicon"
    option_names = ("overwrite",)
    overwrite: bool

    def lessons(self, examples: Sequence[Example]) -> Iterable[Entry]:
        tokens = (token for example in examples for token in example.reference)
        return (Entry(token.text, token.lemma_, token.pos_, str(token.morph)) for token in tokens if token.lemma)

    def correct(self, examples: Sequence[Example]) -> None:
        self.update(examples)

    def update(self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **_: Any) -> dict:
        """Adds new words to the lexicon. There is no loss."""
        if new := [lesson for lesson in self.lessons(list(examples)) if lesson not in self._seen]:
            self._fit(new, {}, None)
            self._seen.update(new)
        return {} if losses is None else losses

    def predict(self, docs: Sequence[Doc]) -> tuple[Batch, Lemmas]:
        batch, strings = Batch(docs), docs[0].vocab.strings
        parts_of_speech, morphs = batch.get([POS, MORPH]).T.tolist()
        names = {key: strings[key] for key in {*parts_of_speech, *morphs}}
        distinct, places = numbered(list(zip(batch.restored_words(), parts_of_speech, morphs, strict=True)))
        words = [(word, names[pos], names[morph]) for word, pos, morph in distinct]
        return batch, self.learner.predict(words, places, lambda: batch.lengths)

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Batch, Lemmas]) -> None:
        (batch, found), vocab = predictions, docs[0].vocab
        morph_keys = {morph: vocab.morphology.add(morph) if morph else 0 for morph in set(found.morphs)}
        lemmas = np.array([*map(vocab.strings.add, found.lemmas)], np.uint64)[found.lemma_places]
        morphs = np.array([*map(morph_keys.get, found.morphs)], np.uint64)[found.morph_places]
        if not self.overwrite:
            (present,) = batch.get([LEMMA]).T
            lemmas = np.where(present, present, lemmas)
        batch.set([LEMMA, MORPH], np.column_stack([lemmas, morphs]))

    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        """Letter case does not count."""
        pairs = [(gold, found) for gold, found in aligned_words(examples) if gold.lemma]
        right = [found is not None and found.lemma_.lower() == gold.lemma_.lower() for gold, found in pairs]
        content = (is_right for is_right, (gold, _) in zip(right, pairs, strict=True) if gold.pos_ in CONTENT_WORDS)
        return {"lemma_acc": share(right), "lemma_content_acc": share(content)}
