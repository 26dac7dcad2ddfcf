"""The default tagger: a chain CRF over words, their affixes and their neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.cache import WordCache
from spacy_lowres.features.sequences import Floats, Lengths, blocks, flatten
from spacy_lowres.features.templates import Atoms, Items
from spacy_lowres.features.words import Forms
from spacy_lowres.learn.crf import Crf, only
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course, Resources, TemplateLearner, weights_of
from spacy_lowres.learn.network import Settings
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.tagging.tagger import Label, Morphemes, TaggedSentence, Tagger, Tagging, morphemes_of

TEMPLATES = """
    form; shape; length
    prefix1; prefix2; prefix3; prefix4; prefix5; prefix6; suffix1; suffix2; suffix3; suffix4; suffix5; suffix6
    form[-1]; shape[-1]; prefix2[-1]; suffix1[-1]; suffix2[-1]; suffix3[-1]; form[-2]
    form[+1]; shape[+1]; prefix2[+1]; suffix1[+1]; suffix2[+1]; suffix3[+1]; form[+2]
    form form[-1]; form form[+1]; suffix2 suffix2[-1]; suffix2 form[+1]; shape shape[-1]
"""
_BLOCK = 4096


@dataclass(kw_only=True)
class ChainTagger(Settings, TemplateLearner[TaggedSentence], Tagger):
    """A subclass can add atoms and templates, and narrow what is `allowed`."""

    registered_as = "spacy_lowres.ChainTagger.v1"
    saved = saved_as("crf")
    own_templates: ClassVar[str] = TEMPLATES
    takes_offsets = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.crf = Crf(self, self.templates_for(words=self.own_templates)["words"])
        self.networks = [self.crf]

    def word_atoms(self, words: list[str]) -> Atoms:
        """What each word shows by itself."""
        return Forms.of(words).atoms(words)

    def atoms(
        self, cache: WordCache, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None
    ) -> Atoms:
        """The words' own atoms from the cache, and any that depend on the sentence."""
        return cache(words)

    def allowed(self, words: Sequence[str], atoms: Atoms) -> NDArray[np.bool_] | None:
        """Which labels each word may take; None allows all."""
        return None

    def versions(self, number: int, lesson: TaggedSentence) -> Iterator[TaggedSentence]:
        """The ways in which a lesson is learned."""
        yield lesson

    def gold(self, labels: list[Label | None]) -> NDArray:
        """As the CRF takes it. The place to make room for new labels.

        A tag without a part of speech, or the reverse, stands for any whole label that has it.
        """
        given = set(filter(None, labels))
        whole = [label for label in (*self.labels, *given) if all(label)]
        meant = {
            label: [one for one in whole if label in (one, (one.tag, ""), ("", one.pos))] or [label] for label in given
        }
        self.labels += sorted({one for some in meant.values() for one in some} - set(self.labels))
        self.crf.set_labels(len(self.labels))
        numbers = {label: number for number, label in enumerate(self.labels)}
        if all(len(set(some)) == 1 for some in meant.values()):
            return np.array([numbers[meant[label][0]] if label else -1 for label in labels])
        rows = {
            label: np.isin(np.arange(len(numbers)), [numbers[one] for one in some]) for label, some in meant.items()
        }
        return np.array([rows[label] if label else np.ones(len(numbers), bool) for label in labels])

    def study(self, lessons: Sequence[TaggedSentence], resources: Resources) -> Course:
        versions = [(n, version) for n, lesson in enumerate(lessons) for version in self.versions(n, lesson)]
        numbers, sentences = zip(*versions, strict=True)
        words, lengths = flatten(sentence.words for sentence in sentences)
        gold = self.gold(flatten(sentence.labels for sentence in sentences)[0])
        cache = WordCache(self.word_atoms)
        features = self.crf.features(Items(self.atoms(cache, words, lengths, morphemes_of(sentences)), lengths))
        self.vocabulary = np.union1d(self.vocabulary, cache(words)["form"])
        return {self.crf: Exercises(features, gold, lengths, weights_of(sentences), np.array(numbers))}

    @cached_property
    def _words(self) -> WordCache:
        return WordCache(lambda words: self.crf.summed(self.word_atoms(words)))

    def predict(
        self,
        words: Sequence[str],
        lengths: Lengths,
        morphemes: Sequence[Morphemes] | None = None,
        offsets: Floats | None = None,
    ) -> Tagging:
        tagging = Tagging(np.zeros(len(words), np.int64), np.zeros(len(words), np.float32))
        for span, block_lengths in blocks(lengths, _BLOCK):
            atoms = self.atoms(self._words, words[span], block_lengths, morphemes[span] if morphemes else None)
            scores = self.crf.scores(Items(atoms, block_lengths))
            if offsets is not None:
                scores += offsets[span]
            if (allowed := self.allowed(words[span], atoms)) is not None:
                scores += only(allowed)
            chances = self.crf.marginals(scores, block_lengths)
            tagging.labels[span], tagging.confidences[span] = self.choose(chances, atoms)
        return tagging

    def choose(self, chances: Floats, atoms: Atoms) -> Tagging:
        """The likeliest tag comes first, and then the likeliest part of speech that goes with it."""
        by_tag = chances if self._same_tag is None else chances.dot(self._same_tag)
        best = (by_tag + chances * np.float32(1e-3)).argmax(axis=1)
        return Tagging(best, np.minimum(by_tag[np.arange(len(best)), best], 1))

    @cached_property
    def _same_tag(self) -> Floats | None:
        tags = np.array([label.tag or label.pos for label in self.labels])
        return None if len(set(tags)) == len(tags) else (tags[:, None] == tags).astype(np.float32)
