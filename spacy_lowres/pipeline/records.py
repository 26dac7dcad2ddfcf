"""An analysed Doc as plain data, for JSON, tables and glosses."""

from typing import Any

from spacy.tokens import Doc, Token

_EXTENSIONS = (
    *("restored", "morphemes", "morpheme_labels", "canonical_morphemes", "canonical_labels"),
    *("noun_class", "case"),
)
# Where several components are in a pipeline, a word's confidence is that of its analysis rather than its spelling.
_CONFIDENCES = (("case", "case_confidence"), ("tag", "tag_confidence"), ("restored", "restored_confidence"))


def token_records(doc: Doc) -> list[list[dict[str, Any]]]:
    """For each sentence, a record for each word with whatever the pipeline set on it."""
    extensions = [name for name in _EXTENSIONS if Token.has_extension(name)]
    sentences = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
    records = ([_record(token, extensions) for token in sentence if not token.is_space] for sentence in sentences)
    return list(filter(None, records))


def _record(token: Token, extensions: list[str]) -> dict[str, Any]:
    own = token._
    found = {"lemma": token.lemma_, "pos": token.pos_, "tag": token.tag_, "morph": str(token.morph)}
    found.update((name, own.get(name)) for name in extensions)
    if Token.has_extension("eagles_tag") and own.eagles_tag:
        found["description"] = own.eagles.description
    record = {"text": token.text, "start": token.idx, "end": token.idx + len(token)}
    record.update((key, list(value) if isinstance(value, tuple) else value) for key, value in found.items() if value)
    for key, name in _CONFIDENCES:
        if key in record and Token.has_extension(name) and (confidence := own.get(name)):
            record["confidence"] = round(confidence, 4)
            break
    return record
