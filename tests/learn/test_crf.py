from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.features.keys import KeyIndex, hash_strings, prefix_keys, suffix_keys
from spacy_lowres.learn.chain import Chains
from spacy_lowres.learn.crf import Crf, CrfSettings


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


@pytest.mark.parametrize("hidden", [0, 16])
@pytest.mark.parametrize("partial", [False, True])
def test_learns_a_label_that_only_the_chain_shows(hidden, partial):
    features = hash_strings(["a", "?", "b", "?"] * 50)[:, None]
    labels = np.array([0, 1, 2, 3] * 50)
    gold = np.where(np.arange(200) % 7 == 0, -1, labels) if partial else labels
    lengths = np.full(100, 2)
    model = Crf.fit(features, lengths, gold, 4, CrfSettings(hidden=hidden, batch_items=20))
    assert (Crf.from_state(model.to_state()).marginals(features, lengths).argmax(axis=1) == labels).all()


def test_goes_on_from_a_model_with_fewer_labels():
    settings, ones = CrfSettings(batch_items=4), np.ones(40, np.int64)
    first = Crf.fit(hash_strings("ab" * 20)[:, None], ones, np.array([0, 1] * 20), 2, settings)
    second = Crf.fit(hash_strings("cb" * 20)[:, None], ones, np.array([2, 1] * 20), 3, settings, start=first)
    assert second.marginals(hash_strings("abc")[:, None], ones[:3]).argmax(axis=1).tolist() == [0, 1, 2]


def test_an_average_of_two_models_scores_their_mean():
    features, gold, ones = hash_strings("abcd" * 10)[:, None], np.arange(40) % 3, np.ones(40, np.int64)
    first, second = (
        Crf.fit(features, ones, gold, 3, CrfSettings(hidden=8, seed=seed, precision=step))
        for seed, step in ((0, 0.01), (1, 0.03))
    )
    mean = (first.scores(features) + second.scores(features)) / 2
    assert first.averaged_with(second).scores(features) == pytest.approx(mean, abs=1e-5)


def test_key_index_is_exact():
    keys = np.unique(np.random.default_rng(0).integers(1, 2**32, 20_000, np.uint32))
    index = KeyIndex(keys[::2])
    assert (index.keys[index.rows(keys[::2])] == keys[::2]).all()
    assert not index.rows(keys[1::2]).any()


def test_affix_keys_match_when_the_affixes_do():
    starts, ends = prefix_keys(["whare", "whānau", "w"], 3), suffix_keys(["mahinga", "tanga"], 4)
    assert (starts[0] == starts[1]).tolist() == [True, True, False]
    assert starts[2].tolist() == [starts[0, 0], 0, 0]
    assert (ends[0] == ends[1]).tolist() == [True, True, True, False]
