"""The Māori tagger: word lists say which tags a word may take, and a chain CRF chooses among them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.features.sequences import Lengths
from spacy_lowres.features.words import normal_form
from spacy_lowres.learn.crf import CrfSettings
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.tagging.eagles.slot_tagger import SlotTagger, Taught
from spacy_lowres.tagging.eagles.slots import SLOT_OF
from spacy_lowres.tagging.eagles.tagset import TAGS, parse
from spacy_lowres.tagging.eagles.word_classes import WordClasses, packaged_entries
from spacy_lowres.tagging.tagger import Label, Morphemes, TaggedSentence, Tagger, Tagging

_FULL_SIZE = 30_000


@dataclass(kw_only=True)
class EaglesTagger(CrfSettings, Tagger):
    """`spacy_lowres.EaglesTagger.v1`. Training data wins over the word lists where the two disagree.

    The optional resource "eagles" gives further content words their classes, as in {"Ōhope": "locative"}.
    """

    #: The weight in training of a copy of each sentence without its macrons, which the restorer can miss.
    unmarked_weight: float = 0.2
    #: In full for a corpus of 30,000 words, and in proportion for a smaller one.
    prune: float = 0.2

    def __post_init__(self) -> None:
        super().__post_init__()
        self.labels = [Label(tag, parse(tag).pos) for tag in TAGS]
        self._slots = SlotTagger(self, WordClasses({}), {})

    def fit(self, lessons: Sequence[TaggedSentence], resources: Resources) -> None:
        earlier = self._slots
        given = {normal_form(word): classes for word, classes in resources.get("eagles", {}).items()}
        lexicon = WordClasses(given | (earlier.lexicon.entries or packaged_entries()))
        # A small corpus gives small weights, and a model that needs no pruning.
        size = min(1, sum(len(lesson.words) for lesson in lessons) / _FULL_SIZE)
        settings = replace(self, prune=self.prune * size)
        self._slots = SlotTagger(settings, lexicon, _with_exceptions(earlier.taught, lessons, lexicon))
        if earlier.crf is not None:
            self._slots.load_state(earlier.to_state())
        self._slots.fit([copy for lesson in lessons for copy in self._slot_lessons(lesson)], resources)

    def _slot_lessons(self, lesson: TaggedSentence) -> Iterator[TaggedSentence]:
        lesson = lesson._replace(labels=tuple(label and Label(SLOT_OF[label.tag], "") for label in lesson.labels))
        yield lesson
        unmarked = tuple(strip_marks(word) or word for word in lesson.words)
        if self.unmarked_weight and unmarked != lesson.words:
            yield lesson._replace(words=unmarked, weight=lesson.weight * self.unmarked_weight)

    def predict(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None = None) -> Tagging:
        slots, confidences = self._slots.predict(words, lengths)
        return Tagging(self._slots.choices(words)[np.arange(len(words)), slots].astype(np.int64), confidences)

    def knows(self, words: Sequence[str]) -> NDArray[np.bool_]:
        return self._slots.knows(words)

    def to_state(self) -> State:
        return {"slots": self._slots.to_state(), "entries": self._slots.lexicon.entries, "taught": self._slots.taught}

    def load_state(self, state: State) -> None:
        self._slots = SlotTagger(self, WordClasses(state["entries"]), state["taught"])
        self._slots.load_state(state["slots"])


def _with_exceptions(taught: Taught, lessons: Sequence[TaggedSentence], lexicon: WordClasses) -> Taught:
    """Add each word's commonest tag in each slot, where the word would otherwise get another one there, or none."""
    counts = Counter(
        (normal_form(word), label.tag)
        for lesson in lessons
        for word, label in zip(lesson.words, lesson.labels, strict=True)
        if label
    )
    commonest = {(form, SLOT_OF[tag]): tag for (form, tag), _ in reversed(counts.most_common())}
    taught = dict(taught)
    for (form, slot), tag in sorted(commonest.items()):
        known = [*taught.get(form, ()), *taught.get(strip_marks(form), ()), *lexicon.look_up(form).tags]
        if tag != next((other for other in known if SLOT_OF[other] == slot), None):
            taught[form] = [tag, *taught.get(form, ())]
    return taught
