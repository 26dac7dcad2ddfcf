"""Tokens for Greek. spaCy has the language, so this is a tokenizer for configs to name."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace

from spacy.attrs import LIKE_NUM
from spacy.lang.el import lex_attrs
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.lang.tokenizer import Rules

_GENERAL = Rules()
_NUMBER_WORDS = frozenset(lex_attrs._num_words)
_ABBREVIATIONS = """
    κ κκ δρ καθ αγ αρ αριθ αριθμ άρθρ βλ δηλ εκ εκατ δισ δισεκ τρισ χιλ χλμ μ γρ σελ κεφ παρ τηλ λεωφ οδ υπ στρ
    κλπ κτλ πχ π.Χ μ.Χ ιαν φεβ απρ ιουν ιουλ αυγ σεπ σεπτ οκτ νοε δεκ
    αθ αλ αλεξ αντ απ βασ γεωρ δημ ελ εμμ ευ ευάγγ θεοδ ιω κυρ κων μιχ νικ σπ στ χρ
"""
_APOSTROPHES = "'’"
# An apostrophe at the edge of any other word is a quotation mark.
_ELIDED = """
    απ αφ γι σ μ τ στ θ ν κατ καθ μετ μεθ παρ επ εφ υπ υφ αντ ανθ δι εξ μέσ όλ ούτ είν αλλ τίποτ
    άσ πάρ φέρ δώσ κόψ βάλ βγάλ κάν α β γ δ ε
"""
_CLIPPED = "ναι μαι σαι ταν χω χεις χει χουμε χετε χουν χα χες χε πα πες πε παν ρθω ρθεις ρθει ρθε θελα κανε λεγα δω"
_CONSONANT = "[βγδζθκλμνξπρστφχψ]"
_GREEK = "[α-ωά-ώ\u0301]"
# Elision typed without a space: σ’αυτόν gives σ’ and αυτόν, and μου’πε gives μου and ’πε.
_BEFORE_APOSTROPHE = (
    rf"(?=.{{1,8}}['’ʼ᾽΄])(?i:(?:{_GREEK}*{_CONSONANT}|[γδ]ι)['’ʼ᾽΄](?={_GREEK}))",
    rf"(?=.{{2,3}}['’])(?i:(?:[μστ]ου|που|[θντ]α|το)(?=['’]{_CONSONANT}))",
)


def _spellings(words: list[str]) -> set[str]:
    return {form for word in words for form in (word, strip_marks(word), unicodedata.normalize("NFD", word))}


_WHOLE_WORDS = [
    "ό,τι",
    *(f"{word}." for word in _ABBREVIATIONS.split()),
    *(word + apostrophe for word in _ELIDED.split() for apostrophe in _APOSTROPHES),
    *(apostrophe + word for word in _CLIPPED.split() for apostrophe in _APOSTROPHES),
]
RULES = replace(
    _GENERAL,
    prefixes=(*_GENERAL.prefixes, *_BEFORE_APOSTROPHE),
    abbreviations=(*_GENERAL.abbreviations, *_spellings(_WHOLE_WORDS)),
)


def greek_tokenizer() -> Callable[[Language], Tokenizer]:
    """`spacy_lowres.GreekTokenizer.v1`."""
    return _tokenizer


def _tokenizer(nlp: Language) -> Tokenizer:
    nlp.vocab.lex_attr_getters[LIKE_NUM] = _like_num  # type: ignore[attr-defined]
    return RULES.tokenizer(nlp)


def _like_num(text: str) -> bool:
    """spaCy's own answer, without its walk through a list for every new word."""
    return text.lower() in _NUMBER_WORDS if text.isalpha() else lex_attrs.like_num(text)
