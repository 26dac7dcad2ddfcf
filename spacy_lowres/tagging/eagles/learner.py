"""The Māori tagger: word lists say which tags a word may take, and a chain CRF chooses among them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.features.templates import Atoms
from spacy_lowres.features.words import normal_form, string_atoms
from spacy_lowres.learn.learner import Course, Resources
from spacy_lowres.learn.saved import State, saved_as
from spacy_lowres.tagging.chain_tagger import ChainTagger
from spacy_lowres.tagging.eagles.phrases import TEMPLATES, WORD_ATOMS, phrase_atoms, word_facts
from spacy_lowres.tagging.eagles.slots import CLOSED, SLOT_OF, SLOTS, choices
from spacy_lowres.tagging.eagles.tagset import TAGS, parse
from spacy_lowres.tagging.eagles.word_classes import WordClasses, packaged_entries
from spacy_lowres.tagging.tagger import Label, Morphemes, TaggedSentence, Tagging

_LONGEST_ACRONYM = 4

#: The tags that training data gave a word against the lexicon. A word without macrons stands for all its spellings.
Taught = dict[str, list[str]]


@dataclass(kw_only=True)
class EaglesTagger(ChainTagger):
    """Training data wins over the word lists where the two disagree. The CRF's labels are slots.

    The optional resource "eagles" gives further content words their classes, as in {"Ōhope": "locative"}.
    """

    registered_as = "spacy_lowres.EaglesTagger.v1"
    saved = saved_as("entries", "taught")
    own_templates = TEMPLATES

    #: The weight in training of a copy of each sentence without its macrons, which the restorer can miss.
    unmarked_weight: float = 0.2
    epochs: int = 18
    learn_rate: float = 0.08
    dropout: float = 0.35
    prune: float = 0.06

    def __post_init__(self) -> None:
        super().__post_init__()
        self.labels = [Label(tag, parse(tag).pos) for tag in TAGS]
        self.entries: dict[str, str] = {}
        self.taught: Taught = {}
        self._classes = WordClasses({})

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self._classes = WordClasses(self.entries)

    def study(self, lessons: Sequence[TaggedSentence], resources: Resources) -> Course:
        if "eagles" in resources or not self.entries:
            given = {normal_form(word): classes for word, classes in resources.get("eagles", {}).items()}
            self.entries = given | (self.entries or packaged_entries())
            self._classes = WordClasses(self.entries)
        self.taught = _with_exceptions(self.taught, lessons, self._classes)
        return super().study(lessons, resources)

    def versions(self, number: int, lesson: TaggedSentence) -> Iterator[TaggedSentence]:
        yield lesson
        unmarked = tuple(strip_marks(word) or word for word in lesson.words)
        if self.unmarked_weight and unmarked != lesson.words:
            yield lesson._replace(words=unmarked, weight=lesson.weight * self.unmarked_weight)

    def gold(self, labels: list[Label | None]) -> NDArray:
        self.crf.set_labels(len(SLOTS))
        return np.array([SLOTS.index(SLOT_OF[label.tag]) if label else -1 for label in labels])

    def word_atoms(self, words: list[str]) -> Atoms:
        facts, tags = [], []
        for word, form in zip(words, map(normal_form, words), strict=True):
            entry = self._classes.look_up(form)
            facts.append(word_facts(form if self._is_shouted(word, form, entry.kind) else word, form, entry))
            tags.append(choices((*self.taught.get(form, ()), *self.taught.get(strip_marks(form), ()), *entry.tags)))
        return string_atoms(WORD_ATOMS, facts) | {"choices": np.array(tags)}

    def _is_shouted(self, word: str, form: str, kind: str) -> bool:
        """In capitals, a listed word or a long one in Māori spelling is a heading or emphasis, not an acronym."""
        is_long_word = len(word) > _LONGEST_ACRONYM and kind not in ("foreign", "code")
        return word.isupper() and len(word) > 1 and (form in self.entries or is_long_word)

    def atoms(
        self, cache: WordCache, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None
    ) -> Atoms:
        atoms = cache(words)
        return atoms | phrase_atoms(atoms, lengths)

    def allowed(self, words: Sequence[str], atoms: Atoms) -> NDArray[np.bool_]:
        return atoms["choices"] != CLOSED

    def choose(self, chances: Floats, atoms: Atoms) -> Tagging:
        best = np.arange(len(chances)), chances.argmax(axis=1)
        return Tagging(atoms["choices"][best], np.minimum(chances[best], 1))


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
