"""All that can be settled about a written word before its sentence is looked at."""

import re
import struct
from dataclasses import dataclass

import numpy as np

from spacy_lowres.diacritics.double_vowels import with_macrons
from spacy_lowres.diacritics.languages import word_evidence
from spacy_lowres.diacritics.lexicon import LONGEST_WORD
from spacy_lowres.diacritics.marks import keeps_marks, letters, respell, spelling_of, strip_marks
from spacy_lowres.diacritics.orthography import Orthography
from spacy_lowres.diacritics.speller import Candidates, Speller

# An outcome is a candidate's number, or one of these two, which count from the end.
UNTOUCHED, AS_TYPED = -1, -2

_FLAGS = ("is_lower", "is_open", "is_english", "is_borrowed", "has_marks", "shows_marks", "is_rare", "is_unattested")
ROW = np.dtype(
    [(name, "<i2") for name in ("count", "evidence", "typed", "in_english")]
    + [("in_english_confidence", "<f4")]
    + [(name, "?") for name in _FLAGS]
)
_pack_row = struct.Struct(f"<4hf{len(_FLAGS)}?").pack

_ENOUGH_EVIDENCE = 4
_RARE_SHARE = 0.1
_UNATTESTED_SHARE = 0.01
_BENEFIT_OF_DOUBT = 0.15
_SLIP_DISCOUNT = 0.1
_PLAUSIBLE = 0.02
_DOMINANT = 0.85
_SHORTEST_LOAN, _SHORTEST_NAME = 4, 5
_FOREIGN_ODDS = -2
_ROMAN_NUMERAL = re.compile("[IVX]{2,}")
_HUMP = re.compile("[a-z]{3}[A-Z][a-z]")


#: A ROW; for each candidate, whether it keeps the marks that were typed; the bare word; and for each outcome, the word
#: as it is then written, with its alternatives. A plain tuple, which the garbage collector can leave alone.
Entry = tuple[bytes, bytes, str, tuple[tuple[str, tuple[str, ...]], ...]]


def _is_too_short(bare: str) -> bool:
    """In English, a shorter word is too often someone else's."""
    return len(bare) < (_SHORTEST_NAME if bare.istitle() else _SHORTEST_LOAN)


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
        totals = self.speller.lexicon.totals[self.speller.lexicon.numbers(keys)]
        log_odds = self.speller.log_odds(keys, totals)
        log_odds[~np.fromiter(map(self.orthography.allows, keys), np.bool_, len(keys))] = -np.inf
        loans = self.speller.lexicon.loans
        travels = [(word.istitle() and len(word) > 1) or key in loans for word, key in zip(bare, keys, strict=True)]
        evidence = word_evidence(log_odds, np.array(travels))
        is_borrowed = (totals < _ENOUGH_EVIDENCE) & (log_odds < _FOREIGN_ODDS)
        facts = (column.tolist() for column in (totals, evidence, is_borrowed))
        return list(map(self._entry, words, meant, is_doubled, bare, self.speller.candidates(keys), *facts))

    def _read(self, word: str) -> tuple[str, bool]:
        """The word with the letters its writer meant, and whether it is in double-vowel spelling and to be left."""
        if len(word) > LONGEST_WORD:
            return word, False
        meant = word if word.isascii() else self.orthography.fold_word(word)
        doubled = self.orthography.doubled
        if doubled and doubled.search(word.lower()) and self.orthography.allows(strip_marks(word).lower()):
            long, is_attested = with_macrons(meant, doubled, self.speller.lexicon)
            if self.double_vowels:
                return long, False
            return meant, long != meant and is_attested and word.lower() not in self.speller.english
        return meant, False

    def _entry(
        self,
        word: str,
        meant: str,
        is_doubled: bool,
        bare: str,
        candidates: Candidates,
        total: float,
        evidence: int,
        is_borrowed: bool,
    ) -> Entry:
        key = bare.lower()
        typed = key if meant == bare else spelling_of(meant)
        untouched = (word, ())
        fits = b"\1" * len(candidates)
        is_settled = len(candidates) == 1 and key in candidates and word == bare
        if is_settled or is_doubled or not self._is_open(meant, typed, key):
            row = _pack_row(len(candidates), evidence, -1, UNTOUCHED, 1, word.islower(), 0, 0, 0, 0, is_doubled, 0, 0)
            return row, fits, bare, (untouched,)

        kept = typed if self.preserve else key
        spellings = list(candidates)
        if kept != key:
            fits = bytes(kept == spelling or keeps_marks(kept, spelling) for spelling in spellings)
        attested = self.speller.lexicon.attested(key) if total else {}
        is_english = key in self.speller.english or word.lower() in self.speller.english
        in_english, loan_share = UNTOUCHED, 1.0
        if total and not is_english:
            loan, share = self._spelling_in_english(bare, attested, total)
            if loan in candidates and fits[spellings.index(loan)]:
                in_english, loan_share = spellings.index(loan), share
            elif meant != word and attested.get(typed, 0) >= 1 and not _is_too_short(bare):
                in_english = AS_TYPED
        # The words that English has borrowed are the ones most often left bare, so counts overrate that spelling.
        is_known_slip = in_english >= 0 and loan != kept == key and loan in self.speller.lexicon.in_english
        support = attested.get(kept, 0) * (_SLIP_DISCOUNT if is_known_slip else 1)
        row = _pack_row(
            len(candidates),
            evidence,
            spellings.index(kept) if kept in candidates else -1,
            in_english,
            loan_share,
            word.islower(),
            True,
            is_english,
            is_borrowed,
            kept != key,
            kept != key,
            total >= _ENOUGH_EVIDENCE and support < total * _RARE_SHARE,
            support + _BENEFIT_OF_DOUBT < total * _UNATTESTED_SHARE,
        )
        written = spellings if meant == key else [respell(meant, spelling) for spelling in spellings]
        if len(written) == 1:
            return row, fits, bare, ((written[0], ()), (meant, () if meant == written[0] else (written[0],)), untouched)
        ranked = sorted(zip(candidates.values(), written, strict=True), reverse=True)
        plausible = [form for chance, form in ranked if chance >= _PLAUSIBLE]
        outcomes = [(form, tuple([other for other in plausible if other != form])) for form in (*written, meant)]
        return row, fits, bare, (*outcomes, untouched)

    def _is_open(self, word: str, typed: str, key: str) -> bool:
        """Whether the word could be the language's own: of its shape, with none but its marks, and not camelCase."""
        if len(word) > LONGEST_WORD or not key.isalpha() or not self.orthography.allows(key):
            return False
        if not word.islower() and self._is_identifier(strip_marks(word)):
            return False
        if word.isascii():
            return True
        spelt = letters(typed)
        return len(spelt) == len(key) == len(letters(word)) and all(
            letter == plain or letter in self.speller.marked_letters for letter, plain in zip(spelt, key, strict=True)
        )

    def _is_identifier(self, bare: str) -> bool:
        """A Roman numeral, or camelCase as against a word whose typist had only the capitals of the marked letters."""
        if bare.istitle() or bare.isupper():
            return _ROMAN_NUMERAL.fullmatch(bare) is not None
        markable = strip_marks("".join(self.speller.marked_letters))
        if any(letter.isupper() and letter.lower() not in markable for letter in bare[1:]):
            return True
        return _HUMP.search(bare) is not None and bare.lower() not in self.speller.lexicon

    def _spelling_in_english(self, bare: str, attested: dict[str, float], total: float) -> tuple[str, float]:
        """With no sentence to go by, a loanword is changed only to a spelling that is beyond doubt."""
        lexicon = self.speller.lexicon
        if len(listed := attested.keys() & lexicon.in_english.keys()) == 1:
            return listed.pop(), 0.99
        if total < _ENOUGH_EVIDENCE or _is_too_short(bare):
            return "", 0
        if standard := attested.keys() & lexicon.standard.keys():
            return min(standard), 0.99
        commonest = max(attested, key=attested.__getitem__)
        share = attested[commonest] / (total + 0.2)
        return (commonest, share) if share >= _DOMINANT else ("", 0)
