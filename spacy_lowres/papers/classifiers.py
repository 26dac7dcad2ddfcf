"""The learners that Koursoumis and others compare, behind one interface."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.learn.chain import exponentiate
from spacy_lowres.learn.learner import folds
from spacy_lowres.learn.saved import Saved, State, saved_as
from spacy_lowres.papers.bayes import NaiveBayes
from spacy_lowres.papers.neighbours import Neighbours
from spacy_lowres.papers.trees import Forest, Grower

Model = NaiveBayes | Neighbours | Forest

_FORESTS = {
    "tree": Grower.tree,
    "pruned_tree": Grower.pruned_tree,
    "bagging": Grower.bagged,
    "boosting": Grower.boosted,
}
CLASSIFIERS = ("bayes", "neighbours", *_FORESTS, "stacking")
_STACKED = ("bayes", "neighbours", "pruned_tree")
_STACKING_FOLDS = 3


def _load(states: State) -> dict[str, Model]:
    kinds: dict[str, Any] = {"bayes": NaiveBayes, "neighbours": Neighbours}
    return {name: kinds.get(name, Forest).from_state(state) for name, state in states.items()}


@dataclass
class Classifier(Saved):
    """One model, or several whose probabilities a tree weighs up."""

    saved = saved_as("n_labels", models=_load, judge=Forest.from_state)

    models: dict[str, Model]
    n_labels: int
    judge: Forest | None = None

    @classmethod
    def fit(cls, name: str, features: Keys, labels: Lengths, n_labels: int, k: int) -> "Classifier":
        def trained(names: tuple[str, ...], items: Lengths) -> Classifier:
            return cls({name: _fit(name, features[items], labels[items], n_labels, k) for name in names}, n_labels)

        items = np.arange(len(labels))
        if name != "stacking":
            return trained((name,), items)
        opinions = [
            trained(_STACKED, np.delete(items, part) if len(items) > 1 else items).probabilities(features[part])
            for part in folds(len(items), _STACKING_FOLDS)
        ]
        judge = Grower(np.vstack(opinions), labels, n_labels).pruned_tree()
        return cls(trained(_STACKED, items).models, n_labels, judge)

    def probabilities(self, features: Keys) -> Floats:
        opinions = np.hstack([self._opinion(model, features) for model in self.models.values()])
        return self.judge.probabilities(opinions) if self.judge else opinions

    def _opinion(self, model: Model, features: Keys) -> Floats:
        if isinstance(model, Forest):
            return model.probabilities(features)
        if isinstance(model, Neighbours):
            return model.probabilities(features, self.n_labels)
        scores = [model.scores(features, np.full(len(features), label)) for label in range(self.n_labels)]
        chances = exponentiate(np.column_stack(scores))
        return chances / chances.sum(axis=1, keepdims=True)

    def to_state(self) -> State:
        return super().to_state() | {"models": {name: model.to_state() for name, model in self.models.items()}}


def _fit(name: str, features: Keys, labels: Lengths, n_labels: int, k: int) -> Model:
    if name == "bayes":
        return NaiveBayes.fit(features, labels, np.ones(len(labels), np.float32))
    if name == "neighbours":
        return Neighbours.fit(features, labels, k, like_timbl=False)
    return _FORESTS[name](Grower(features, labels, n_labels))
