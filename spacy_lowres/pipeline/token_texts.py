"""The text of tokens, several times as fast as making a Token and a new string for each."""

from collections.abc import Sequence
from contextlib import suppress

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
    with suppress(KeyError):
        return list(map(texts.__getitem__, orths))
    new = set(orths).difference(texts)
    *others, last = {doc.vocab.strings for doc in docs}
    for store in others:
        texts.update((orth, store[orth]) for orth in new if orth in store)  # type: ignore[operator]
        new = new.difference(texts)
    texts.update(zip(new, map(last.__getitem__, new), strict=True))  # type: ignore[arg-type]
    return list(map(texts.__getitem__, orths))
