"""Singh, Joshi and Mathur (2013), Development of Marathi Part of Speech Tagger Using Statistical Approach."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.features.keys import Keys, prefix_keys, suffix_keys
from spacy_lowres.features.sequences import Floats, Lengths, flatten
from spacy_lowres.features.words import normal_form
from spacy_lowres.learn.learner import Resources, weights_of
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.papers.counts import Counts
from spacy_lowres.papers.hmm import fit_transitions, local_confidences, viterbi
from spacy_lowres.papers.plain_tagger import PlainTagger
from spacy_lowres.tagging.tagger import Morphemes, TaggedSentence, Tagging, word_keys

# How many tags a transition looks back, and how often it is counted. The paper's HMM scores each tag by the tags on
# both sides of it, so over a sentence every transition counts twice.
MODELS = {"unigram": (0, 0), "bigram": (1, 1), "trigram": (2, 1), "hmm": (1, 2)}
_AFFIXES = {"suffix": suffix_keys, "prefix": prefix_keys}
_LONGEST_AFFIX = 5
# Unknown words are like the words seen at most this often.
_RARE = 10
# What a shorter affix's estimate is worth beside a longer one's counts, in occurrences.
_BACK_OFF = 3
_BEAM = 1e-3


@dataclass(kw_only=True)
class MarkovTagger(PlainTagger):
    """The paper does not say how it smooths or guesses; this follows TnT."""

    registered_as = "spacy_lowres.MarkovTagger.v1"
    saved = saved_as("priors", "transitions", words=Counts.from_state, rare=Counts.from_state)

    model: str = "hmm"
    #: What tells the tag of an unknown word: its "suffix", its "prefix", or "nothing".
    unknown: str = "suffix"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("model", MODELS)
        self.require("unknown", [*_AFFIXES, "nothing"])

    def _affixes(self, words: Sequence[str]) -> Keys:
        """The empty affix, which all words have, and then ever longer ones."""
        empty = np.ones((len(words), 1), np.uint32)
        if self.unknown not in _AFFIXES:
            return empty
        return np.hstack([empty, _AFFIXES[self.unknown](list(map(normal_form, words)), _LONGEST_AFFIX)])

    def fit(self, lessons: Sequence[TaggedSentence], resources: Resources) -> None:
        self.start_afresh()
        gold, weights = self.gold(lessons), weights_of(lessons)
        words, lengths = flatten(lesson.words for lesson in lessons)
        order, times = MODELS[self.model]
        self.transitions = fit_transitions(gold, lengths, weights, len(self.labels), order) * np.float32(times)
        keys, tags, weights = word_keys(words), gold.clip(0), weights.repeat(lengths) * (gold >= 0)
        _, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
        rare = weights * (counts[places] <= _RARE)
        affixes = self._affixes(words)
        self.words = Counts.fit(keys, tags, weights)
        self.rare = Counts.fit(affixes, tags[:, None], rare[:, None] * (affixes != 0))
        self.priors = (np.bincount(tags, weights) / weights.sum()).clip(1e-9).astype(np.float32)

    def _tag_chances(self, words: Sequence[str]) -> Floats:
        """P(tag | word): its counts or, for an unknown word, those of its affixes."""
        tags = np.arange(len(self.labels))
        counts = self.words(word_keys(words)[:, None], tags)
        unknown = np.flatnonzero(~counts.any(axis=1))
        guesses = self.priors
        for affixes in self._affixes([words[place] for place in unknown.tolist()]).T:
            seen = self.rare(affixes[:, None], tags)
            guesses = (seen + _BACK_OFF * guesses) / (seen.sum(axis=1, keepdims=True) + _BACK_OFF)
        counts[unknown] = guesses * (guesses >= _BEAM * guesses.max(axis=1, keepdims=True))
        return counts / counts.sum(axis=1, keepdims=True)

    def predict(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None = None) -> Tagging:
        chances = self._tag_chances(words)
        if self.model == "unigram":
            return Tagging(chances.argmax(axis=1), chances.max(axis=1))
        # By Bayes's rule, this is P(word | tag) but for a factor that all tags share.
        with np.errstate(divide="ignore"):
            emissions = np.log(chances / self.priors)
        path = viterbi(emissions, lengths, self.transitions)
        return Tagging(path, local_confidences(path, emissions, lengths, self.transitions))
