"""Cheaper ways to the same lexical attributes. spaCy works out twenty for each new word, and here new words abound."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from operator import itemgetter
from string import punctuation
from typing import Any

from spacy.attrs import IS_STOP, LANG, NORM
from spacy.lang import lex_attrs as stock
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.vocab import Vocab

from spacy_lowres.diacritics.marks import strip_marks


class _Shapes(dict):
    def __missing__(self, code: int) -> int:
        self[code] = shape = ord(stock.word_shape(chr(code)))
        return shape


_SHAPES = _Shapes()
_FIFTH_IN_A_ROW = re.compile(r"(.)(?<=\1\1\1\1\1)", re.DOTALL)


def _word_shape(text: str) -> str:
    if len(text) >= 100:
        return "LONG"
    if text.isalpha() and text[1:].islower():
        return "X" + "xxxx"[: len(text) - 1] if text[0].isupper() else "xxxx"[: len(text)]
    shape = text.translate(_SHAPES)
    for sign in shape[4::5]:  # Any five in a row take in one of these.
        if sign * 5 in shape:
            return _FIFTH_IN_A_ROW.sub("", shape)
    return shape


def _is_stop(stop_words: set[str], text: str) -> bool:
    return text.lower() in stop_words


def _unless_word(getter: Callable[[str], bool], text: str) -> bool:
    return not text[0].isalpha() and getter(text)


def _norm(text: str) -> str:
    return BASE_NORMS.get(text) or text.lower()


def _like_url(text: str) -> bool:
    return ("." in text or ":" in text) and stock.like_url(text)


def _like_email(text: str) -> bool:
    return "@" in text and stock.like_email(text)


def _only_for(getter: Callable[[str], bool], candidates: Iterable[str]) -> Callable[[str], bool]:
    return frozenset(filter(getter, candidates)).__contains__


_PUNCTUATION = [*punctuation, "''", "``", *"«»‘’‚‛“”„‟‹›❮❯"]
_FASTER: dict[Callable, Callable[[str], Any]] = {
    stock.lower: str.lower,
    stock.prefix: itemgetter(0),
    stock.suffix: itemgetter(slice(-3, None)),
    stock.is_alpha: str.isalpha,
    stock.is_digit: str.isdigit,
    stock.is_lower: str.islower,
    stock.is_space: str.isspace,
    stock.is_title: str.istitle,
    stock.is_upper: str.isupper,
    stock.is_ascii: str.isascii,
    **{
        getter: _only_for(getter, _PUNCTUATION)
        for getter in (stock.is_bracket, stock.is_quote, stock.is_left_punct, stock.is_right_punct)
    },
    **{getter: partial(_unless_word, getter) for getter in (stock.is_punct, stock.is_currency, stock.like_num)},
    stock.word_shape: _word_shape,
    stock.like_url: _like_url,
    stock.like_email: _like_email,
}


def speed_up(vocab: Vocab) -> None:
    """Swap spaCy's stock getters for equivalent ones, in this vocabulary alone."""
    getters = vocab.lex_attr_getters  # type: ignore[attr-defined]
    getters.update({attr: _FASTER.get(getter, getter) for attr, getter in getters.items()})
    norm, is_stop = getters.get(NORM), getters.get(IS_STOP)
    if isinstance(norm, partial) and norm.args == (stock.lower, (BASE_NORMS,)):
        getters[NORM] = _norm
    if isinstance(is_stop, partial) and is_stop.func is stock.is_stop:
        getters[IS_STOP] = partial(_is_stop, is_stop.keywords["stops"])
    if LANG in getters:
        getters[LANG] = vocab.lang.format  # With no field to fill, this gives the code whatever the word.


def with_bare_forms(words: str) -> set[str]:
    """The words of a list as written and without their marks, since people type both."""
    return {*words.split(), *strip_marks(words).split()}


def like_number(number_words: Iterable[str]) -> Callable[[str], bool]:
    return partial(_like_number, frozenset(number_words))


def _like_number(number_words: frozenset[str], text: str) -> bool:
    return text.lower() in number_words or (not text.isalpha() and stock.like_num(text))
