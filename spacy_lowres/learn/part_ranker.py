"""A ranker for candidates that have any number of parts, as an analysis has morphemes."""

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.sequences import Floats, Lengths, starts
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.ranker import Ranker, softmax_loss

_OPENS, _RIGHT = 1, 2


class PartRanker(Ranker):
    """A sequence is all the parts of one choice's candidates. A candidate scores the sum of its parts."""

    @staticmethod
    def gold(opens: NDArray[np.bool_], is_right: NDArray[np.bool_]) -> NDArray[np.int8]:
        """From whether each part opens a candidate, and whether each candidate is right."""
        marks = opens.astype(np.int8)
        marks[opens] += is_right * np.int8(_RIGHT)
        return marks

    def _backprop(self, batch: Exercises) -> tuple[float, Floats]:
        scores, backprop = self.begin_update((batch.features, batch.lengths))
        opens = batch.gold & _OPENS
        firsts = np.flatnonzero(opens)
        sums = np.add.reduceat(scores if batch.offsets is None else scores + batch.offsets, firsts)
        counts = np.add.reduceat(opens, starts(batch.lengths), dtype=np.int64)
        loss, d_sums = softmax_loss(sums, counts, batch.gold[firsts] > _RIGHT, batch.weights)
        backprop(d_scores := d_sums[opens.cumsum() - 1])
        return loss, d_scores

    def _columns_to_correct(self) -> Lengths | slice:
        """Only the features of a whole candidate, which no other word's candidates share."""
        return self.templates.naming(("analysis",))
