"""All that can be settled about a written word before its sentence is looked at."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.double_vowels import with_macrons
from spacy_lowres.diacritics.eligibility import is_eligible
from spacy_lowres.diacritics.english_passages import word_evidence
from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, LONGEST_WORD
from spacy_lowres.diacritics.loanwords import is_too_short, spelling_in_english
from spacy_lowres.diacritics.marks import SOFT_HYPHENS, hyphenated_like, keeps_marks, respell, spelling_of, strip_marks
from spacy_lowres.diacritics.orthography import Orthography
from spacy_lowres.diacritics.speller import Candidates, Speller
from spacy_lowres.features.sequences import Lengths, pick

# An outcome is a candidate's number, or one of these two.
AS_TYPED, UNTOUCHED = -2, -1

#: What a word that may change has, in the order of `_pack_options`. `typed` and `in_english` are outcomes.
_OPTIONS = [
    *((name, "<i2") for name in ("count", "typed", "in_english")),
    ("in_english_confidence", "<f4"),
    *((name, "?") for name in ("is_open", "is_english", "has_marks", "is_rare", "is_unattested")),
]
_pack_options = struct.Struct("<3hf5?").pack
#: What every word has, in the order of `_pack_facts`.
_FACTS = [("evidence", "<i2"), ("size", "u1"), *((name, "?") for name in ("is_lower", "is_borrowed", "is_doubled"))]
_pack_facts = struct.Struct("<hB3?").pack
ROW = np.dtype(_OPTIONS + _FACTS)
_CLOSED = _pack_options(1, UNTOUCHED, UNTOUCHED, 1, *[False] * 5)

_RARE_SHARE = 0.1
_UNATTESTED_SHARE = 0.01
_BENEFIT_OF_DOUBT = 0.15
_SLIP_DISCOUNT = 0.1
_PLAUSIBLE = 0.02
_FOREIGN_ODDS = -2

#: For each outcome from the lowest, the word as it is then written and then its alternatives.
_Outcomes = tuple[str | tuple[str, ...], ...]
#: A ROW; for each candidate, whether it keeps the marks that were typed; the bare word; and the outcomes, which are
#: UNTOUCHED alone for a word that may not change. A plain tuple, which the garbage collector can leave alone.
Entry = tuple[bytes, bytes, str, _Outcomes]


@dataclass
class EntryMaker:
    speller: Speller
    orthography: Orthography
    preserve: bool
    double_vowels: bool

    def __call__(self, words: list[str]) -> list[Entry]:
        meant, is_doubled = zip(*map(self._read, words), strict=True)
        bare = [word[: LONGEST_WORD + 1] for word in strip_marks(" ".join(meant)).split(" ")]
        keys = list(map(str.lower, bare))
        totals, log_odds = np.zeros(len(words), np.float32), np.full(len(words), -np.inf, np.float32)
        (shaped,) = np.fromiter(map(self.orthography.allows, keys), np.bool_, len(keys)).nonzero()
        if len(shaped):
            nativeness = self.speller.nativeness(pick(keys, shaped))
            totals[shaped], log_odds[shaped] = nativeness["total"], nativeness["log_odds"]
        loans = self.speller.lexicon.loans
        travels = [(word.istitle() and len(word) > 1) or key in loans for word, key in zip(bare, keys, strict=True)]
        evidence = word_evidence(log_odds, np.array(travels)).tolist()
        is_borrowed = ((totals < ENOUGH_EVIDENCE) & (log_odds < _FOREIGN_ODDS)).tolist()
        facts = list(map(_pack_facts, evidence, map(len, bare), map(str.islower, words), is_borrowed, is_doubled))

        entries: list[Entry] = [
            (_CLOSED + fact, b"\1", plain, (word, ())) for fact, plain, word in zip(facts, bare, words, strict=True)
        ]
        opened = [
            at
            for at in shaped.tolist()
            if not is_doubled[at] and len(meant[at]) <= LONGEST_WORD and is_eligible(meant[at], bare[at], self.speller)
        ]
        for at, candidates in zip(opened, self.speller.candidates([keys[at] for at in opened]), strict=True):
            if len(candidates) > 1 or keys[at] not in candidates or words[at] != bare[at]:
                options, fits = self._options(words[at], meant[at], bare[at], candidates, totals.item(at))
                entries[at] = options + facts[at], fits, bare[at], _outcomes(words[at], meant[at], keys[at], candidates)
        return entries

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

    def _options(self, word: str, meant: str, bare: str, candidates: Candidates, total: float) -> tuple[bytes, bytes]:
        """The packed `_OPTIONS` of a word that may change, and whether each candidate keeps its marks."""
        lexicon, key, spellings = self.speller.lexicon, bare.lower(), list(candidates)
        typed = key if meant == bare else spelling_of(meant)
        kept = typed if self.preserve else key
        has_marks = kept != key
        fits = bytes(keeps_marks(kept, spelling) for spelling in spellings) if has_marks else b"\1" * len(spellings)
        attested = lexicon.attested(key) if total else {}
        is_english = key in self.speller.english or word.lower() in self.speller.english
        support = attested.get(kept, 0)
        in_english, confidence = UNTOUCHED, 1.0
        if total and not is_english:
            loan, share = spelling_in_english(bare, attested, total, lexicon)
            if loan in candidates and fits[spellings.index(loan)]:
                in_english, confidence = spellings.index(loan), share
                # The words that English has borrowed are most often left bare, so counts overrate that spelling.
                if loan != kept == key and loan in lexicon.in_english:
                    support *= _SLIP_DISCOUNT
            elif meant != word and attested.get(typed, 0) >= 1 and not is_too_short(bare):
                in_english = AS_TYPED
        is_rare = total >= ENOUGH_EVIDENCE and support < total * _RARE_SHARE
        is_unattested = support + _BENEFIT_OF_DOUBT < total * _UNATTESTED_SHARE
        as_typed = spellings.index(kept) if kept in candidates else UNTOUCHED
        flags = True, is_english, has_marks, is_rare, is_unattested
        return _pack_options(len(spellings), as_typed, in_english, confidence, *flags), fits


def outcome_table(rows: NDArray, outcomes: Iterable[_Outcomes]) -> tuple[NDArray[np.object_], Lengths]:
    """A row of the word and its alternatives for each outcome of some entries, and each one's row for outcome 0."""
    n_candidates = rows["count"] * rows["is_open"]
    sizes = np.where(rows["is_open"], n_candidates + 2, 1)
    return np.fromiter(chain.from_iterable(outcomes), object).reshape(-1, 2), sizes.cumsum() - n_candidates


def _outcomes(word: str, meant: str, key: str, candidates: Candidates) -> _Outcomes:
    written = list(candidates) if meant == key else [respell(meant, spelling) for spelling in candidates]
    if "\u00ad" in word:
        meant, *written = (hyphenated_like(word, form) for form in (meant, *written))
    if len(written) == 1:
        return meant, () if meant == written[0] else (written[0],), word, (), written[0], ()
    ranked = sorted(zip(candidates.values(), written, strict=True), reverse=True)
    plausible = tuple([form for chance, form in ranked if chance >= _PLAUSIBLE])
    outcomes: list[str | tuple[str, ...]] = [meant, tuple(filter(meant.__ne__, plausible)), word, ()]
    for form in written:
        outcomes += form, tuple(filter(form.__ne__, plausible))
    return tuple(outcomes)
