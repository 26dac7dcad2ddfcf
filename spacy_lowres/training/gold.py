"""Gold Docs: what corpus readers yield, and how it is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_lowres.morphology.alignment import surface_analysis
from spacy_lowres.morphology.segmenter import Strings
from spacy_lowres.pipeline.batch import WEIGHT
from spacy_lowres.pipeline.extensions import extension_key


@dataclass
class Word:
    """A word with whatever a corpus says of it."""

    text: str
    space: bool = True
    tag: str = ""
    pos: str = ""
    lemma: str = ""
    morph: str = ""
    dep: str = ""
    #: Its IOB tag, such as B-PER or O.
    entity: str = ""
    #: Values for `token._`.
    extensions: dict[str, Any] = field(default_factory=dict)

    @property
    def whitespace_(self) -> str:
        return " " * self.space


def morpheme_extensions(text: str, canonical: Strings, labels: Strings) -> dict[str, Any]:
    """A word's canonical morphemes and their labels, with the written ones that follow from them."""
    morphemes, morpheme_labels = surface_analysis(text, canonical, labels)
    written = {"morphemes": morphemes, "morpheme_labels": morpheme_labels}
    return written | {"canonical_morphemes": canonical, "canonical_labels": labels}


def gold_doc(vocab: Vocab, words: Sequence[Word], weight: float = 1.0) -> Doc:
    """One sentence as a Doc."""
    doc = Doc(
        vocab,
        words=[word.text for word in words],
        spaces=[word.space for word in words],
        sent_starts=[number == 0 for number in range(len(words))],
        ents=[word.entity for word in words] if any(word.entity for word in words) else None,
    )
    for token, word in zip(doc, words, strict=True):
        token.tag_, token.pos_, token.lemma_ = word.tag, word.pos, word.lemma
        if word.morph:
            token.set_morph(word.morph)  # type: ignore[attr-defined]
        for name, value in word.extensions.items():
            doc.user_data[extension_key(name, token.idx)] = value
    if weight != 1:
        doc.user_data[WEIGHT] = weight
    return doc


def gold_example(gold: Doc) -> Example:
    """An example whose input is the gold tokens, and nothing else."""
    words, spaces = [token.text for token in gold], [bool(token.whitespace_) for token in gold]
    return Example(Doc(gold.vocab, words=words, spaces=spaces), gold)


def without_entity_tags(nlp: Language, docs: Sequence[Doc]) -> Sequence[Doc]:
    """IOB tags are no parts of speech, so a pipeline that finds entities keeps them from its tagger."""
    if "lowres_ner" not in nlp.pipe_factories.values():
        return docs
    return [_untagged(doc) if doc.has_annotation("ENT_IOB") else doc for doc in docs]


def _untagged(doc: Doc) -> Doc:
    copy = doc.copy()
    for token in copy:
        if token.tag_ == "O" or (token.ent_type_ and token.ent_type_ in (token.tag_, token.tag_[2:])):
            token.tag = 0
    return copy


def docs_as_bytes(docs: Iterable[Doc]) -> bytes:
    return DocBin(docs=docs, store_user_data=True).to_bytes()


def read_docs(vocab: Vocab, path: Path) -> list[Doc]:
    return list(DocBin().from_disk(path).get_docs(vocab))
