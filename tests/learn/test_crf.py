from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from thinc.api import Adam

from spacy_lowres.features.keys import hash_strings
from spacy_lowres.features.templates import Items
from spacy_lowres.learn.chain import Chains, Links, exponentiate
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.network import Settings


@given(st.lists(st.integers(0, 4), min_size=1, max_size=4), st.integers(0, 1000))
def test_forward_backward_agrees_with_brute_force(lengths, seed):
    rng = np.random.default_rng(seed)
    potentials = rng.random((sum(lengths), 3), np.float32) + 0.01
    transitions = rng.random((3, 3), np.float32) + 0.01
    expected, expected_pairs = np.zeros((sum(lengths), 3)), np.zeros((3, 3))
    for start, end in pairwise(np.cumsum([0, *lengths])):
        paths = list(product(range(3), repeat=end - start))
        masses = [
            np.prod(potentials[range(start, end), path]) * np.prod([transitions[pair] for pair in pairwise(path)])
            for path in paths
        ]
        for path, mass in zip(paths, masses, strict=True):
            expected[range(start, end), path] += mass / sum(masses)
            for pair in pairwise(path):
                expected_pairs[pair] += mass / sum(masses)

    pairs = np.zeros((3, 3), np.float32)
    assert Chains(np.array(lengths)).marginals(potentials, transitions, pairs) == pytest.approx(expected, abs=1e-4)
    assert pairs == pytest.approx(expected_pairs, abs=1e-4)
    assert Links(transitions).marginals(potentials, np.array(lengths)) == pytest.approx(expected, abs=1e-4)


@given(st.lists(st.integers(0, 130), min_size=1, max_size=3), st.sampled_from([0.1, 3, 12]), st.integers(0, 1000))
def test_a_sentence_alone_has_the_marginals_that_it_has_in_a_batch(lengths, spread, seed):
    rng = np.random.default_rng(seed)
    potentials = exponentiate(spread * rng.standard_normal((sum(lengths), 5), np.float32))
    links = np.exp((spread * rng.standard_normal((5, 5), np.float32)).clip(-12, 12))
    in_batch = Chains(np.array(lengths)).marginals(potentials, links)
    assert Links(links).marginals(potentials, np.array(lengths)) == pytest.approx(in_batch, abs=1e-3)


@pytest.mark.parametrize("gold", [[0, 2, 1, 1], [0, -1, 1, -1]])
def test_the_gradient_is_that_of_the_loss(gold):
    rng, chains = np.random.default_rng(0), Chains(np.array([3, 1]))
    scores, transitions = rng.standard_normal((4, 3), np.float32), rng.standard_normal((3, 3), np.float32)

    def loss():
        return chains.loss(np.exp(scores), np.exp(transitions), np.array(gold))

    for weights, gradient in zip((scores, transitions), loss()[1:], strict=True):
        for place in np.ndindex(weights.shape):
            weights[place] += 0.01
            above = loss()[0].sum()
            weights[place] -= 0.02
            assert (above - loss()[0].sum()) / 0.02 == pytest.approx(gradient[place], abs=1e-3)
            weights[place] += 0.01


def letters(text):
    return Items({"letter": hash_strings(text)})


def taught(crf, text, gold, length=1):
    count = len(text) // length
    crf.set_labels(max(gold) + 1)
    lengths, weights = np.full(count, length), np.ones(count, np.float32)
    crf.fit(Exercises(crf.features(letters(text)), np.array(gold), lengths, weights, np.arange(count)))
    return crf


def reloaded(crf):
    copy = Crf(crf.settings)
    copy.load_state(crf.to_state())
    return copy


@pytest.mark.parametrize(("hidden", "members"), [(0, 1), (16, 1), (16, 2)])
@pytest.mark.parametrize("partial", [False, True])
def test_learns_a_label_that_only_the_chain_shows(hidden, members, partial):
    crf, labels = Crf(Settings(hidden=hidden, batch_items=20), ["letter"]), np.array([0, 1, 2, 3] * 50)
    crf.members = members
    crf = reloaded(taught(crf, "a?b?" * 50, np.where(np.arange(200) % 7 == 0, -1, labels) if partial else labels, 2))
    assert crf.marginals(crf.scores(letters("a?b?")), np.array([2, 2])).argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_goes_on_from_a_model_with_fewer_labels():
    first = taught(Crf(Settings(batch_items=4), ["letter"]), "ab" * 20, [0, 1] * 20)
    assert taught(reloaded(first), "cb" * 20, [2, 1] * 20).scores(letters("abc")).argmax(axis=1).tolist() == [0, 1, 2]


def test_a_step_changes_only_the_rows_that_were_used():
    crf = taught(Crf(Settings(epochs=1), ["letter"]), "abc", [0, 1, 2])
    before, one = crf.table.get_param("W").copy(), np.ones(1, np.int64)
    crf.backprop(Exercises(crf.features(letters("a")), one, one, np.ones(1, np.float32), one), drop=0)
    crf.finish_update(Adam(0.001))
    assert (crf.table.get_param("W") != before).any(axis=1).sum() == 1
