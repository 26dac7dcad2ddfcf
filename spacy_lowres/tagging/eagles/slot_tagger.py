"""Chooses each word's slot with a chain CRF that sees the word's classes and its place in the phrase."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.learn.crf import CrfSettings
from spacy_lowres.learn.hashing import Keys, by_column, combine, hash_strings
from spacy_lowres.learn.sequences import Lengths, starts, window
from spacy_lowres.tagging.chain_tagger import ChainTagger
from spacy_lowres.tagging.eagles.lexicon import Lexicon
from spacy_lowres.tagging.eagles.slots import CLOSED, SLOTS, choices
from spacy_lowres.tagging.tagger import Label, Morphemes
from spacy_lowres.tagging.words import normal_form, shape, string_keys

#: The tags that training data gave a word against the lexicon. A word without macrons stands for all its spellings.
Taught = dict[str, list[str]]

# The columns of `word_keys`. The base class expects the word first. Clues for other words follow, then the word's own
# features, ending with five affixes, and last the bytes of its choices.
_WORD, _FUNCTION, _GOVERNOR, _MOOD, _PLAIN, _PLAIN_CONTENT, _MARKED, _ROLE, _BARE, _KIND, _SHAPE = range(11)
_CHOICES = _SHAPE + 6
# After "can" and "not", a later te may open a verb phrase: ka taea e ia te haere, kāore ia i te haere.
_MOODS = dict.fromkeys(["taea", "āhei"], "can") | dict.fromkeys(["kāore", "kāre", "kāhore", "horekau"], "not")
# Up to the next pause, these tell whether an i or e is a preposition: nā Mere i tuhi, mā Mere e tuhi.
_GOVERNORS = frozenset(
    [*_MOODS, "nā", "nāku", "nāu", "nāna", "nō", "mā", "māku", "māu", "māna", "kīhai", "kaua", "kore", *",;:"]
)
_I, _KEI, _NOT = hash_strings(["i", "kei", "not"])
_EDGE = 1


class SlotTagger(ChainTagger):
    def __init__(self, settings: CrfSettings, lexicon: Lexicon, taught: Taught) -> None:
        super().__init__(**{field.name: getattr(settings, field.name) for field in fields(CrfSettings)})
        self.labels = [Label(slot, "") for slot in SLOTS]
        self.lexicon, self.taught = lexicon, taught

    def word_keys(self, words: list[str]) -> Keys:
        strings, tags = zip(*map(self._describe, words), strict=True)
        return np.hstack(
            [string_keys(strings, _CHOICES), np.frombuffer(b"".join(tags), np.uint32).reshape(len(words), -1)]
        )

    def _describe(self, word: str) -> tuple[list[str], bytes]:
        form = normal_form(word)
        bare, entry = strip_marks(form), self.lexicon.look_up(form)
        if word.isupper() and len(word) > 1 and form in self.lexicon.entries:
            word = form  # A heading or emphasis, not a name or an acronym.
        has_capital = word[0].isupper()
        function = entry.role if entry.is_function_word else ""
        role = function or entry.role + "^" * has_capital
        standard = function or form
        clues = [
            function,
            standard if standard in _GOVERNORS else "",
            _MOODS.get(standard, ""),
            "" if has_capital else role,
            "" if has_capital or function else bare,
            "" if bare == form else "marked",
        ]
        strings = [form, *clues, role, bare, entry.kind, shape(word)]
        if not function:
            strings += bare[-2:], bare[-3:], bare[-4:], bare[:3], bare[:5]
        return strings, choices((*self.taught.get(form, ()), *self.taught.get(bare, ()), *entry.tags))

    def features(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Keys:
        own = self.cached_word_keys(words)
        role, word, kind, case = (own[:, column] for column in (_ROLE, _WORD, _KIND, _SHAPE))
        left3, left2, left, right, right2 = window(role, lengths, [-3, -2, -1, 1, 2], _EDGE)
        word_before, word_after = window(word, lengths, [-1, 1])
        case_before, case_after = window(case, lengths, [-1, 1])
        opener, governor, mood, before_name = (
            _latest(own[:, c], lengths) for c in (_FUNCTION, _GOVERNOR, _MOOD, _PLAIN)
        )
        next_content = _latest(own[::-1, _PLAIN_CONTENT], lengths[::-1])[::-1]
        # In a sentence that has macrons, a word without them means what it says: aku is not āku.
        marked = np.maximum.reduceat(own[:, _MARKED], starts(lengths)).repeat(lengths)
        # At the start or after a negative, i te is the past of kei te. Elsewhere it marks an object or a place.
        left2 = np.where((left2 == _I) & ((left3 == _EDGE) | (mood == _NOT)), _KEI, left2)
        before, after = combine(left, left2), combine(right, right2)
        conjunctions = [
            *((kind, context) for context in (left, right, before, case)),
            *((word, context) for context in (left, right, before, after, word_before, word_after, governor)),
            (word, marked),
            (before, left3),
            (before, mood),
            (left, mood),
            (case, left),
            (case, combine(case_before, case_after)),
            (case, opener),
            (case, before_name),
            (case, combine(before_name, next_content)),
            (case, right),
            (role, combine(left, right)),
            (role, combine(governor, right)),
        ]
        firsts, seconds = (np.array(column) for column in zip(*conjunctions, strict=True))
        contexts = [word, left, right, before, after, word_before, word_after]
        return by_column(np.vstack([own[:, _ROLE:_CHOICES].T, contexts, combine(firsts, seconds)]).T)

    def choices(self, words: Sequence[str]) -> NDArray[np.uint8]:
        """For each word and slot, a place in `TAGS`, or `CLOSED`."""
        return self.cached_word_keys(words)[:, _CHOICES:].view(np.uint8)

    def allowed(self, words: Sequence[str]) -> NDArray[np.bool_]:
        return self.choices(words) != CLOSED


def _latest(keys: Keys, lengths: Lengths) -> Keys:
    """For each word, the last key before it in its sentence that is not absent."""
    (before,) = window(keys, lengths, [-1])
    return before[np.maximum.accumulate(np.arange(len(keys)) * (before != 0))]
