"""What the published taggers share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.features.sequences import Lengths, flatten
from spacy_lowres.papers.published import Published
from spacy_lowres.tagging.tagger import TaggedSentence, Tagger, word_keys


@dataclass(kw_only=True)
class PlainTagger(Published[TaggedSentence], Tagger):
    """Knows tags alone, as the papers do. Each tag is given the part of speech that it has most often."""

    def gold(self, lessons: Sequence[TaggedSentence]) -> Lengths:
        """Each word's place in `labels`, or -1. It adds to those, and to the vocabulary."""
        labels, _ = flatten(lesson.labels for lesson in lessons)
        by_tag = {label.tag or label.pos: label for label, _ in Counter(filter(None, labels)).most_common()[::-1]}
        known = {label.tag or label.pos for label in self.labels}
        self.labels += sorted(label for tag, label in by_tag.items() if tag not in known)
        numbers = {label.tag or label.pos: number for number, label in enumerate(self.labels)}
        gold = np.array([numbers[label.tag or label.pos] if label else -1 for label in labels])
        words = word_keys(flatten(lesson.words for lesson in lessons)[0])
        self.vocabulary = np.union1d(self.vocabulary, words[gold >= 0])
        return gold
