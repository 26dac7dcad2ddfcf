"""John Cocks's EAGLES intermediate tagset for Māori: a class prefix, then a digit for each attribute of the class."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.errors import LowresError

#: The tags whose universal part of speech depends on the word.
DECIDED_BY_WORD = _CONJUNCTION, _LOCATIVE = "C000", "N3000000"
# If, when, although, because and lest, without their macrons.
_SUBORDINATORS = frozenset(["mehemea", "memea", "mena", "me", "ina", "ana", "ahakoa", "hakoa", "inahoki", "kei"])


class Attribute(NamedTuple):
    name: str
    #: Counted from 1 after the prefix.
    position: int
    #: The meaning of each digit. 0 always means "does not apply".
    values: dict[str, str]


class WordClass(NamedTuple):
    name: str
    prefix: str
    digits: int
    attributes: tuple[Attribute, ...] = ()


def _attribute(name: str, position: int, values: str, digits: str = "123456789ABCD") -> Attribute:
    return Attribute(name, position, dict(zip(digits, values.split(", "), strict=False)))


def _wh_type(position: int) -> Attribute:
    return _attribute("wh_type", position, "interrogative")


def _number(values: str = "singular, plural") -> Attribute:
    return _attribute("number", 3, values)


_MARKS = (
    "close parenthesis, close quotation mark, close square bracket, colon, comma, exclamation mark, full stop, "
    "neutral quotation mark, open parenthesis, open quotation mark, open square bracket, question mark, semicolon"
)
WORD_CLASSES = (
    WordClass("noun", "N", 7, (_attribute("type", 1, "common, locative, personal", "134"), _number(), _wh_type(7))),
    WordClass("verb", "V", 15, (_attribute("type", 14, "transitive, intransitive, experience, neuter"), _wh_type(15))),
    WordClass("adjective", "AJ", 8, (_wh_type(8),)),
    WordClass(
        "pronoun or determiner",
        "PD",
        13,
        (
            _attribute("person", 1, "second, third, first inclusive, first exclusive", "2345"),
            _number("singular, plural, dual"),
            _attribute("category", 6, "pronoun, determiner"),
            _attribute("pronoun_type", 7, "personal", "5"),
            _attribute("determiner_type", 8, "demonstrative, possessive, interrogative", "134"),
            _attribute("possessive_form", 13, "a, o, neutral"),
        ),
    ),
    WordClass("article", "AT", 4, (_attribute("type", 1, "definite, indefinite"), _number())),
    WordClass("adverb", "AV", 4),
    WordClass("adposition", "AP", 1, (_attribute("type", 1, "preposition"),)),
    WordClass("conjunction", "C", 3),
    WordClass("numeral", "NU", 6, (_attribute("type", 1, "cardinal, ordinal"), _wh_type(6))),
    WordClass("interjection", "I", 0),
    WordClass(
        "particle",
        "U",
        4,
        (
            _attribute("type", 1, "personal article, negative, preverbal, postverbal, postposed, locative time"),
            _attribute("postposed_type", 2, "manner, directional, locative, other"),
            _attribute("tense", 3, "past", "4"),
            _attribute("aspect", 4, "perfective"),
        ),
    ),
    WordClass("residual", "R", 3, (_attribute("type", 1, "foreign word, symbol", "13"),)),
    WordClass("punctuation", "PU", 1, (_attribute("mark", 1, _MARKS),)),
)


@dataclass(frozen=True)
class EaglesTag:
    """One of the 76 tags, decoded."""

    tag: str
    word_class: str
    description: str
    #: The attributes that apply, such as {"number": "dual"}.
    attributes: dict[str, str] = field(hash=False)
    example: str
    #: The universal part of speech and features.
    pos: str
    morph: str


def parse(tag: str) -> EaglesTag:
    """Decode a tag, or raise LowresError to say what is wrong with it."""
    word_class, attributes = _decode(tag)
    if tag not in _TABLE:
        raise LowresError(f"{tag!r} is not an EAGLES tag: no Māori {word_class.name} has just {attributes}.")
    description, example, pos, morph = _TABLE[tag]
    return EaglesTag(tag, word_class.name, description, dict(attributes), example, pos, morph)


def universal_pos(tag: str, word: str) -> str:
    """The tagset has one tag for all conjunctions, and one for runga and Rotorua alike, so there the word decides."""
    pos, bare = parse(tag).pos, strip_marks(word.lower())
    if tag == _LOCATIVE and word[0].isupper() and bare not in _common_locatives():
        return "PROPN"
    return "SCONJ" if tag == _CONJUNCTION and bare in _SUBORDINATORS else pos


@cache
def _common_locatives() -> frozenset[str]:
    rows = map(str.split, map(strip_marks, data_lines("function-words.tsv")))
    return frozenset(word for tag, *words in rows if tag == _LOCATIVE for word in words)


def find(word_class: str | None = None, **attributes: str) -> list[str]:
    """The tags that have this class and these attributes, as a Matcher's `IN` takes them."""
    decoded = (tag for tag in map(parse, TAGS) if word_class in (None, tag.word_class))
    found = [tag.tag for tag in decoded if attributes.items() <= tag.attributes.items()]
    if not found:
        raise LowresError(f"No EAGLES tag is a {word_class or 'word'} with {attributes}.")
    return found


def build(word_class: str, **attributes: str) -> EaglesTag:
    """The tag that has this class and exactly these attributes."""
    candidates = list(map(parse, find(word_class, **attributes)))
    for tag in candidates:
        if tag.attributes == attributes:
            return tag
    choices = "; ".join(str(tag.attributes) for tag in candidates)
    raise LowresError(f"A {word_class} needs more attributes than {attributes}. Choose from: {choices}.")


@cache
def _decode(tag: str) -> tuple[WordClass, dict[str, str]]:
    candidates = [word_class for word_class in WORD_CLASSES if tag.startswith(word_class.prefix)]
    if not candidates:
        prefixes = ", ".join(word_class.prefix for word_class in WORD_CLASSES)
        raise LowresError(f"{tag!r} is not an EAGLES tag: it must start with one of {prefixes}.")
    word_class = max(candidates, key=lambda candidate: len(candidate.prefix))
    digits = tag.removeprefix(word_class.prefix)
    if not re.fullmatch(f"[0-9A-D]{{{word_class.digits}}}", digits):
        raise LowresError(f"{tag!r} is not an EAGLES tag: {word_class.prefix} takes {word_class.digits} digits.")
    by_position = {attribute.position: attribute for attribute in word_class.attributes}
    attributes = {}
    for position, digit in enumerate(digits, 1):
        if digit != "0":
            if position not in by_position or digit not in by_position[position].values:
                raise LowresError(f"{tag!r} is not an EAGLES tag: digit {position} cannot be {digit}.")
            attributes[by_position[position].name] = by_position[position].values[digit]
    return word_class, attributes


def data_lines(name: str) -> list[str]:
    """The lines of one of this package's data files, without its comments and blank lines."""
    lines = files(__package__).joinpath(name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


_TABLE = {tag: row for tag, *row in (line.split("\t") for line in data_lines("tagset.tsv"))}
TAGS = tuple(_TABLE)
