"""Māori."""

from spacy.attrs import LIKE_NUM
from spacy.language import Language

from spacy_lowres.lang.lex_attrs import like_number
from spacy_lowres.lang.mi.words import NUMBER_WORDS, STOP_WORDS
from spacy_lowres.lang.tokenizer import AMONG_ENGLISH, Defaults


class MaoriDefaults(Defaults):
    rules = AMONG_ENGLISH
    stop_words = STOP_WORDS
    lex_attr_getters = {LIKE_NUM: like_number(NUMBER_WORDS)}  # noqa: RUF012


class Maori(Language):
    lang = "mi"
    Defaults = MaoriDefaults
