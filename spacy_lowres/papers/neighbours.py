"""Nearest neighbours by the overlap of nominal features: TiMBL's IB1, or Weka's IBk."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.learn.ranker import group_argmax
from spacy_lowres.learn.saved import Saved, saved_as
from spacy_lowres.papers.counts import gain_ratios

# Distances are small whole numbers, which makes ties exact and the search several times as fast.
_TOTAL_WEIGHT = 65_000
_PAIRS_AT_ONCE = 250_000


@dataclass
class Neighbours(Saved):
    saved = saved_as("values", "codes", "labels", "weights", "k", "counts_distances")

    #: The distinct keys of each column.
    values: list[Keys]
    #: [column, instance]: a place in the column's values, counted from 1. Sorted by the heaviest column.
    codes: NDArray[np.unsignedinteger]
    labels: Lengths
    weights: NDArray[np.unsignedinteger]
    k: int
    #: Whether k counts distances, as in TiMBL, or instances. Either way, all that tie with the last are taken.
    counts_distances: bool

    @classmethod
    def fit(cls, features: Keys, labels: Lengths, k: int, *, like_timbl: bool) -> "Neighbours":
        """TiMBL weighs columns by gain ratio; otherwise they count alike."""
        weights: NDArray = np.ones(features.shape[1], np.min_scalar_type(features.shape[1] + 2))
        if like_timbl:
            ratios = gain_ratios(features, labels)
            weights = np.rint(ratios * _TOTAL_WEIGHT / (ratios.sum() or 1)).astype(np.uint16)
        order = features[:, weights.argmax()].argsort(kind="stable")
        values = [np.unique(column) for column in features.T]
        return cls(values, _encode(features[order], values), labels[order], weights, k, like_timbl)

    def votes(self, features: Keys) -> tuple[Lengths, Lengths, Lengths]:
        """Each item, each label among its neighbours, and how many of them have it. Sorted by item."""
        n_labels = int(self.labels.max()) + 1
        found = [
            np.unique(items * n_labels + self.labels[instances], return_counts=True)
            for items, instances in self._search(_encode(features, self.values))
        ]
        pairs, votes = np.hstack([np.zeros((2, 0), np.int64), *map(np.array, found)])
        order = pairs.argsort()
        return pairs[order] // n_labels, pairs[order] % n_labels, votes[order]

    def classify(self, features: Keys) -> Lengths:
        """The label with most votes; of those that tie, the commonest in training."""
        items, labels, votes = self.votes(features)
        scores: NDArray = votes + np.bincount(self.labels)[labels] / (len(self.labels) + 1)
        return labels[group_argmax(scores, np.bincount(items))] if len(items) else labels

    def probabilities(self, features: Keys, n_labels: int) -> Floats:
        items, labels, votes = self.votes(features)
        table = np.zeros((len(features), n_labels), np.float32)
        table[items, labels] = votes
        return table / table.sum(axis=1, keepdims=True)

    def _search(self, queries: NDArray) -> Iterator[tuple[Lengths, Lengths]]:
        """Pairs of an item and a neighbour. Instances that share the heaviest feature come first, and often suffice."""
        heaviest = self.weights.argmax()
        is_open = np.ones(queries.shape[1], np.bool_)
        for code in np.unique(queries[heaviest]):
            first, end = (self.codes[heaviest].searchsorted(code, side) for side in ("left", "right"))
            if first < end and self.counts_distances:
                items = np.flatnonzero(queries[heaviest] == code)
                for found, instances in self._nearest(queries, items, slice(first, end), self.weights[heaviest]):
                    is_open[found] = False
                    yield found, instances
        yield from self._nearest(queries, np.flatnonzero(is_open), slice(0, len(self.labels)), np.inf)

    def _nearest(
        self, queries: NDArray, items: Lengths, span: slice, limit: float
    ) -> Iterator[tuple[Lengths, Lengths]]:
        """The neighbours within a span of instances, for those items whose last neighbour is nearer than `limit`."""
        width = span.stop - span.start
        size = max(1, _PAIRS_AT_ONCE // width)
        for start in range(0, len(items), size):
            block = items[start : start + size]
            distances = np.zeros((len(block), width), self.weights.dtype)
            for wanted, codes, weight in zip(queries[:, block, None], self.codes[:, span], self.weights, strict=True):
                differs = (wanted != codes).view(np.uint8)
                distances += differs if weight == 1 else np.multiply(differs, weight, dtype=distances.dtype)
            bounds = self._bounds(distances)
            places = np.flatnonzero(distances <= bounds)
            places = places[(bounds < limit).ravel()[places // width]]
            yield block[places // width], span.start + places % width

    def _bounds(self, distances: NDArray) -> NDArray:
        """Each row's distance to its last neighbour; the largest there can be, where neighbours run out."""
        bounds = distances.min(axis=1, keepdims=True)
        for _ in range(self.k - 1):
            is_short = self.counts_distances or np.array(
                [[np.count_nonzero(row) < self.k] for row in distances <= bounds]
            )
            if not np.any(is_short):
                break
            # Unsigned numbers wrap round, which puts the distances already taken last.
            following = (distances - (bounds + 1)).min(axis=1, keepdims=True) + bounds + 1
            following[following <= bounds] = np.iinfo(distances.dtype).max - 1
            bounds = np.where(is_short, following, bounds)
        return bounds


def _encode(features: Keys, values: list[Keys]) -> NDArray[np.unsignedinteger]:
    codes = np.zeros(features.shape[::-1], np.min_scalar_type(max(map(len, values))))
    for column, (keys, known) in enumerate(zip(features.T, values, strict=True)):
        places = known.searchsorted(keys, "right")
        codes[column] = places * (known[places - 1] == keys)
    return codes
