"""Macrons that Māori grammar settles, and that the writers of our sources often leave out."""

import re

from spacy_lowres.diacritics.marks import respell, strip_marks

_PRONOUN = "(?:[mrt]āt[ao]u|koutou|[mrt]āua|kōrua)"
_PLURAL = rf"(?:ngā|ē(?:nei|nā|rā|tahi|tehi)|aua|aku|[āō](?:ku|na|u)|[āō] {_PRONOUN})"
_OPENING = r"(?:^|[.!?] )"
_PLURAL_NOUNS = "tāngata wāhine mātua tūpuna tīpuna tuākana tuāhine tēina tāina"
#: What comes before, the spellings that are right there, and what comes after.
_RULES = (
    # A possessive stands where a preposition cannot: after another one, or after "and".
    (r"(?:\b(?:i|ki|kei|hei|ko|me|e|o|mō|nō|mā|nā) )", "ō", rf" {_PRONOUN} \w"),
    # After i, ki, kei and hei, "a" may be the personal article instead.
    (r"(?:\b(?:ko|me|e|o|mō|nō|mā|nā) )", "ā", rf" {_PRONOUN} \w"),
    (r"\b", "tā tō", rf" {_PRONOUN}\b"),
    (r"\bt[āō] ", "tāua", r"\b"),
    # One's own papa, or one that is spoken to, is a father and no floor.
    (r"\b(?:t[aāō]ku|e) ", "pāpā", r"\b(?! (?:kāinga|tākaro|whenua|whakahaere|tipu|tupu|ana))"),
    # A few nouns lengthen their vowel in the plural.
    (rf"\b{_PLURAL} ", _PLURAL_NOUNS, r"\b"),
    # The verb kī follows a tense marker or takes a verb's particle, which the preposition ki never does.
    (r"\b(?:ka|kua|kia|te) ", "kī", r"\b"),
    (r"\b", "kī", r" (?:ana|ai|atu|mai)\b"),
    (rf"{_OPENING}(?:i|e|me) ", "kī", r"\b"),
    # "And" between clauses.
    (r", ", "ā", r", "),
)
_PATTERNS = [
    (re.compile(rf"(?i)({before})({'|'.join(spellings)})(?={after})"), spellings)
    for before, words, after in _RULES
    for spellings in [{strip_marks(word): word for word in words.split()}]
]


def mended(line: str) -> str:
    for pattern, spellings in _PATTERNS:
        line = pattern.sub(lambda match, right=spellings: match[1] + respell(match[2], right[match[2].lower()]), line)  # type: ignore[misc]
    return line
