"""`lowres_ner`: people, places and organisations, or whatever entities it is taught."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB
from spacy.scorer import get_ner_prf
from spacy.tokens import Doc, Span, Token
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_lowres import bundled
from spacy_lowres.features.sequences import positions, sizes_of
from spacy_lowres.learn.learner import Resources
from spacy_lowres.pipeline import weights_file
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.word_tagger import WordTagger
from spacy_lowres.tagging.tagger import Label, TaggedSentence, Tagger, Tagging

_OUTSIDE = "O"


class LowresNer(WordTagger[Tagger]):
    """Sets `doc.ents`. Entities that are already set stay, and none is found across them."""

    factory = "lowres_ner"
    learner_type = Tagger
    gold_needed = "words with entities, such as `spacy-lowres convert` makes from a file of words and IOB tags"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({label.tag[2:] for label in self._learner.labels} - {""}))

    def default_resources(self) -> Resources:
        """The lists of the bundled pipeline for the language, if there is one."""
        folder = bundled.folder_of(self.vocab.lang) if self.vocab.lang in bundled.names() else None
        if not (folder and (file := folder / self.factory / "weights").is_file()) or self._is_trained:
            return {}
        state = weights_file.decode(file.read_bytes(), str(file))["state"]
        return {"names": state["names"], "words": state["common_words"]}

    def lessons_by_sentence(self, batch: Batch, examples: Sequence[Example]) -> Iterable[TaggedSentence | None]:
        labels = batch.sentences(list(map(_gold_label, batch.tokens())))
        for words, gold, weight in zip(batch.sentences(batch.words), labels, batch.sentence_weights(), strict=True):
            yield TaggedSentence(tuple(words), tuple(gold), None, weight) if any(gold) else None

    def label_attributes(self, vocab: Vocab) -> list[tuple[int, ...]]:
        """Its kind of entity, and whether it is the first word of one."""
        return [(vocab.strings.add(label.tag[2:]), label.tag[0] in "BU") for label in self._learner.labels]

    def predict(self, docs: Sequence[Doc]) -> tuple[Batch, Tagging]:
        batch = Batch(docs)
        return batch, self.learner.predict(batch.words, batch.lengths, None, **self.offsets(batch))

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Batch, Tagging]) -> None:
        batch, tagging = predictions
        found: list[list[Span]] = [[] for _ in docs]
        for number, start, end, kind in self._spans(batch, tagging):
            found[number].append(Span(docs[number], start, end, kind))
        for doc, spans in zip(docs, found, strict=True):
            if doc.has_annotation("ENT_IOB"):
                is_taken = doc.to_array(ENT_IOB) % 2  # type: ignore[call-overload]  # B is 3 and I is 1.
                spans = [*doc.ents, *(span for span in spans if not is_taken[span.start : span.end].any())]
            doc.set_ents(spans)

    def _spans(self, batch: Batch, tagging: Tagging) -> Iterator[tuple[int, int, int, int]]:
        """Each entity's doc, its first token, the token after its last, and its kind."""
        if not batch.words:
            return iter(())
        kinds, opens = self.attributes(batch.docs[0].vocab)[tagging.labels].T
        is_first = (opens > 0) | (positions(batch.lengths) == 0) | (kinds != np.roll(kinds, 1))
        firsts, lasts = (np.flatnonzero(is_edge & (kinds > 0)) for is_edge in (is_first, np.roll(is_first, -1)))
        tokens = batch.of_words(positions(sizes_of(batch.docs)))
        columns = batch.spans()[0][firsts], tokens[firsts], tokens[lasts] + 1, kinds[firsts]
        return zip(*(column.tolist() for column in columns), strict=True)

    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        return get_ner_prf(examples)


def _gold_label(token: Token) -> Label | None:
    """Beginning, inside, last or only word of an entity, or outside any."""
    if token.ent_iob_ in ("", _OUTSIDE):
        return Label(_OUTSIDE, "") if token.ent_iob_ else None
    goes_on = token.i + 1 < len(token.doc) and token.nbor().ent_iob_ == "I"
    place = ("B" if goes_on else "U") if token.ent_iob_ == "B" else "I" if goes_on else "L"
    return Label(f"{place}-{token.ent_type_}", "")
