"""Naive Bayes, nearest neighbours and trees, each against a reference."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import CategoricalNB
from sklearn.tree import DecisionTreeClassifier

from spacy_lowres.papers.bayes import NaiveBayes
from spacy_lowres.papers.counts import gain_ratios
from spacy_lowres.papers.neighbours import Neighbours
from spacy_lowres.papers.trees import Grower


def sample(size, seed=0, noise=0.2, values=4):
    rng = np.random.default_rng(seed)
    features = rng.integers(values, size=(size, 5)).astype(np.uint32)
    labels = np.where(features[:, 0] == 1, 2, features[:, 1] % 2).astype(np.int64)
    return features, np.where(rng.random(size) < noise, rng.integers(3, size=size), labels)


def test_naive_bayes_matches_scikit_learn():
    features, labels = sample(200)
    model = NaiveBayes.fit(features + 1, labels, np.ones(200, np.float32))
    scores = np.exp(np.column_stack([model.scores(features + 1, np.full(200, label)) for label in range(3)]))
    expected = CategoricalNB().fit(features, labels).predict_proba(features)
    assert scores / scores.sum(axis=1, keepdims=True) == pytest.approx(expected, abs=1e-4)


def test_gain_ratio_is_information_over_the_columns_entropy():
    features, labels = sample(200)
    features[:, 4] = 7
    expected = [mutual_info_score(column, labels) / mutual_info_score(column, column) for column in features.T[:4]]
    assert gain_ratios(features, labels) == pytest.approx([*expected, 0])


@given(st.integers(1, 60), st.integers(1, 7), st.booleans(), st.integers(0, 10_000))
def test_neighbours_match_brute_force(size, k, like_timbl, seed):
    (features, labels), (queries, _) = sample(size, seed), sample(12, seed + 1, values=5)
    memory = Neighbours.fit(features, labels, k, like_timbl=like_timbl)
    expected = Counter()
    for item, query in enumerate(queries):
        distances = (features != query).dot(memory.weights.astype(int))
        last = (np.unique if like_timbl else np.sort)(distances)[:k][-1]
        expected.update((item, label) for label in labels[distances <= last])
    assert {(item, label): votes for item, label, votes in zip(*memory.votes(queries), strict=True)} == expected
    for item, label in enumerate(memory.classify(queries)):
        assert expected[item, label] == max(expected[item, other] for other in range(3))


@pytest.mark.parametrize("dtype", [np.uint32, np.float32])
def test_forests_decide_as_the_trees_that_they_came_from(dtype):
    features, labels = sample(300)
    features = features.astype(dtype) + 4_000_000_000 * (dtype is np.uint32)
    grower = Grower(features, labels, 4)
    bags = BaggingClassifier(DecisionTreeClassifier(min_samples_leaf=3), random_state=0).fit(grower.matrix, labels)
    found = grower.forest(bags.estimators_, bags.classes_).probabilities(features)
    assert found[:, :3] == pytest.approx(bags.predict_proba(grower.matrix), abs=1e-5)
    assert not found[:, 3].any()


def test_boosted_trees_vote_as_adaboost_does(monkeypatch):
    features, labels = sample(300)
    grower, fitted, fit = Grower(features, labels, 3), [], AdaBoostClassifier.fit
    monkeypatch.setattr(AdaBoostClassifier, "fit", lambda *arguments: fitted.append(fit(*arguments)))
    found = grower.boosted().probabilities(features).argmax(axis=1)
    assert found.tolist() == fitted[0].predict(grower.matrix).tolist()


def test_pruning_sheds_what_was_learned_from_noise():
    grower, (features, labels) = Grower(*sample(900, noise=0.4), 3), sample(300, seed=1, noise=0)
    full, pruned = (
        (tree.probabilities(features).argmax(axis=1) == labels).mean() for tree in (grower.tree(), grower.pruned_tree())
    )
    assert full < 0.9 < pruned
