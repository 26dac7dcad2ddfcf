"""All that can be settled about a written word before its sentence is looked at."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from operator import ne
from typing import NamedTuple

import numpy as np

from spacy_lowres.diacritics.candidates import Candidates, rows_of
from spacy_lowres.diacritics.double_vowels import with_macrons
from spacy_lowres.diacritics.eligibility import is_eligible
from spacy_lowres.diacritics.lexicon import ENOUGH_EVIDENCE, LONGEST_WORD
from spacy_lowres.diacritics.loanwords import SHORTEST_LOAN, SHORTEST_NAME
from spacy_lowres.diacritics.marks import SOFT_HYPHENS, hyphenated_like, keeps_marks, respell, spelling_of, strip_marks
from spacy_lowres.diacritics.orthography import Orthography
from spacy_lowres.diacritics.reading import word_atoms
from spacy_lowres.diacritics.speller import Speller
from spacy_lowres.features.cache import Columns, Parts
from spacy_lowres.features.sequences import Lengths, Mask, pick, starts

#: An outcome is a candidate's number, or one of these: the word with the letters that its writer meant, or just as it
#: is. They come before the candidates in an entry's "written" and "alternatives".
AS_MEANT, UNTOUCHED = -2, -1
#: A spelling with less probability is not offered as an alternative.
PLAUSIBLE = 0.02

_RARE_SHARE = 0.1
_UNATTESTED_SHARE = 0.01
_BENEFIT_OF_DOUBT = 0.15
_SLIP_DISCOUNT = 0.1
# The share of the words that no source has, and whose letters suggest no mark, that indeed have none.
_UNKNOWN_AND_BARE = 0.75
_NO_ALTERNATIVES = ((), (), ())


class _Words(NamedTuple):
    """Some words as typed, with the letters that were meant, without marks, and those in lower case."""

    typed: list[str]
    meant: list[str]
    bare: list[str]
    keys: list[str]
    #: In the lexicon.
    numbers: Lengths


@dataclass
class EntryMaker:
    speller: Speller
    orthography: Orthography
    preserve: bool
    double_vowels: bool

    def __call__(self, typed: list[str]) -> Columns:
        """For a `WordCache`. A word is open if it may change; any other has one candidate, which is never used."""
        speller = self.speller
        meant, is_doubled = self._read(typed)
        bare = [word[: LONGEST_WORD + 1] for word in strip_marks(" ".join(meant)).split(" ")]
        keys = list(map(str.lower, bare))
        words = _Words(typed, meant, bare, keys, speller.lexicon.numbers(keys))
        is_shaped = self.orthography.allowed(keys)
        columns = speller.word_languages(bare, is_shaped, words.numbers)
        if self.double_vowels:
            columns["is_english"] |= [word.lower() in speller.english for word in typed]

        is_lower = np.fromiter(map(str.islower, typed), np.bool_, len(typed))
        # Most words have nothing but small, bare letters, and are spared the work on each.
        is_plain = is_lower & np.fromiter(map(str.isascii, typed), np.bool_, len(typed)) & ~_differ(typed, meant)
        may_change = is_shaped & ~is_doubled & (columns["size"] <= LONGEST_WORD)
        for at in (may_change & ~is_plain).nonzero()[0].tolist():
            may_change[at] = len(meant[at]) <= LONGEST_WORD and is_eligible(meant[at], bare[at], speller)
        candidates = speller.candidates(_chosen(keys, may_change), columns.pop("log_odds")[may_change])
        candidates = candidates.among(may_change, _chosen(keys, ~may_change))
        is_marked = may_change & _differ(typed, bare)
        is_open = (
            is_marked | (candidates.counts > 1) | _differ(keys, pick(candidates.spellings, starts(candidates.counts)))
        )
        return {
            **columns,
            **self._options(words, candidates, columns, may_change, is_marked),
            **_outcomes(words, candidates, is_open, is_plain),
            **speller.names.describe(bare, keys, columns["total"]),
            **word_atoms(bare),
            "neighbours": speller.other_languages.evidence(keys, words.numbers),
            "is_listed": may_change & speller.namesakes.is_listed[words.numbers],
            "bare": bare,
            "key": keys,
            "is_open": is_open,
            "is_lower": is_lower,
            "is_doubled": is_doubled,
        }

    def _read(self, words: list[str]) -> tuple[list[str], Mask]:
        """The words with the letters their writer meant, and which are in double-vowel spelling and to be left."""
        meant, is_doubled, doubled = words.copy(), np.zeros(len(words), np.bool_), self.orthography.doubled
        for at, word in enumerate(words):
            if len(word) > LONGEST_WORD:
                continue
            if not word.isascii():
                word = SOFT_HYPHENS.sub("", word)
                meant[at] = self.orthography.fold_word(word)
            if doubled and doubled.search(word.lower()) and self.orthography.allows(strip_marks(word).lower()):
                long, is_attested = with_macrons(meant[at], doubled, self.speller.lexicon)
                if self.double_vowels:
                    meant[at] = long
                else:
                    is_doubled[at] = long != meant[at] and is_attested and word.lower() not in self.speller.english
        return meant, is_doubled

    def _options(
        self, words: _Words, candidates: Candidates, facts: Columns, may_change: Mask, is_marked: Mask
    ) -> Columns:
        """Each word's outcome as typed, how far the sources bear that out, and its outcome in English."""
        lexicon, totals, firsts = self.speller.lexicon, facts["total"], starts(candidates.counts)
        owners = np.arange(len(firsts)).repeat(candidates.counts)
        kept, fits = words.keys.copy(), np.ones(len(owners), np.bool_)
        has_look_alikes, is_meant_known, is_listed_name = np.zeros((3, len(kept)), np.bool_)
        for at in is_marked.nonzero()[0].tolist():
            typed, spelling = words.typed[at], spelling_of(words.meant[at])
            has_look_alikes[at] = self.orthography.fold_word(typed) != typed
            is_meant_known[at] = words.meant[at] != typed and lexicon.attested(words.keys[at]).get(spelling, 0) >= 1
            is_listed_name[at] = typed[0].isupper() and self.speller.namesakes.spellings(words.keys[at])[1] == spelling
            if self.preserve and words.meant[at] != words.bare[at]:
                kept[at], rows = spelling, slice(firsts[at], firsts[at] + candidates.counts[at])
                fits[rows] = [keeps_marks(spelling, candidate) for candidate in candidates.spellings[rows]]
        has_marks, as_typed = _differ(kept, words.keys), rows_of(kept, candidates.spellings, owners)

        known = self.speller.loanwords
        loan_chances, is_listed = known.chances[words.numbers], known.is_listed[words.numbers]
        loans = rows_of(pick(lexicon.spellings, known.rows[words.numbers]), candidates.spellings, owners)
        is_long = facts["size"] >= np.where(facts["is_name"], SHORTEST_NAME, SHORTEST_LOAN)
        is_settled = (loan_chances > 0) & (is_listed | is_long) & (loans >= 0) & fits[loans]
        support = lexicon.evidence_for(kept, words.numbers)
        # The words that English has borrowed are most often left bare, so counts overrate that spelling.
        is_slip = is_settled & is_listed & (loans != as_typed) & ~has_marks & ~facts["is_english"]
        trusted = np.where(is_slip, support * _SLIP_DISCOUNT, support)
        return {
            "candidates": Parts(candidates.counts, {"fits": fits, **candidates.notes}),
            "typed": np.where(as_typed < 0, UNTOUCHED, as_typed - firsts),
            "typed_share": np.where(may_change, (support + _UNKNOWN_AND_BARE) / (totals + 1), 1).astype(np.float32),
            "loan": np.where(is_settled, loans - firsts, np.where(is_meant_known & is_long, AS_MEANT, UNTOUCHED)),
            "loan_confidence": np.where(is_settled, loan_chances, 1).astype(np.float32),
            "has_marks": has_marks,
            "has_look_alikes": has_look_alikes,
            "is_rare": (totals >= ENOUGH_EVIDENCE) & (trusted < totals * _RARE_SHARE),
            "is_unattested": (trusted + _BENEFIT_OF_DOUBT < totals * _UNATTESTED_SHARE) & ~is_listed_name,
        }


def _outcomes(words: _Words, candidates: Candidates, is_open: Mask, is_plain: Mask) -> Columns:
    """Each word as each outcome writes it, and its alternatives then."""
    written: list[tuple[str, ...]] = list(zip(words.typed, words.typed, words.typed, strict=True))
    alternatives: list[tuple[tuple[str, ...], ...]] = [_NO_ALTERNATIVES] * len(written)
    (places,), chances = is_open.nonzero(), candidates.chances.tolist()
    columns = places, starts(candidates.counts)[places], candidates.counts[places], is_plain[places]
    for at, first, count, plain in zip(*(column.tolist() for column in columns), strict=True):
        typed, meant, forms = words.typed[at], words.meant[at], candidates.spellings[first : first + count]
        if not plain:
            forms = [respell(meant, spelling) for spelling in forms]
            if "\u00ad" in typed:
                meant, *forms = (hyphenated_like(typed, form) for form in (meant, *forms))
        written[at] = (meant, typed, *forms)
        if count > 1:
            ranked = sorted(zip(chances[first : first + count], forms, strict=True), reverse=True)
            plausible = tuple([form for chance, form in ranked if chance >= PLAUSIBLE])
            alternatives[at] = (_without(plausible, meant), (), *[_without(plausible, form) for form in forms])
        elif meant != forms[0]:
            alternatives[at] = (tuple(forms), (), ())
    return {"written": written, "alternatives": alternatives}


def _without(forms: tuple[str, ...], form: str) -> tuple[str, ...]:
    if form not in forms:
        return forms
    place = forms.index(form)
    return forms[:place] + forms[place + 1 :]


def _differ(these: Sequence[str], those: Sequence[str]) -> Mask:
    return np.fromiter(map(ne, these, those), np.bool_, len(these))


def _chosen(words: Sequence[str], is_chosen: Mask) -> list[str]:
    return list(compress(words, is_chosen.tolist()))
