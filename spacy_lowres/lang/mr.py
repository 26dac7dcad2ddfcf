"""Tokens for Marathi. spaCy has the language, so this is a tokenizer for configs to name."""

from collections.abc import Callable
from dataclasses import replace

from spacy.language import Language
from spacy.tokenizer import Tokenizer

from spacy_lowres.lang.tokenizer import Rules

_GENERAL = Rules()
# Titles, offices, units and dates; then the Latin letters as they are spelt out in initials.
# Those that can also end a sentence as words, such as खा and पी, are left to the rules for sentences.
_ABBREVIATIONS = """
    डॉ श्री श्रीमती सौ कु कै प्रा ॲड अॅड ऍड अ‍ॅड मा आ स्व पं प्रो चि सर्वश्री कॅ ब्रि न्या
    जि ता मु पो रा दि क्र नं पृ रु उदा इ इ.स इ.स.पू वि सं प्र लि कि मी सें मि ग्रॅ चौ स सा दु सायं मो
    ए बी सी डी ई एफ जी एच आय जे के एल एम एन ओ क्यू आर एस टी यू व्ही डब्ल्यू एक्स वाय झेड
"""
# An initial is one consonant, alone or with a vowel sign that no one-syllable word ends a sentence with.
_INITIALS = ("^[अ-ह]", "^[क-ह][िुंृॉ]")
# A colon typed for visarga: inside a word, or after the endings of adverbs such as विशेषत: and क्रमश:.
_INNER_COLON = r":(?!(?<=\d:)\d)(?!(?<=[क-हिु]:)[क-ह])(?!$)"
_FINAL_COLON = r":(?<![^ा]त:)(?<![शन]:)"
# A full stop after a verb's ending, with the space forgotten.
_JOINED_STOP = r"\.(?<=[ऀ-ॣ][लतह][ाीेो]\.)(?=[अ-ह])"

RULES = replace(
    _GENERAL,
    suffixes=(*(pattern.replace(":", "") for pattern in _GENERAL.suffixes), _FINAL_COLON),
    infixes=(*(pattern.replace("[,:/]", "[,/]") for pattern in _GENERAL.infixes), _INNER_COLON, _JOINED_STOP, r"\|"),
    keep_stop_after=(*_INITIALS, r"\.[ऀ-ॣ]{2}", r"\.[ऀ-ॣ]{3}"),
    abbreviations=(*_GENERAL.abbreviations, *(f"{word}." for word in _ABBREVIATIONS.split())),
)


def marathi_tokenizer() -> Callable[[Language], Tokenizer]:
    """`spacy_lowres.MarathiTokenizer.v1`."""
    return RULES.tokenizer
