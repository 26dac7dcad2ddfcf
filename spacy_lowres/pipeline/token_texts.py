"""The text of tokens, several times as fast as making a Token and a new string for each."""

from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_lowres.learn.cache import CAPACITY

# A string's id is its hash, the same in every vocabulary, so one cache serves them all.
_texts: dict[int, str] = {}


def token_texts(orths: list[int], docs: Sequence[Doc]) -> list[str]:
    """`orths` are the ids of the tokens of `docs`."""
    global _texts
    if len(_texts) > CAPACITY:
        _texts = {}
    texts = _texts
    found = list(map(texts.get, orths))
    if not all(found):
        stores = list({doc.vocab.strings for doc in docs})
        for place, text in enumerate(found):
            if not text:
                orth = orths[place]
                store = stores[0] if len(stores) == 1 else next(store for store in stores if orth in store)  # type: ignore[operator]
                found[place] = texts[orth] = store[orth]
    return found  # type: ignore[return-value]
