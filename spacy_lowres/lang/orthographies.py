"""The spelling conventions of the languages that have a restorer. Any other language is learned from its text alone."""

import re

from spacy_lowres.diacritics.orthography import Orthography

_ORTHOGRAPHIES = {
    "mi": Orthography(
        look_alikes=dict(zip("äëïöüâêîôû", "āēīōū" * 2, strict=True)),
        shape=re.compile("(?:(?:ng|wh|[hkmnprtw])?[aeiou])+"),
        # The prefix whaka- before a stem in a- is two vowels in every convention.
        doubled=re.compile(r"(?<!whak)aa|ee|ii|oo|uu"),
    ),
    "ki": Orthography(
        look_alikes=dict(zip("īíîĭūúûŭ", "ĩĩĩĩũũũũ", strict=True)),
        # A word ends in a vowel, unless it is cut at the apostrophe of ng'.
        shape=re.compile(".*(?:[aeiou]|ng)"),
    ),
}


def orthography_of(lang: str) -> Orthography:
    return _ORTHOGRAPHIES.get(lang, Orthography())
