from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.errors import LowresError
from spacy_lowres.features.sequences import split
from spacy_lowres.papers.hmm import fit_transitions, local_confidences, viterbi

N_LABELS = 3


def path_score(path, emissions, transitions):
    closed = [N_LABELS, N_LABELS, *path, N_LABELS]
    moves = sum(transitions[a, b, c] for a, b, c in zip(closed, closed[1:], closed[2:], strict=False))
    return moves + sum(emissions[place, label] for place, label in enumerate(path))


@given(st.lists(st.integers(1, 5), min_size=1, max_size=3), st.integers(0, 10_000))
def test_viterbi_and_confidences_match_brute_force(sizes, seed):
    rng, lengths = np.random.default_rng(seed), np.array(sizes)
    transitions = rng.normal(size=(N_LABELS + 1,) * 3)
    emissions = rng.normal(size=(lengths.sum(), N_LABELS))
    emissions[np.arange(len(emissions)), rng.integers(N_LABELS, size=len(emissions))] = -np.inf
    paths = viterbi(emissions, lengths, transitions)
    confidences = local_confidences(paths, emissions, lengths, transitions)
    for path, emitted, sure in zip(*(split(a, lengths) for a in (paths, emissions, confidences)), strict=True):
        scores = {p: path_score(p, emitted, transitions) for p in product(range(N_LABELS), repeat=len(path))}
        assert tuple(path) == max(scores, key=scores.get)
        for place in range(len(path)):
            rivals = np.exp([scores[(*path[:place], label, *path[place + 1 :])] for label in range(N_LABELS)])
            assert sure[place] == pytest.approx(rivals[path[place]] / rivals.sum())


@pytest.mark.parametrize("order", [1, 2])
def test_transitions_are_smoothed_and_look_back_as_far_as_their_order(order):
    # After label 2, the label before that decides: 0 2 0, and 1 2 1.
    labels, lengths = np.array([0, 2, 0, 1, 2, 1, -1, 2, 1] * 20), np.full(60, 3)
    chances = np.exp(fit_transitions(labels, lengths, np.ones(60), N_LABELS, order))
    assert chances.sum(axis=2) == pytest.approx(1, abs=1e-5)
    assert chances.min() > 0
    assert (chances[0, 2, 0] > 2 * chances[1, 2, 0]) == (order == 2)


def test_too_many_labels_are_refused():
    with pytest.raises(LowresError, match="has 5,000"):
        fit_transitions(np.arange(5000), np.array([5000]), np.ones(1), 5000, 2)
