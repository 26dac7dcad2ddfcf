"""The default tagger: a chain CRF over words, their affixes and their neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.cache import RowCache
from spacy_lowres.features.keys import KeyIndex, Keys, by_column, combine, hash_strings
from spacy_lowres.features.sequences import Floats, Lengths, blocks, flatten, window
from spacy_lowres.features.words import Forms, shape
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.learn.learner import Resources, State
from spacy_lowres.learn.table import Steps
from spacy_lowres.tagging.tagger import Label, Morphemes, TaggedSentence, Tagger, Tagging

_AFFIX = 6
# The columns of `word_keys`.
WORD, SHAPE, LENGTH, PREFIX = range(4)
SUFFIX = PREFIX + _AFFIX
_BLOCK = 4096


@dataclass(kw_only=True)
class ChainTagger(CrfSettings, Tagger):
    """`spacy_lowres.ChainTagger.v1`. A subclass can add to `word_keys` and the features, and narrow `allowed`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.crf: Crf | None = None
        self._vocabulary = np.zeros(0, np.uint32)

    def word_keys(self, words: list[str]) -> Keys:
        """A row of features for each word by itself. It is cached, so it must not change after `fit`."""
        return form_keys(words, Forms.of(words, _AFFIX, _AFFIX))

    def as_read(self, words: Sequence[str], morphemes: Sequence[Morphemes] | None) -> Sequence[str]:
        """The words whose keys stand for these."""
        return words

    def own_features(self, own: Keys) -> Keys:
        """From `word_keys`, the features that need no context. Their weights are summed once for each word."""
        return by_column(own)

    def context_features(self, own: Keys, lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Keys:
        seen_by_neighbours = own[:, [WORD, SHAPE, PREFIX + 1, SUFFIX, SUFFIX + 1, SUFFIX + 2]]
        far_before, before, after, far_after = window(seen_by_neighbours, lengths, [-2, -1, 1, 2])
        word, ending = own[:, [WORD]], own[:, [SUFFIX + 1]]
        pairs = combine(
            np.hstack([word, word, ending, ending, own[:, [SHAPE]]]),
            np.hstack([before[:, :1], after[:, :1], before[:, 4:5], after[:, :1], before[:, 1:2]]),
        )
        return by_column(np.hstack([before, after, far_before[:, :1], far_after[:, :1], pairs]), own.shape[1])

    def allowed(self, words: Sequence[str], own: Keys) -> NDArray[np.bool_] | None:
        """Which labels each word may take; None allows all."""
        return None

    def fit(self, lessons: Sequence[TaggedSentence], resources: Resources) -> None:
        words, lengths = flatten(lesson.words for lesson in lessons)
        gold, _ = flatten(lesson.labels for lesson in lessons)
        morphemes, _ = flatten(lesson.morphemes or [((), ())] * len(lesson.words) for lesson in lessons)
        self.labels += sorted(set(gold) - {None, *self.labels})
        numbers = {label: number for number, label in enumerate(self.labels)}
        found = morphemes if any(lesson.morphemes for lesson in lessons) else None
        word_keys = RowCache(self.word_keys)
        own = word_keys(self.as_read(words, found))
        crf = Crf.fit(
            np.hstack([self.own_features(own), self.context_features(own, lengths, found)]),
            lengths,
            np.array([numbers.get(label, -1) for label in gold]),
            len(self.labels),
            self,
            weights=np.array([lesson.weight for lesson in lessons], np.float32),
            start=self.crf,
        )
        self._set_crf(crf)
        self._vocabulary = np.union1d(self._vocabulary, word_keys(words)[:, WORD])

    def _set_crf(self, crf: Crf) -> None:
        def keys_and_sums(words: list[str]) -> Keys:
            own = self.word_keys(words)
            return np.hstack([own, crf.table.sum_steps(self.own_features(own))], dtype=np.uint32, casting="unsafe")

        self.crf, self._rows = crf, RowCache(keys_and_sums)

    def look_up(self, words: Sequence[str]) -> tuple[Keys, Steps]:
        """The words' keys, and the summed weights of their own features."""
        assert self.crf is not None
        rows, width = self._rows(words), self.crf.table.steps.shape[1]
        return rows[:, :-width], rows[:, -width:].view(np.int32)

    def marginals(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None) -> Floats:
        assert self.crf is not None
        own, sums = self.look_up(self.as_read(words, morphemes))
        features = self.context_features(own, lengths, morphemes)
        return self.crf.marginals(features, lengths, self.allowed(words, own), sums)

    def predict(self, words: Sequence[str], lengths: Lengths, morphemes: Sequence[Morphemes] | None = None) -> Tagging:
        tagging = Tagging(np.zeros(len(words), np.int64), np.zeros(len(words), np.float32))
        for span, block_lengths in blocks(lengths, _BLOCK):
            joint = self.marginals(words[span], block_lengths, morphemes[span] if morphemes else None)
            # The likeliest tag comes first, and then the likeliest part of speech that goes with it.
            by_tag = joint if self._same_tag is None else joint.dot(self._same_tag)
            best = (by_tag + joint * np.float32(1e-3)).argmax(axis=1)
            tagging.labels[span] = best
            tagging.confidences[span] = np.minimum(by_tag[np.arange(len(best)), best], 1)
        return tagging

    @cached_property
    def _same_tag(self) -> Floats | None:
        tags = np.array([label.tag or label.pos for label in self.labels])
        return None if len(set(tags)) == len(tags) else (tags[:, None] == tags).astype(np.float32)

    def knows(self, words: Sequence[str]) -> NDArray[np.bool_]:
        return KeyIndex(self._vocabulary).rows(self.look_up(words)[0][:, WORD]) > 0

    def to_state(self) -> State:
        assert self.crf is not None
        labels = [list(label) for label in self.labels]
        return {"labels": labels, "crf": self.crf.to_state(), "vocabulary": self._vocabulary}

    def load_state(self, state: State) -> None:
        self.labels = [Label(*label) for label in state["labels"]]
        self._set_crf(Crf.from_state(state["crf"]))
        self._vocabulary = state["vocabulary"]


def form_keys(words: list[str], forms: Forms) -> Keys:
    shapes, sizes = hash_strings(map(shape, words)), np.minimum(forms.sizes, 12).astype(np.uint32)
    return np.column_stack([forms.keys, shapes, sizes, forms.prefixes[:, :_AFFIX], forms.suffixes[:, :_AFFIX]])
