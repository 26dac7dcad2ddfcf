"""Naive Bayes over hashed, nominal features, with add-one smoothing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys, in_slot
from spacy_lowres.features.sequences import Floats
from spacy_lowres.learn.saved import Saved, saved_as
from spacy_lowres.papers.counts import Counts


@dataclass
class NaiveBayes(Saved):
    saved = saved_as("sizes", counts=Counts.from_state)

    counts: Counts
    #: How many values each column has. None where a feature's count is divided by that feature's total, not by the
    #: label's: that divisor is the same for all of an item's labels, so it drops out.
    sizes: NDArray[np.int64] | None

    @classmethod
    def fit(
        cls, features: Keys, labels: NDArray[np.integer], weights: Floats, *, per_feature: bool = False
    ) -> "NaiveBayes":
        sizes = None if per_feature else np.array([len(np.unique(column)) for column in features.T])
        return cls(Counts.fit(_with_prior(features), labels[:, None], weights[:, None]), sizes)

    def scores(self, features: Keys, labels: NDArray[np.integer]) -> Floats:
        """The log probability of each row's label, up to a constant that depends on the row's features alone."""
        counts = self.counts(_with_prior(features), labels[:, None])
        scores = np.log(np.maximum(counts[:, 0], np.float32(1e-30))) + np.log1p(counts[:, 1:]).sum(axis=1)
        if self.sizes is not None:
            scores -= np.log(counts[:, :1] + self.sizes).sum(axis=1)
        return scores


def _with_prior(features: Keys) -> Keys:
    """A first column that every item has counts the labels themselves."""
    return in_slot(np.hstack([np.ones((len(features), 1), np.uint32), features]), range(1 + features.shape[1]))
