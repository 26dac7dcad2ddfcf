"""All that can be settled about a written word before its sentence is looked at."""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from spacy_lowres.diacritics.double_vowels import with_macrons
from spacy_lowres.diacritics.eligibility import is_eligible
from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, LONGEST_WORD
from spacy_lowres.diacritics.loanwords import is_too_short, spelling_in_english
from spacy_lowres.diacritics.marks import SOFT_HYPHENS, hyphenated_like, keeps_marks, respell, spelling_of, strip_marks
from spacy_lowres.diacritics.orthography import Orthography
from spacy_lowres.diacritics.speller import Candidates, Speller
from spacy_lowres.features.cache import Columns, Parts
from spacy_lowres.features.sequences import sizes_of

#: An outcome is a candidate's number, or one of these: the word with the letters that its writer meant, or just as it
#: is. They come before the candidates in an entry's "written" and "alternatives".
AS_MEANT, UNTOUCHED = -2, -1
#: A spelling with less probability is not offered as an alternative.
PLAUSIBLE = 0.02

_RARE_SHARE = 0.1
_UNATTESTED_SHARE = 0.01
_BENEFIT_OF_DOUBT = 0.15
_SLIP_DISCOUNT = 0.1


class _Options(NamedTuple):
    """Of a word that may change."""

    #: The outcome that is its typed spelling, and the evidence for that.
    typed: int
    support: float
    #: The outcome inside English, if that is settled.
    loan: int
    loan_confidence: float
    has_marks: bool
    #: Whether it has letters that stand in for marked ones.
    has_look_alikes: bool


_CLOSED = _Options(UNTOUCHED, 0, UNTOUCHED, 1, False, False)
_TYPES = {int: np.int16, float: np.float32, bool: np.bool_}


@dataclass
class EntryMaker:
    speller: Speller
    orthography: Orthography
    preserve: bool
    double_vowels: bool

    def __call__(self, words: list[str]) -> Columns:
        """For a `WordCache`. A word is open if it may change; any other has one candidate, which is never used."""
        meant, is_doubled = zip(*map(self._read, words), strict=True)
        bare = [word[: LONGEST_WORD + 1] for word in strip_marks(" ".join(meant)).split(" ")]
        keys = list(map(str.lower, bare))
        is_shaped = np.fromiter(map(self.orthography.allows, keys), np.bool_, len(keys))
        languages = self.speller.word_languages(bare, is_shaped)
        totals = languages["total"]
        if self.double_vowels:
            languages["is_english"] |= [word.lower() in self.speller.english for word in words]

        options, fits = [_CLOSED] * len(words), [[True]] * len(words)
        written: list[tuple[str, ...]] = list(zip(words, words, strict=True))
        alternatives: list[tuple[tuple[str, ...], ...]] = [((), ())] * len(words)
        eligible = [
            at
            for at in is_shaped.nonzero()[0].tolist()
            if not is_doubled[at] and len(meant[at]) <= LONGEST_WORD and is_eligible(meant[at], bare[at], self.speller)
        ]
        for at, candidates in zip(eligible, self.speller.candidates([keys[at] for at in eligible]), strict=True):
            if len(candidates) > 1 or keys[at] not in candidates or words[at] != bare[at]:
                options[at], fits[at] = self._options(words[at], meant[at], bare[at], candidates, totals.item(at))
                written[at], alternatives[at] = _outcomes(words[at], meant[at], keys[at], candidates)

        columns: Columns = {
            name: np.array(values, _TYPES[kind])
            for (name, kind), values in zip(_Options.__annotations__.items(), zip(*options, strict=True), strict=True)
        }
        support = columns.pop("support")
        return {
            **columns,
            **languages,
            **self.speller.names.describe(bare, keys, totals),
            "neighbours": self.speller.other_languages.evidence(keys),
            "bare": bare,
            "key": keys,
            "written": written,
            "alternatives": alternatives,
            "candidates": Parts(sizes_of(fits), {"fits": np.fromiter(chain.from_iterable(fits), np.bool_)}),
            "is_open": sizes_of(written) > -AS_MEANT,
            "is_lower": np.fromiter(map(str.islower, words), np.bool_),
            "is_doubled": np.array(is_doubled),
            "is_rare": (totals >= ENOUGH_EVIDENCE) & (support < totals * _RARE_SHARE),
            "is_unattested": support + _BENEFIT_OF_DOUBT < totals * _UNATTESTED_SHARE,
        }

    def _read(self, word: str) -> tuple[str, bool]:
        """The word with the letters its writer meant, and whether it is in double-vowel spelling and to be left."""
        if len(word) > LONGEST_WORD:
            return word, False
        meant = word
        if not word.isascii():
            word = SOFT_HYPHENS.sub("", word)
            meant = self.orthography.fold_word(word)
        doubled = self.orthography.doubled
        if doubled and doubled.search(word.lower()) and self.orthography.allows(strip_marks(word).lower()):
            long, is_attested = with_macrons(meant, doubled, self.speller.lexicon)
            if self.double_vowels:
                return long, False
            return meant, long != meant and is_attested and word.lower() not in self.speller.english
        return meant, False

    def _options(
        self, word: str, meant: str, bare: str, candidates: Candidates, total: float
    ) -> tuple[_Options, list[bool]]:
        """And whether each candidate keeps the word's marks."""
        lexicon, key, spellings = self.speller.lexicon, bare.lower(), list(candidates)
        typed = key if meant == bare else spelling_of(meant)
        kept = typed if self.preserve else key
        fits = [keeps_marks(kept, spelling) for spelling in spellings] if kept != key else [True] * len(spellings)
        attested = lexicon.attested(key) if total else {}
        support, loan, confidence = attested.get(kept, 0), UNTOUCHED, 1.0
        if total:
            spelling, share = spelling_in_english(bare, attested, total, lexicon)
            if spelling in candidates and fits[spellings.index(spelling)]:
                loan, confidence = spellings.index(spelling), share
                # The words that English has borrowed are most often left bare, so counts overrate that spelling.
                if spelling != kept == key and spelling in lexicon.in_english and key not in self.speller.english:
                    support *= _SLIP_DISCOUNT
            elif meant != word and attested.get(typed, 0) >= 1 and not is_too_short(bare):
                loan = AS_MEANT
        as_typed = spellings.index(kept) if kept in candidates else UNTOUCHED
        has_look_alikes = not word.isascii() and self.orthography.fold_word(word) != word
        return _Options(as_typed, support, loan, confidence, kept != key, has_look_alikes), fits


def _outcomes(
    word: str, meant: str, key: str, candidates: Candidates
) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """The word as each outcome writes it, and its alternatives then."""
    written = list(candidates) if meant == key else [respell(meant, spelling) for spelling in candidates]
    if "\u00ad" in word:
        meant, *written = (hyphenated_like(word, form) for form in (meant, *written))
    if len(written) == 1:
        return (meant, word, *written), (() if meant in written else tuple(written), (), ())
    ranked = sorted(zip(candidates.values(), written, strict=True), reverse=True)
    plausible = [form for chance, form in ranked if chance >= PLAUSIBLE]
    as_meant, *as_chosen = [tuple(filter(form.__ne__, plausible)) for form in (meant, *written)]
    return (meant, word, *written), (as_meant, (), *as_chosen)
