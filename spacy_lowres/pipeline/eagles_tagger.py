"""`eagles_tagger`: Māori parts of speech in the EAGLES intermediate tagset."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import Any

from spacy.attrs import MORPH, POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_lowres.errors import LowresError
from spacy_lowres.features.sequences import pick
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.extensions import add_token_extensions
from spacy_lowres.pipeline.lowres_tagger import LowresTagger
from spacy_lowres.pipeline.scoring import aligned_words, share
from spacy_lowres.tagging.eagles.tagset import DECIDED_BY_WORD, EaglesTag, parse, universal_pos
from spacy_lowres.tagging.tagger import Label, TaggedSentence, Tagging

_CONTENT_CLASSES = ("noun", "verb", "adjective", "adverb")


def decoded_tag(token: Token) -> EaglesTag | None:
    return parse(token._.eagles_tag) if token._.eagles_tag else None


add_token_extensions(eagles_tag="")
Token.set_extension("eagles", getter=decoded_tag, force=True)


class EaglesComponent(LowresTagger):
    """Tags Māori with John Cocks's (2012) 76 tags, reading the macrons of `macron_restorer` where that ran before.

    Sets `tag_`, the universal `pos_` and `morph` that follow from it, `token._.eagles_tag`, its decoded form
    `token._.eagles`, and `token._.tag_confidence`.
    """

    factory = "eagles_tagger"
    gold_needed = "words with EAGLES tags, as in column 5 of the CoNLL-U that `spacy-lowres analyze mi` writes"

    def words(self, batch: Batch) -> list[str]:
        return batch.restored_words()

    def morphemes(self, batch: Batch) -> None:
        return None

    def lessons_by_sentence(self, batch: Batch, examples: Sequence[Example]) -> Iterable[TaggedSentence | None]:
        for lesson in super().lessons_by_sentence(batch, examples):
            labels = tuple(map(_checked, lesson.words, lesson.labels)) if lesson else ()
            yield lesson._replace(labels=labels) if lesson and any(labels) else None

    def label_attributes(self, vocab: Vocab) -> list[tuple[int, ...]]:
        tags = [parse(label.tag) for label in self._learner.labels]
        return [(vocab.strings.add(tag.tag), POS_IDS[tag.pos], vocab.morphology.add(tag.morph)) for tag in tags]

    def set_annotations(self, docs: Sequence[Doc], predictions: tuple[Batch, Tagging]) -> None:
        batch, tagging = predictions
        rows = self.attributes(docs[0].vocab)[tagging.labels]
        tags = pick([label.tag for label in self.learner.labels], tagging.labels)
        for place in compress(count(), map(DECIDED_BY_WORD.__contains__, tags)):
            rows[place, 1] = POS_IDS[universal_pos(tags[place], batch.words[place])]
        batch.set([TAG, POS, MORPH], rows, overwrite=self.overwrite)
        batch.set_extensions(eagles_tag=tags, tag_confidence=tagging.confidences.tolist())

    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        content = (
            found is not None and found.tag == gold.tag
            for gold, found in aligned_words(examples)
            if gold.tag and parse(gold.tag_).word_class in _CONTENT_CLASSES
        )
        return super().measure(examples) | {"tag_content_acc": share(content)}


def _checked(word: str, label: Label | None) -> Label | None:
    """The tag alone decides the part of speech, so that a correction need change only one column."""
    if not label or not label.tag:
        return None
    try:
        return Label(label.tag, parse(label.tag).pos)
    except LowresError as error:
        raise LowresError(f"The tag of {word!r} in the training data is wrong. {error}") from error
