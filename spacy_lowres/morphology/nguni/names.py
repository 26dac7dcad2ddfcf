"""Names, numbers and foreign words, which keep their own spelling after any prefixes."""

import re
from collections.abc import Iterator

from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.nguni.chains import NO_PREFIXES, Chain, Start
from spacy_lowres.morphology.nguni.closed_words import Body
from spacy_lowres.morphology.nguni.junctions import Morpheme
from spacy_lowres.morphology.nguni.spelling import is_foreign
from spacy_lowres.morphology.nguni.stems import LISTED, Stems
from spacy_lowres.morphology.nguni.suffixes import LOCATIVE, NO_ENDING, Suffixes

_AMOUNT = re.compile(r"[R$€£]?\d")
_SYMBOLS = frozenset("%&+=$€£°*@#<>×")
_MOST_CHAINS = 4


def unanalysed(text: str) -> Body:
    """An address, a number or a mark."""
    if any(map(str.isalpha, text)):
        return Body("X", text, "", "", (Morpheme(text, "Foreign"),))
    if any(map(str.isdigit, text)):
        return Body("NUM", text, "", "", (Morpheme(text, "Num"),))
    return Body("SYM" if text in _SYMBOLS else "PUNCT", text, "", "", (Morpheme(text, "Punc"),))


def name_readings(
    word: str, boundary: int, before_name: list[Chain], starts: list[Start], stems: Stems, suffixes: Suffixes
) -> Iterator[tuple[float, Chain, Body]]:
    """`boundary` is where the spelling shows that the prefixes end, or 0, and `before_name` what they can be."""

    def name(text: str, chain: Chain, cost: float) -> Iterator[tuple[float, Chain, Body]]:
        located = suffixes.without_locative(fold(text)) if "e" in chain.marks else ()
        listed = [bare for bare in located if LISTED in stems.sources(bare, "PROPN")]
        cased = str.upper if text.isupper() else str.capitalize
        for stem, suffix in (*((cased(bare), LOCATIVE) for bare in listed), (text, NO_ENDING)):
            evidence = stems.sources(fold(stem), "PROPN")
            label = "Abbr" if stem.isupper() and (len(stem) < 5 or is_foreign(fold(stem))) else "ProperName"
            body = Body("PROPN", stem, "PROPN", evidence, (Morpheme(stem, label),), suffix)
            yield chain.cost + cost - bool(evidence), chain, body

    form, chains = fold(word), before_name[:_MOST_CHAINS]
    # no- is na-u far more often than na-o.
    if any(chain.noun_class == "1a" for chain in chains):
        chains = [chain for chain in chains if chain.noun_class != "2a"]
    if _AMOUNT.match(word):
        yield 0, NO_PREFIXES, Body("NUM", word, "NUM", "", (Morpheme(word, "Num"),))
    if not word.islower():
        yield from name(word, NO_PREFIXES, 4 + 3 * bool(chains))
    evidence = stems.sources(form, "X")
    cost = 2.5 if evidence else max(4, 1.5 + 0.4 * len(form)) if is_foreign(form) else 5 + 0.5 * len(form)
    yield cost + 3 * bool(chains), NO_PREFIXES, Body("X", form, "X", evidence, (Morpheme(word, "Foreign"),))

    text = word[boundary:]
    for chain in chains:
        if _AMOUNT.match(text):
            yield chain.cost, chain, Body("NUM", text, "NUM", "", (Morpheme(text, "Num"),))
            continue
        if stems.sources(fold(text).rstrip(".") + ".", "1a"):
            title = Morpheme(text, "Abbr")
            yield chain.cost, chain, Body("NOUN", fold(text), chain.noun_class, "foreign title", (title,))
        elif not text.islower():
            yield from name(text, chain, 2)
        elif chain.noun_class and text.islower():
            evidence = "foreign" + stems.sources(fold(text), "X")
            yield chain.cost + 3, chain, Body("NOUN", text, chain.noun_class, evidence, (Morpheme(text, "Foreign"),))

    # Where nothing shows where a name starts, as in UZUMA and Ethekwini, only a known one is found.
    for cut, start in enumerate(starts[1 : len(form) - 3] if not chains else (), 1):
        rest = form[cut:]
        if start.chains and stems.sources(rest, "PROPN"):
            text = word[cut:] if word.isupper() else word[cut:].capitalize()
            for chain in start.before("NAME")[:2]:
                yield from name(text, chain, 3 + word.islower())
