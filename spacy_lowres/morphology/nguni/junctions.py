"""What happens where a prefix meets what follows it: vowels drop, glide or fuse."""

from collections.abc import Iterator
from typing import NamedTuple

VOWELS = frozenset("aeiou")
# What a prefix asks of the sound after it. FUSED follows a lost a, and turns i into e and u into o. After REPLACING
# a noun loses its augment.
FREE, CONSONANT, VOWEL, FUSED, REPLACING = "free", "consonant", "vowel", "fused", "replacing"


class Morpheme(NamedTuple):
    text: str
    #: Its label without a class.
    kind: str
    #: The classes or persons that it may stand for. The sentence decides among them.
    classes: tuple[str, ...] = ()


class Prefix(NamedTuple):
    spelling: str
    morphemes: tuple[Morpheme, ...]
    junction: str
    #: The slots that may follow. Those in capitals are kinds of stem.
    then: tuple[str, ...]
    #: What it says of the word, such as neg or past.
    marks: tuple[str, ...] = ()
    #: How unusual it is. Readings that cost much more than a word's cheapest are not weighed.
    cost: float = 1.0
    noun_class: str = ""
    #: The n or m that ends a noun prefix of class 9 or 10.
    nasal: str = ""


def _before_vowel(text: str) -> tuple[str, ...]:
    """How a prefix is spelt before a vowel: a vowel drops or becomes a glide."""
    glides = {"u": ("w",), "i": ("y",), "o": ("ow", ""), "e": ("ey", ""), "a": ("", "aw"), "wu": ("w",)}
    glides |= {"le": ("ley", "l"), "lo": ("low", "l")}
    return glides.get(text) or ((text[:-1] + "w", text[:-1]) if text.endswith("u") else (text[:-1],))


def gliding(prefix: Prefix) -> Iterator[Prefix]:
    """A concord's spellings before a consonant and before a vowel: ku and kw."""
    if prefix.spelling[-1:] not in VOWELS:
        yield prefix
        return
    yield prefix._replace(junction=CONSONANT)
    for spelling in _before_vowel(prefix.spelling):
        yield prefix._replace(spelling=spelling, junction=VOWEL, cost=prefix.cost + 0.5 + 1.2 * (not spelling))


def fusing(lang: str, prefix: Prefix) -> Iterator[Prefix]:
    """na and i give ne, and kwa and u give ko. Swati has ne even where no vowel follows."""
    short = prefix.spelling[:-1]
    yield prefix._replace(junction=CONSONANT)
    yield prefix._replace(spelling=short, junction=FUSED, cost=prefix.cost + (not short))
    if short.endswith("w") and len(short) > 1:
        yield prefix._replace(spelling=short[:-1], junction=FUSED, cost=prefix.cost + 0.5)
    if lang == "ss":
        yield prefix._replace(spelling=short + "e", junction=REPLACING, then=(*prefix.then, "possessive"))


def spelt_after(junction: str, spelling: str, slot: str = "") -> str | None:
    """How a prefix or stem is spelt at a junction, or None if it cannot stand there."""
    opens_with_vowel = spelling[:1] in VOWELS
    if junction == REPLACING and slot in ("noun", "noun in u", "infinitive"):
        return spelling[1:].replace("i", "e", spelling.startswith("ii")) if opens_with_vowel else spelling
    if junction == FUSED and opens_with_vowel:
        fused = {"i": "e", "u": "o"}.get(spelling[0], spelling[0])
        return fused * 2 + spelling[2:] if spelling.startswith("ii") else fused + spelling[1:]
    if junction == FREE or opens_with_vowel == (junction in (VOWEL, FUSED)):
        return spelling
    return None
