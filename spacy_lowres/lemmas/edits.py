"""How a word changes into its lemma, and which changes are usual for words that end alike."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from spacy_lowres.diacritics.marks import strip_marks

_ACUTE = "\u0301"
_VOWELS = frozenset("aeiouyαεηιουω")
_LONGEST_PREFIX = 3
LONGEST_ENDING = 14
_MOST_EDITS = 6
#: An edit is kept for an ending if it is at least this likely, beside the likeliest one.
_LEAST_SHARE = 0.02
#: What the ending without its first letter says counts as so many words.
_SMOOTHING = 2.0


class Edit(NamedTuple):
    """From έγραψαν to γράφω: drop the prefix έ, change ψαν to φω, and stress the second vowel from the end."""

    prefix: str
    ending: str
    new_ending: str
    #: 0 where the stem keeps its marks.
    stress: int
    #: Whether the lemma keeps its capital, as a name does.
    is_name: bool
    #: The features that the change reveals.
    features: str

    @classmethod
    def between(cls, form: str, lemma: str, *, is_name: bool, features: str) -> "Edit":
        """Both are composed and in lower case."""
        bare_form, bare_lemma = bare(form), bare(lemma)
        shared = [shared_start(bare_form[start:], bare_lemma) for start in range(_LONGEST_PREFIX + 1)]
        size = max(shared)
        start = shared.index(size)
        stem, stress = form[start : start + size], 0
        if stem != lemma[:size]:
            stress = _stress_of(lemma)
            if not stress:
                size = shared_start(stem, lemma)
        return cls(form[:start], form[start + size :], lemma[size:], stress, is_name, features)

    def stem(self, form: str) -> str:
        return form[len(self.prefix) : len(form) - len(self.ending)]

    def stressed(self, lemma: str) -> str:
        if not self.stress:
            return lemma
        letters = list(unicodedata.normalize("NFD", lemma).replace(_ACUTE, ""))
        vowels = [place for place, letter in enumerate(letters) if letter in _VOWELS]
        if vowels:
            letters[vowels[-self.stress :][0]] += _ACUTE
        return unicodedata.normalize("NFC", "".join(letters))


def shared_start(one: str, other: str) -> int:
    """How many letters both begin with."""
    return sum(takewhile(bool, map(eq, one, other)))


def bare(form: str) -> str:
    """The form without marks, if that leaves every letter in its place."""
    stripped = strip_marks(form)
    return stripped if len(stripped) == len(form) else form


def _stress_of(lemma: str) -> int:
    """Which vowel from the end has the only acute accent, or 0."""
    letters = unicodedata.normalize("NFD", lemma)
    if letters.count(_ACUTE) != 1:
        return 0
    return 1 + sum(letter in _VOWELS for letter in letters.partition(_ACUTE)[2])


def usual_edits(examples: Iterable[tuple[str, Edit]]) -> Iterator[tuple[str, list[Edit]]]:
    """From bare forms with their edits: endings with their edits, the likeliest first.

    An ending is left out where a shorter one says the same.
    """
    return _refined("", list(examples), {})


def _refined(
    ending: str, examples: list[tuple[str, Edit]], before: dict[Edit, float]
) -> Iterator[tuple[str, list[Edit]]]:
    counts = Counter(edit for _, edit in examples if len(edit.ending) <= len(ending))
    total = counts.total() + _SMOOTHING
    for edit, share in before.items():
        counts[edit] += _SMOOTHING * share  # type: ignore[assignment]
    ranked = counts.most_common(_MOST_EDITS)
    shares = {edit: count / total for edit, count in ranked if count >= _LEAST_SHARE * ranked[0][1]}
    if list(shares) != list(before):
        yield ending, list(shares)
    if len(ending) == LONGEST_ENDING or (len(shares) == 1 and all(edit in shares for _, edit in examples)):
        return
    longer = defaultdict(list)
    for form, edit in examples:
        if len(form) > len(ending):
            longer[form[-len(ending) - 1 :]].append((form, edit))
    for longer_ending, alike in longer.items():
        # One word alone says something only of the ending that it changes.
        if len(alike) > 1 or len(alike[0][1].ending) >= len(longer_ending):
            yield from _refined(longer_ending, alike, shares)
