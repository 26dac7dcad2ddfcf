"""The extensions that restorers set, and the getters that put a restored text together."""

import re
from functools import partial

from spacy.tokens import Doc, Span, Token

from spacy_lowres.diacritics.glottal_stop import without_stops
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.pipeline.extensions import add_token_extensions, extension_key, set_value

_REPEATS = re.compile(r"(.)\1+")
_MOST_PARTS = 16


def get_restored(token: Token) -> str:
    """The stored spelling, or "" if there is none. A token that was merged or split since is pieced together."""
    stored, text = _stored(token.doc, token.idx) or _rest_of_split(token), token.text
    if not stored or stored == text or _is_spelling_of(stored, text):
        return stored
    pieces, done = [], 0
    while done < len(text):
        piece = (_stored(token.doc, token.idx + done) if done else stored)[: len(text) - done]
        if not piece or strip_marks(piece) != strip_marks(text[done : done + len(piece)]):
            piece = text[done]
        pieces.append(piece)
        done += len(piece)
    return "".join(pieces)


def _stored(doc: Doc, offset: int) -> str:
    return doc.user_data.get(extension_key("restored", offset), "")


def _rest_of_split(token: Token) -> str:
    """When a token is split, its whole spelling stays with the first part."""
    for earlier in reversed(token.doc[max(token.i - _MOST_PARTS, 0) : token.i]):
        if earlier.whitespace_:
            break
        if stored := _stored(token.doc, earlier.idx):
            return "" if _is_spelling_of(stored, earlier.text) else stored[token.idx - earlier.idx :]
    return ""


def get_doc_text(doc: Doc | Span) -> str:
    return "".join([(get_restored(token) or token.text) + token.whitespace_ for token in doc])


def get_span_text(span: Span) -> str:
    return get_doc_text(span).removesuffix(span[-1].whitespace_) if len(span) else ""


def _is_spelling_of(spelling: str, text: str) -> bool:
    return len(without_stops(spelling)) <= len(text) and _skeleton(spelling) == _skeleton(text)


def _skeleton(text: str) -> str:
    """What restoring never changes; a doubled vowel may become one, and a glottal stop may be added."""
    return _REPEATS.sub(r"\1", without_stops(text).lower())


Token.set_extension("restored", getter=get_restored, setter=partial(set_value, "restored"), force=True)
add_token_extensions(restored_confidence=1.0, restored_alternatives=())
Doc.set_extension("restored_text", getter=get_doc_text, force=True)
Span.set_extension("restored_text", getter=get_span_text, force=True)
