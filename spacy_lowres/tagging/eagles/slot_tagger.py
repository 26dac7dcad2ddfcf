"""Chooses each word's slot with a chain CRF that sees the word's classes and its place in the phrase."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.features.keys import Keys, by_column, combine, hash_strings
from spacy_lowres.features.sequences import Lengths, starts, window
from spacy_lowres.features.words import normal_form, shape, string_keys
from spacy_lowres.learn.crf import CrfSettings
from spacy_lowres.tagging.chain_tagger import ChainTagger
from spacy_lowres.tagging.eagles.slots import CLOSED, SLOTS, choices
from spacy_lowres.tagging.eagles.word_classes import WordClasses
from spacy_lowres.tagging.tagger import Label, Morphemes

#: The tags that training data gave a word against the lexicon. A word without macrons stands for all its spellings.
Taught = dict[str, list[str]]
Flags = NDArray[np.bool_]

# The columns of `word_keys`. The base class expects the word first. Clues for other words follow, then the word's own
# features, ending with five affixes, and last the bytes of its choices.
_WORD, _FUNCTION, _GOVERNOR, _ABLE, _PLAIN, _PLAIN_CONTENT, _MARKED, _ROLE, _BARE, _KIND, _SHAPE = range(11)
_CHOICES = _SHAPE + 6
# After these, a later te may open a verb phrase: ka taea e ia te haere.
_ABILITY = ("taea", "āhei")
# Until an i or a pause, these tell whether an i or e is a preposition: nā Mere i tuhi, mā Mere e tuhi.
_GOVERNORS = {
    **{word: word for word in (*_ABILITY, "nō", "kaua", "kore", "i", ",", ";", ":")},
    **dict.fromkeys(["nā", "nāku", "nāu", "nāna"], "nā"),
    **dict.fromkeys(["mā", "māku", "māu", "māna"], "mā"),
    **dict.fromkeys(["kāore", "kāre", "kāhore", "kīhai", "horekau"], "not"),
}
_I, _TE, _NOT, _VERBAL_TE = hash_strings(["i", "te", "not", "verbal te"])
_PROGRESSIVE = hash_strings(["kei", "kai"])
_PREPOSITIONS = hash_strings(["e", "i", "ki", "o", "a", "me", "mā", "mō", "nā", "nō", "ko"])
_EDGE = 1


class SlotTagger(ChainTagger):
    def __init__(self, settings: CrfSettings, lexicon: WordClasses, taught: Taught) -> None:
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
            _GOVERNORS.get(standard, ""),
            "able" if standard in _ABILITY else "",
            "" if has_capital else role,
            "" if has_capital or function else bare,
            "" if bare == form else "marked",
        ]
        strings = [form, *clues, role, bare, entry.kind, shape(word)]
        if not function:
            strings += bare[-2:], bare[-3:], bare[-4:], bare[:3], bare[:5]
        return strings, choices((*self.taught.get(form, ()), *self.taught.get(bare, ()), *entry.tags))

    def own_features(self, own: Keys) -> Keys:
        return by_column(own[:, _ROLE:_CHOICES])

    def context_features(self, own: Keys, lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Keys:
        role, word, kind, case = (own[:, column] for column in (_ROLE, _WORD, _KIND, _SHAPE))
        left3, left2, left, right, right2 = window(role, lengths, [-3, -2, -1, 1, 2], _EDGE)
        word_before, word_after = window(word, lengths, [-1, 1])
        case_before, case_after = window(case, lengths, [-1, 1])
        opener, governor, able, before_name = (
            _latest(own[:, column], lengths) for column in (_FUNCTION, _GOVERNOR, _ABLE, _PLAIN)
        )
        next_content = _latest(own[::-1, _PLAIN_CONTENT], lengths[::-1])[::-1]
        # In a sentence that has macrons, a word without them means what it says: aku is not āku.
        marked = np.maximum.reduceat(own[:, _MARKED], starts(lengths)).repeat(lengths)
        (governor2,) = window(governor, lengths, [-2])
        verbal = _after_verbal_te(left, left2, (left3 == _EDGE) | (governor2 == _NOT), able != _EDGE)
        # These frames look alike, so that each teaches the others, and unlike an article's.
        for context in (left, left2, word_before, opener, governor):
            context[verbal] = _VERBAL_TE
        before, after = combine(left, left2), combine(right, right2)
        conjunctions = [
            *((kind, context) for context in (left, right, before, case)),
            *((word, context) for context in (left, right, before, after, word_before, word_after, governor)),
            (word, marked),
            (before, left3),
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
        return by_column(np.vstack([contexts, combine(firsts, seconds)]).T, _CHOICES - _ROLE)

    def choices(self, words: Sequence[str]) -> NDArray[np.uint8]:
        """For each word and slot, a place in `TAGS`, or `CLOSED`."""
        return _choices(self.look_up(words)[0])

    def allowed(self, words: Sequence[str], own: Keys) -> Flags:
        return _choices(own) != CLOSED


def _choices(own: Keys) -> NDArray[np.uint8]:
    return own[:, _CHOICES:].view(np.uint8)


def _after_verbal_te(left: Keys, left2: Keys, i_is_tense: Flags, after_ability: Flags) -> Flags:
    """Which words follow a te that tends to open a verb phrase: kei te haere, kāore i te haere, taea te haere."""
    progressive = (left2[:, None] == _PROGRESSIVE).any(axis=1) | ((left2 == _I) & i_is_tense)
    infinitive = after_ability & (left2[:, None] != _PREPOSITIONS).all(axis=1)
    return (left == _TE) & (progressive | infinitive)


def _latest(keys: Keys, lengths: Lengths) -> Keys:
    """For each word, the last key before it in its sentence that is not absent, or else `_EDGE`."""
    (before,) = window(keys, lengths, [-1], _EDGE)
    return before[np.maximum.accumulate(np.arange(len(keys)) * (before != 0))]
