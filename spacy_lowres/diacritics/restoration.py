"""Restoring a text without harming it: which words may change, and to what.

Every judgement of context is made on the text without its marks, and marks can only make a passage more believed.
That is why a second run changes nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.choices import Choice
from spacy_lowres.diacritics.english_passages import native_passages
from spacy_lowres.diacritics.entries import AS_TYPED, ROW, UNTOUCHED, EntryMaker, outcome_table
from spacy_lowres.diacritics.lone_letters import is_label
from spacy_lowres.diacritics.reading import BLOCK, Break, Reading, text_blocks
from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.sequences import Floats, ranges, starts
from spacy_lowres.learn.ranker import group_argmax

# In marked text, a rare spelling stands unless its context, too, all but rules it out.
_RULED_OUT = 0.1
# How often a writer who uses marks gets one wrong, and how often they know a spelling that we do not.
_SLIP, _NEW_SPELLING = 0.01, 0.03


class Restored(NamedTuple):
    """The outcome for each word of a reading."""

    reading: Reading
    words: NDArray[np.object_]
    confidences: Floats
    alternatives: NDArray[np.object_]

    def text(self) -> str:
        """The reading's text, restored."""
        parts = self.reading.parts.copy()
        parts[1::2] = self.words.tolist()
        return "".join(parts)


class Restoration:
    def __init__(self, entry_maker: EntryMaker) -> None:
        self._speller = entry_maker.speller
        self._entries = WordCache(lambda words: {"entry": entry_maker(words)})

    def restore_stream(self, pieces: Iterable[str]) -> Iterator[str]:
        for block in text_blocks(pieces):
            restored = self.decide(Reading([block]))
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
                    yield origins, self.decide(Reading(blocks))
                    blocks, origins, size = [], [], 0
        if blocks:
            yield origins, self.decide(Reading(blocks))

    def review(self, texts: Sequence[str]) -> list[list[Choice]]:
        choices: list[list[Choice]] = [[] for _ in texts]
        for origins, (reading, words, confidences, alternatives) in self.passes(texts):
            blocks = reading.text_starts.searchsorted(reading.starts, "right") - 1
            numbers, offsets = np.array(origins)[blocks].T
            firsts = reading.starts - reading.text_starts[blocks] + offsets
            rows = zip(
                numbers.tolist(), firsts.tolist(), reading.words, words, confidences.tolist(), alternatives, strict=True
            )
            for number, start, old, new, confidence, others in rows:
                if others or old != new:
                    choices[number].append(Choice(start, start + len(old), old, new, confidence, others))
        return choices

    def decide(self, reading: Reading) -> Restored:
        if not reading.words:
            return Restored(reading, np.zeros(0, object), np.zeros(0, np.float32), np.zeros(0, object))
        packed_rows, packed_fits, bare_forms, form_outcomes = zip(*self._entries(reading.forms)["entry"], strict=True)
        form_rows = np.frombuffer(b"".join(packed_rows), ROW)
        rows = form_rows.take(reading.numbers)
        breaks = reading.breaks(rows["is_lower"])
        counts = rows["count"].astype(np.int64)
        firsts = starts(counts)
        fits = np.frombuffer(b"".join(packed_fits), np.bool_)
        fits = fits[ranges(starts(form_rows["count"])[reading.numbers], counts)]
        probabilities = self._speller.probabilities(reading.context(bare_forms, breaks), counts)

        # The best spelling in a native passage, or the fixed one of a loanword in English.
        best = group_argmax(np.where(fits, probabilities, -1), counts)
        fitting = np.add.reduceat(probabilities * fits, firsts)
        is_prose = ~reading.in_address
        is_native, is_surely_native = native_passages(rows["evidence"] * is_prose.astype(np.int32), breaks)
        in_context = np.where(rows["is_english"], is_surely_native, is_native) & ~rows["is_borrowed"]
        outcomes = np.where(in_context, np.where(fits[best], best - firsts, AS_TYPED), rows["in_english"])
        outcomes[~(rows["is_open"] & is_prose)] = UNTOUCHED
        for word in ((rows["size"] == 1) & reading.is_set_off & (outcomes != UNTOUCHED)).nonzero()[0].tolist():
            if is_label(reading.parts, 2 * word + 1):
                outcomes[word] = UNTOUCHED
        confidences = np.where(
            in_context, probabilities[best] / np.maximum(fitting, 1e-9), rows["in_english_confidence"]
        )

        # What a writer who uses marks has typed stands, unless it is practically unattested.
        changes = (outcomes >= 0) & (outcomes != rows["typed"])
        as_typed = np.where(rows["typed"] >= 0, probabilities[firsts + rows["typed"]], 0)
        is_suspect = changes & rows["is_rare"] & ((as_typed < _RULED_OUT) | ~in_context)
        shows_marks = (rows["has_marks"] | rows["is_doubled"]) & is_prose
        believed = _believed(shows_marks, is_suspect, breaks) | rows["has_marks"]
        stands = believed & ~(is_suspect & rows["is_unattested"]) & (outcomes != UNTOUCHED)
        outcomes[stands] = AS_TYPED
        trust = as_typed + _NEW_SPELLING
        confidences = np.where(stands, trust / (trust + _SLIP * (1 - as_typed)), confidences)
        confidences[outcomes == UNTOUCHED] = 1

        table, first_candidates = outcome_table(form_rows, form_outcomes)
        words, alternatives = table.take(first_candidates[reading.numbers] + outcomes, axis=0).T
        return Restored(reading, words, np.minimum(confidences, 1).astype(np.float32), alternatives)


def _believed(has_marks: NDArray[np.bool_], is_suspect: NDArray[np.bool_], breaks: NDArray[np.uint32]) -> NDArray:
    """Whether each word's line has more marked words than suspect ones; if it has neither, whether its text has."""
    balance = has_marks.astype(np.int32) - is_suspect
    scopes = []
    for level in (Break.LINE, Break.TEXT):
        numbers = (breaks[:-1] >= level.value).cumsum()
        scopes.append((np.bincount(numbers, balance)[numbers], np.bincount(numbers, has_marks | is_suspect)[numbers]))
    (line, line_has_evidence), (text, _) = scopes
    return np.where(line_has_evidence, line, text) > 0
