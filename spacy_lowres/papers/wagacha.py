"""Wagacha, De Pauw and Githinji (2006), A Grapheme-Based Approach for Accent Restoration in Gĩkũyũ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lowres.diacritics.lexicon import Lexicon
from spacy_lowres.diacritics.speller import Corpus, MarkedText
from spacy_lowres.features.keys import Keys, combine, hash_strings
from spacy_lowres.features.sequences import Lengths, flatten, positions, ranges, split, starts, window
from spacy_lowres.learn.learner import Resources
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.papers.neighbours import Neighbours
from spacy_lowres.papers.plain_speller import PlainSpeller

_PAD = 1


@dataclass(kw_only=True)
class MemorySpeller(PlainSpeller):
    """Memory-based learning over the letters of word types, from left to right.

    Letters before the target are seen as already restored, and the rest bare.
    """

    registered_as = "spacy_lowres.MemorySpeller.v1"
    saved = saved_as("classes", memory=Neighbours.from_state)

    #: The letters in a feature and in a class. With 3, the three predictions that cover a letter vote on it.
    gram: int = 3
    #: The features on each side of the target. With 0 and a gram of 1, each letter takes its commonest form.
    reach: int = 3
    #: The nearest distances that vote.
    k: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require("gram", (1, 3))
        self.require("reach", range(10))
        self.require("k", range(1, 16))

    def _padded(self, keys: Keys, lengths: Lengths) -> tuple[Keys, Lengths]:
        """Words with room for the grams that are centred just outside them."""
        padded_lengths = lengths + self.gram - 1
        padded = np.full(padded_lengths.sum(), _PAD, np.uint32)
        padded[ranges(starts(padded_lengths) + self.gram // 2, lengths)] = keys
        return padded, padded_lengths

    def _around(self, keys: Keys, lengths: Lengths, reach: int, at: Lengths | slice = slice(None)) -> Keys:
        span = reach + self.gram // 2
        return window(keys, lengths, range(-span, span + 1), _PAD, at)

    def _features(self, bare: Keys, restored: Keys, lengths: Lengths, at: Lengths | slice = slice(None)) -> Keys:
        seen = self._around(bare, lengths, self.reach, at)
        seen[: len(seen) // 2] = self._around(restored, lengths, self.reach, at)[: len(seen) // 2]
        return np.column_stack([combine(*seen[first : first + self.gram]) for first in range(2 * self.reach + 1)])

    def instances(self) -> tuple[Keys, Keys]:
        """What is learned from the lexicon: each instance's features, and the letters of its class."""
        bare, marked, word_lengths = self.lexicon_letters()
        (bare, lengths), (marked, _) = self._padded(bare, word_lengths), self._padded(marked, word_lengths)
        return self._features(bare, marked, lengths), self._around(marked, lengths, 0).T

    def learn(self, lessons: Sequence[MarkedText], corpus: Corpus, earlier: Lexicon, resources: Resources) -> None:
        features, grams = self.instances()
        _, firsts, labels = np.unique(combine(*grams.T), return_index=True, return_inverse=True)
        self.classes = grams[firsts]
        self.memory = Neighbours.fit(features, labels, self.k, like_timbl=True)

    def spell(self, words: list[str]) -> list[str]:
        text, word_lengths = flatten(words)
        bare, lengths = self._padded(hash_strings(text), word_lengths)
        grams = self._predict(bare, lengths)
        # The gram centred on the letter votes first, so it settles a tie.
        half = self.gram // 2
        offsets = sorted(range(-half, half + 1), key=abs)
        places = ranges(starts(lengths) + half, word_lengths)
        ballots = np.column_stack([grams[places + offset, half - offset] for offset in offsets]).tolist()
        forms = {plain: dict(zip(hash_strings(own).tolist(), own, strict=True)) for plain, own in self.forms.items()}
        for place, letter in enumerate(text):
            if letter in forms and (votes := [key for key in ballots[place] if key in forms[letter]]):
                text[place] = forms[letter][max(votes, key=votes.count)]
        return list(map("".join, split(text, word_lengths)))

    def _predict(self, bare: Keys, lengths: Lengths) -> Keys:
        """The marked gram at each place. One with no letter that can be marked needs no search."""
        grams, restored, steps = self._around(bare, lengths, 0).T.copy(), bare.copy(), positions(lengths)
        is_open = np.isin(grams, hash_strings(self.forms)).any(axis=1)
        marked, counts = flatten(self.forms.values())
        fitting = combine(hash_strings(self.forms).repeat(counts), hash_strings(marked))
        for step in np.unique(steps[is_open]):
            at = np.flatnonzero(is_open & (steps == step))
            queries, places = np.unique(self._features(bare, restored, lengths, at), axis=0, return_inverse=True)
            grams[at] = self.classes[self.memory.classify(queries)[places.ravel()]]
            centres = grams[at, self.gram // 2]
            restored[at] = np.where(np.isin(combine(bare[at], centres), fitting), centres, bare[at])
        return grams
