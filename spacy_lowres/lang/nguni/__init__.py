"""Zulu, Xhosa, Southern Ndebele and Swati, which are written alike: prefixes join names, numbers and titles."""

from dataclasses import replace

from spacy.attrs import LIKE_NUM
from spacy.language import Language

from spacy_lowres.lang.lex_attrs import like_number
from spacy_lowres.lang.nguni.words import ABBREVIATIONS, ENGLISH_TITLES, NUMBER_WORDS, STOP_WORDS, TITLES
from spacy_lowres.lang.tokenizer import CAPITAL, Defaults

_GENERAL = Defaults.rules
_TITLES = [*TITLES, *ENGLISH_TITLES, *(word.rstrip(".") for word in _GENERAL.abbreviations if word[0].isupper())]


def _either_by_length(words: list[str]) -> list[str]:
    """A look-behind must have one width."""
    sizes = sorted(set(map(len, words)))
    return [f"(?:{'|'.join(word for word in words if len(word) == size)})" for size in sizes]


class NguniDefaults(Defaults):
    lex_attr_getters = {LIKE_NUM: like_number(NUMBER_WORDS)}  # noqa: RUF012
    rules = replace(
        _GENERAL,
        keep_stop_after=(
            # A title ends the word, whatever prefixes it has: uMnu., noDkt., kwaGqr.
            *_either_by_length(_TITLES),
            *(f"[AOU]{title}" for title in _either_by_length([title.upper() for title in TITLES])),
            *(f"[aou]{title}" for title in _either_by_length([title.lower() for title in TITLES])),
            # An initial after a prefix: uJ. Zuma, ngu-B. Dlamini.
            f"[aou]{CAPITAL}",
            f"[aou]-{CAPITAL}",
        ),
        abbreviations=(*_GENERAL.abbreviations, *ABBREVIATIONS, *(f"{title}." for title in TITLES)),
    )


class ZuluDefaults(NguniDefaults):
    stop_words = STOP_WORDS["zu"]


class XhosaDefaults(NguniDefaults):
    stop_words = STOP_WORDS["xh"]


class NdebeleDefaults(NguniDefaults):
    stop_words = STOP_WORDS["nr"]


class SwatiDefaults(NguniDefaults):
    stop_words = STOP_WORDS["ss"]


class Zulu(Language):
    lang = "zu"
    Defaults = ZuluDefaults


class Xhosa(Language):
    lang = "xh"
    Defaults = XhosaDefaults


class Ndebele(Language):
    lang = "nr"
    Defaults = NdebeleDefaults


class Swati(Language):
    lang = "ss"
    Defaults = SwatiDefaults
