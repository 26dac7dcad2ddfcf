"""The extensions that restorers set, and the getters that put a restored text together."""

import re

from spacy.tokens import Doc, Span, Token

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.pipeline.batch import add_token_extensions, extension_key

_REPEATS = re.compile(r"(.)\1+")


def get_restored(token: Token) -> str:
    """The stored spelling, or "" if there is none. A token that was merged or split since is pieced together."""
    stored, text = token.doc.user_data.get(extension_key("restored", token.idx), ""), token.text
    if not stored or stored == text or _skeleton(stored) == _skeleton(text):
        return stored
    pieces, done = [], 0
    while done < len(text):
        piece = token.doc.user_data.get(extension_key("restored", token.idx + done), "")[: len(text) - done]
        if not piece or strip_marks(piece) != strip_marks(text[done : done + len(piece)]):
            piece = text[done]
        pieces.append(piece)
        done += len(piece)
    return "".join(pieces)


def set_restored(token: Token, spelling: str) -> None:
    token.doc.user_data[extension_key("restored", token.idx)] = spelling


def get_doc_text(doc: Doc | Span) -> str:
    return "".join([(get_restored(token) or token.text) + token.whitespace_ for token in doc])


def get_span_text(span: Span) -> str:
    return get_doc_text(span).removesuffix(span[-1].whitespace_) if len(span) else ""


def _skeleton(text: str) -> str:
    """What restoring never changes; a doubled vowel may become one."""
    return _REPEATS.sub(r"\1", strip_marks(text).lower())


Token.set_extension("restored", getter=get_restored, setter=set_restored, force=True)
add_token_extensions(restored_confidence=1.0, restored_alternatives=())
Doc.set_extension("restored_text", getter=get_doc_text, force=True)
Span.set_extension("restored_text", getter=get_span_text, force=True)
