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
    if new := set(orths).difference(texts):
        for vocab in {doc.vocab for doc in docs}:
            strings = vocab.strings
            texts.update({orth: strings[orth] for orth in new if orth in strings})  # type: ignore[operator]
    return list(map(texts.__getitem__, orths))
