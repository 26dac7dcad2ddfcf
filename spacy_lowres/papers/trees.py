"""Decision trees and their ensembles: grown by scikit-learn, and then kept and run as plain arrays.

They differ from C4.5 in that a split is in two (a nominal column has one value, or not), and is chosen by information
gain, not gain ratio.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.errors import LowresError
from spacy_lowres.features.sequences import Floats, Lengths, starts
from spacy_lowres.learn.saved import Saved, saved_as

_LEAF = -1
# C4.5's defaults: two instances in a leaf at least, and a third of the data kept for reduced-error pruning.
_GROWTH = {"criterion": "entropy", "min_samples_leaf": 2, "random_state": 0}
_PRUNING_EVERY = 3
_ENSEMBLE_SIZE = 10
_BAG_SHARE = 0.6
_COST_OF_A_LEAF = 5e-4


@dataclass
class Forest(Saved):
    """The nodes of all its trees. An item goes to a node's second child if its value lies within the node's bounds."""

    saved = saved_as("roots", "columns", "bounds", "children", "votes")

    roots: Lengths
    columns: Lengths
    #: [node, lowest and highest]
    bounds: NDArray[np.float64]
    #: [node, first and second]
    children: Lengths
    #: [node, label]
    votes: Floats

    def probabilities(self, features: NDArray) -> Floats:
        nodes = np.tile(self.roots, len(features))
        going = np.arange(len(nodes))
        while len(going := going[self.children[nodes[going], 0] != _LEAF]):
            here = nodes[going]
            values, (lowest, highest) = features[going // len(self.roots), self.columns[here]], self.bounds[here].T
            nodes[going] = self.children[here, ((lowest <= values) & (values <= highest)).astype(int)]
        votes = self.votes[nodes.reshape(len(features), len(self.roots))].sum(axis=1)
        return votes / votes.sum(axis=1, keepdims=True)


class Grower:
    """Grows forests on one set of items. Features that are floats are numeric, and whole numbers are nominal."""

    def __init__(self, features: NDArray, labels: Lengths, n_labels: int) -> None:
        self._labels, self._n_labels = labels, n_labels
        self._values: NDArray | None = None
        self.matrix, self._columns = features, np.arange(features.shape[1])
        if features.dtype.kind != "f":
            encoder = _sklearn("preprocessing").OneHotEncoder(dtype=np.float32)
            self.matrix = encoder.fit_transform(features)
            self._values = np.concatenate(encoder.categories_)
            self._columns = self._columns.repeat(list(map(len, encoder.categories_)))

    def tree(self) -> Forest:
        return self.forest([_tree().fit(self.matrix, self._labels)])

    def pruned_tree(self) -> Forest:
        """Reduced-error pruning: a subtree that does no better than a leaf on held-out items becomes that leaf."""
        is_held = np.arange(1, len(self._labels) + 1) % _PRUNING_EVERY == 0
        if not is_held.any():
            return self.tree()
        grown = _tree().fit(self.matrix[~is_held], self._labels[~is_held])
        forest = self.forest([grown])
        held = grown.decision_path(self.matrix[is_held]).T @ np.eye(self._n_labels)[self._labels[is_held]]
        right = held[np.arange(len(held)), forest.votes.argmax(axis=1)]
        for node in np.flatnonzero(forest.children[:, 0] != _LEAF)[::-1]:
            below = right[forest.children[node]].sum()
            if right[node] >= below:
                forest.children[node] = _LEAF
            right[node] = max(right[node], below)
        return forest

    def bagged(self) -> Forest:
        size = max(1, round(_BAG_SHARE * len(self._labels)))
        bags = _sklearn("ensemble").BaggingClassifier(_tree(), _ENSEMBLE_SIZE, max_samples=size, random_state=0)
        bags.fit(self.matrix, self._labels)
        return self.forest(bags.estimators_, bags.classes_)

    def boosted(self) -> Forest:
        """AdaBoost (SAMME) over trees that are pruned by cost and complexity."""
        weak = _tree(ccp_alpha=_COST_OF_A_LEAF)
        boosts = _sklearn("ensemble").AdaBoostClassifier(weak, n_estimators=_ENSEMBLE_SIZE, random_state=0)
        try:
            boosts.fit(self.matrix, self._labels)
        except ValueError:  # The first tree does no better than chance, which leaves nothing to boost.
            return self.tree()
        forest = self.forest(boosts.estimators_)
        sizes = [grown.tree_.node_count for grown in boosts.estimators_]
        says = boosts.estimator_weights_[: len(sizes), None].repeat(sizes, axis=0)
        forest.votes = (np.eye(self._n_labels)[forest.votes.argmax(axis=1)] * says).astype(np.float32)
        return forest

    def forest(self, estimators: Sequence[Any], labels: Lengths | None = None) -> Forest:
        """From scikit-learn's trees. `labels` are the classes that they stand for, where they do not know them."""
        trees = [estimator.tree_ for estimator in estimators]
        sizes = np.array([tree.node_count for tree in trees])
        tested = np.concatenate([tree.feature for tree in trees]).clip(0)
        children = np.vstack([np.column_stack([tree.children_left, tree.children_right]) for tree in trees])
        children += (children != _LEAF) * starts(sizes).repeat(sizes)[:, None]
        if self._values is None:
            above = np.nextafter(np.concatenate([tree.threshold for tree in trees]), np.inf)
            bounds = np.column_stack([above, np.full_like(above, np.inf)])
        else:
            bounds = self._values[tested, None].repeat(2, axis=1).astype(np.float64)
        votes = np.zeros((sizes.sum(), self._n_labels), np.float32)
        votes[:, estimators[0].classes_ if labels is None else labels] = np.vstack([t.value[:, 0] for t in trees])
        return Forest(starts(sizes), self._columns[tested], bounds, children, votes)


def _tree(**settings: Any) -> Any:
    return _sklearn("tree").DecisionTreeClassifier(**_GROWTH, **settings)


def _sklearn(module: str) -> ModuleType:
    try:
        return import_module(f"sklearn.{module}")
    except ImportError:
        raise LowresError("Growing trees needs scikit-learn: install spacy-lowres[papers].") from None
