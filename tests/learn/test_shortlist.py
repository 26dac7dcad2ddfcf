import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.learn.chain import Chains, exponentiate
from spacy_lowres.learn.shortlist import REACH, SHORTLIST, shortlists


def random_chain(seed, items, labels):
    rng = np.random.default_rng(seed)
    return rng.normal(0, 1.5, (items, labels)).astype("f"), np.exp(rng.normal(0, 1, (labels, labels))).astype("f")


@given(st.integers(0, 1000), st.lists(st.integers(1, REACH + 1), min_size=1), st.integers(1, SHORTLIST))
def test_short_chains_with_few_labels_get_their_exact_marginals(seed, lengths, n_labels):
    lengths = np.array(lengths)
    scores, potentials = random_chain(seed, lengths.sum(), n_labels)
    labels, probabilities = shortlists(scores, potentials, lengths)
    exact = Chains(lengths).marginals(exponentiate(scores), potentials)
    assert np.allclose(probabilities, np.take_along_axis(exact.T, labels, axis=0), atol=0.01)


@given(st.integers(0, 1000), st.integers(SHORTLIST, 600))
def test_the_best_labels_are_kept(seed, n_labels):
    scores, potentials = random_chain(seed, 20, n_labels)
    labels, probabilities = shortlists(scores, potentials, np.array([20]))
    kept = np.sort(np.take_along_axis(scores, labels.T, axis=1))
    assert np.allclose(kept, np.sort(scores)[:, -SHORTLIST:], atol=0.01)
    assert np.allclose(probabilities.sum(axis=0), 1)
