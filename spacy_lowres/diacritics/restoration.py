"""Restoring texts of any length, a bounded amount at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from spacy_lowres.diacritics.choices import SURE, Choice
from spacy_lowres.diacritics.glossary import obey_glossary, spell_phrases
from spacy_lowres.diacritics.glottal_stop import MARK, GlottalStop
from spacy_lowres.diacritics.phrases import Phrases
from spacy_lowres.diacritics.reading import BLOCK, Reading, joined, text_blocks
from spacy_lowres.diacritics.rules import Decision, Restored
from spacy_lowres.diacritics.speller import Speller
from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.sequences import Mask, pick

_CLOSING_QUOTE = re.compile(r".{0,500}?\S['’`](?!\w)").match


class LanguageShares(NamedTuple):
    """How much of a text's prose is in the restorer's own language, in English, and in any other."""

    own: float
    english: float
    other: float


@dataclass
class Restoration:
    speller: Speller
    #: Over an `EntryMaker` with the same speller and options.
    entries: WordCache
    glossary: Phrases
    preserve: bool
    double_vowels: bool

    def decide(self, texts: Sequence[str]) -> Restored:
        reading = self._read(texts)
        if not reading.words:
            return Restored(reading, [], np.zeros(0, object), np.zeros(0, np.float32), np.zeros(0, object))
        forms = self.entries(reading.forms)
        decision = Decision(reading, forms, self.speller)
        typed, stop = reading.words, self.speller.glottal_stop
        if stop:
            typed = list(map(joined(texts).__getitem__, map(slice, reading.starts.tolist(), reading.ends.tolist())))
            decision.overlook_marks(np.fromiter(map(stop.is_from_any_keyboard, typed), np.bool_))
        decision.tell_homographs_apart()
        decision.spell_own_passages()
        decision.doubt_bare_words()
        decision.spell_loanwords()
        decision.leave_labels()
        decision.believe_marked_text()
        decision.leave_foreign_marks()
        decision.leave_personal_names()
        restored = decision.restored()
        decision.tell_namesakes_apart(restored)
        if self.speller.names.phrases:
            spell_phrases(restored, self.speller.names, pick(forms["key"], reading.numbers), decision.is_unmarked_prose)
        if self.glossary and self.double_vowels:
            obey_glossary(restored, self.glossary, restored.words.tolist(), preserve=True)
        if self.glossary:
            obey_glossary(restored, self.glossary, reading.words, preserve=self.preserve)
        if stop:
            _write_stops(restored := restored._replace(typed=typed), stop, decision.is_spelt)
        return restored

    def _read(self, texts: Sequence[str]) -> Reading:
        return Reading(list(map(self.speller.as_read, texts)) if self.speller.glottal_stop else texts)

    def languages(self, text: str) -> LanguageShares:
        counts = np.zeros(3)
        for block in text_blocks([text]):
            if (reading := self._read([block])).words:
                decision = Decision(reading, self.entries(reading.forms), self.speller)
                own, other = decision.is_native & decision.is_prose, decision.is_foreign & ~reading.in_address
                counts += own.sum(), (decision.is_prose & ~own).sum(), other.sum()
        return LanguageShares(*(counts / max(counts.sum(), 1)).tolist())

    def restore_stream(self, pieces: Iterable[str]) -> Iterator[str]:
        for block in text_blocks(pieces):
            restored = self.decide([block])
            margin = int(restored.reading.text_starts[0])
            yield restored.text()[margin:-margin]

    def passes(self, texts: Sequence[str]) -> Iterator[tuple[list[tuple[int, int]], Restored]]:
        """Restore any texts a bounded amount at a time. Each block read comes with its text's number and offset."""
        blocks: list[str] = []
        origins: list[tuple[int, int]] = []
        size = 0
        for number, text in enumerate(texts):
            offset = 0
            for block in text_blocks([text]) if len(text) > BLOCK else [text]:
                blocks.append(block)
                origins.append((number, offset))
                offset += len(block)
                size += len(block)
                if size >= 2 * BLOCK:
                    yield origins, self.decide(blocks)
                    blocks, origins, size = [], [], 0
        if blocks:
            yield origins, self.decide(blocks)

    def review(self, texts: Sequence[str]) -> list[list[Choice]]:
        choices: list[list[Choice]] = [[] for _ in texts]
        for origins, (reading, typed, words, confidences, alternatives) in self.passes(texts):
            blocks = reading.text_starts.searchsorted(reading.starts, "right") - 1
            numbers, offsets = np.array(origins)[blocks].T
            firsts = reading.starts - reading.text_starts[blocks] + offsets
            rows = zip(numbers.tolist(), firsts.tolist(), typed, words, confidences.tolist(), alternatives, strict=True)
            for number, start, old, new, confidence, others in rows:
                if others or old != new or confidence < SURE:
                    choices[number].append(Choice(start, start + len(old), old, new, confidence, others))
        return choices


def _write_stops(restored: Restored, stop: GlottalStop, is_spelt: Mask) -> None:
    """As letters again."""
    reading, typed, words, _, alternatives = restored
    for place, (old, new, others) in enumerate(zip(reading.words, words, alternatives, strict=True)):
        if MARK in "".join((old, new, *others)):
            may_be_quoted = MARK in old and _CLOSING_QUOTE(reading.text, reading.ends[place] - 1) is not None
            write = partial(stop.written, typed=typed[place], mends=is_spelt[place], may_be_quoted=may_be_quoted)
            words[place] = typed[place] if new == old and not is_spelt[place] else write(new)
            alternatives[place] = tuple(other for other in dict.fromkeys(map(write, others)) if other != words[place])
