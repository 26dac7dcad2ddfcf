"""The Māori tagger: a chain CRF that sees each word's classes and its place in the phrase."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.learn.cache import RowCache
from spacy_lowres.learn.hashing import Keys, by_column, combine
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.learn.sequences import Lengths, window
from spacy_lowres.tagging.chain_tagger import ChainTagger
from spacy_lowres.tagging.eagles.lexicon import Lexicon, packaged_entries
from spacy_lowres.tagging.eagles.tagset import TAGS, parse
from spacy_lowres.tagging.tagger import Label, Morphemes, TaggedSentence
from spacy_lowres.tagging.words import normal_form, shape, string_keys

# The columns of `word_keys`. The base class expects the word first; those from `_ROLE` on are features as they stand.
_WORD, _FUNCTION, _GOVERNOR, _MOOD, _PLAIN, _PLAIN_CONTENT, _ROLE, _BARE, _KIND, _SHAPE = range(10)
_WIDTH = _SHAPE + 6
# After "can" and "not", a later te may open a verb phrase: ka taea e ia te haere, kāore ia i te haere.
_MOODS = dict.fromkeys(["taea", "āhei"], "can") | dict.fromkeys(["kāore", "kāre", "kāhore", "horekau"], "not")
# Up to the next pause, these tell whether an i or e is a preposition: nā Mere i tuhi, mā Mere e tuhi.
_GOVERNORS = frozenset(
    [*_MOODS, "nā", "nāku", "nāu", "nāna", "nō", "mā", "māku", "māu", "māna", "kīhai", "kaua", "kore", *",;:"]
)


@dataclass(kw_only=True)
class EaglesTagger(ChainTagger):
    """`spacy_lowres.EaglesTagger.v1`. Word lists say which tags a word may take, and the CRF chooses among them.

    The optional resource "eagles" gives further content words their classes, as in {"Ōhope": "locative"}.
    """

    #: The weight in training of a copy of each sentence without its macrons, which the restorer can miss.
    unmarked_weight: float = 0.2

    def __post_init__(self) -> None:
        super().__post_init__()
        self.labels = [Label(tag, parse(tag).pos) for tag in TAGS]
        self._adopt(Lexicon({}), {})

    def _adopt(self, lexicon: Lexicon, taught: dict[str, list[str]]) -> None:
        self._lexicon = lexicon
        #: The tags that training data gave to words against the lexicon, so that corrections win over our lists.
        self._taught = taught
        for name in ("cached_word_keys", "_cached_allowed"):
            vars(self).pop(name, None)

    def word_keys(self, words: list[str]) -> Keys:
        return string_keys([self._describe(word) for word in words], _WIDTH)

    def _describe(self, word: str) -> list[str]:
        form = normal_form(word)
        bare, entry, has_capital = strip_marks(form), self._lexicon.look_up(form), word[0].isupper()
        function = entry.role if entry.is_function_word else ""
        role = function or entry.role + "^" * has_capital
        standard, plain = function or form, "" if has_capital else role
        governor, mood = standard if standard in _GOVERNORS else "", _MOODS.get(standard, "")
        plain_content = "" if has_capital or function else bare
        strings = [form, function, governor, mood, plain, plain_content, role, bare, entry.kind, shape(word)]
        return strings if function else [*strings, bare[-2:], bare[-3:], bare[-4:], bare[:3], bare[:5]]

    def features(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Keys:
        own = self.cached_word_keys(words)
        role, word, kind, case = (own[:, column] for column in (_ROLE, _WORD, _KIND, _SHAPE))
        left3, left2, left, right, right2 = window(role, lengths, [-3, -2, -1, 1, 2])
        word_before, word_after = window(word, lengths, [-1, 1])
        case_before, case_after = window(case, lengths, [-1, 1])
        opener, governor, mood, before_name = (
            _latest(own[:, c], lengths) for c in (_FUNCTION, _GOVERNOR, _MOOD, _PLAIN)
        )
        next_content = _latest(own[::-1, _PLAIN_CONTENT], lengths[::-1])[::-1]
        before, after = combine(left, left2), combine(right, right2)
        conjunctions = [
            *((kind, context) for context in (left, right, before, case)),
            *((word, context) for context in (left, right, before, after, word_before, word_after, governor)),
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
        contexts = np.array([word, left, right, before, after, word_before, word_after])
        return by_column(np.hstack([own[:, _ROLE:], contexts.T, combine(firsts, seconds).T]))

    def allowed(self, words: Sequence[str]) -> NDArray[np.bool_]:
        return self._cached_allowed(words)

    @cached_property
    def _cached_allowed(self) -> RowCache:
        return RowCache(lambda words: np.array([_mask(self._tags(normal_form(word))) for word in words]))

    def _tags(self, form: str) -> frozenset[str]:
        tags = self._lexicon.look_up(form).tags
        return tags.union(self._taught[form]) if form in self._taught else tags

    def fit(self, lessons: Sequence[TaggedSentence], resources: Resources) -> None:
        given = {normal_form(word): classes for word, classes in resources.get("eagles", {}).items()}
        lexicon = Lexicon(given | (self._lexicon.entries or packaged_entries()))
        self._adopt(lexicon, _with_exceptions(self._taught, lessons, lexicon))
        unmarked = [
            lesson._replace(words=words, weight=lesson.weight * self.unmarked_weight)
            for lesson in lessons
            if self.unmarked_weight
            and (words := tuple(strip_marks(word) or word for word in lesson.words)) != lesson.words
        ]
        super().fit([*lessons, *unmarked], resources)

    def to_state(self) -> State:
        return super().to_state() | {"entries": self._lexicon.entries, "taught": self._taught}

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self._adopt(Lexicon(state["entries"]), state["taught"])


@cache
def _mask(tags: frozenset[str]) -> NDArray[np.bool_]:
    return np.array([tag in tags for tag in TAGS])


def _latest(keys: Keys, lengths: Lengths) -> Keys:
    """For each word, the last key before it in its sentence that is not absent."""
    (before,) = window(keys, lengths, [-1])
    return before[np.maximum.accumulate(np.arange(len(keys)) * (before != 0))]


def _with_exceptions(
    taught: dict[str, list[str]], lessons: Sequence[TaggedSentence], lexicon: Lexicon
) -> dict[str, list[str]]:
    seen = {
        (normal_form(word), label.tag)
        for lesson in lessons
        for word, label in zip(lesson.words, lesson.labels, strict=True)
        if label
    }
    taught = dict(taught)
    for form, tag in sorted(seen):
        if tag not in (*lexicon.look_up(form).tags, *taught.get(form, [])):
            taught[form] = [*taught.get(form, []), tag]
    return taught
