from itertools import product

import numpy as np

from spacy_lowres.learn.joiner import Joiner


def test_keys_differ_just_where_the_feature_or_its_facts_do():
    facts = np.array(list(product(range(1, 9), repeat=3)), np.uint32).T
    keys = Joiner([[0], [1], [0, 1], [1, 0], [0, 1, 2]])(facts)
    assert [len(set(column)) for column in keys.T] == [8, 8, 64, 64, 512]
    assert len(np.unique(keys)) == 8 + 8 + 64 + 64 + 512


def test_a_feature_is_absent_only_where_all_its_facts_are():
    keys = Joiner([[0], [0, 1]])(np.array([[0, 0], [0, 5]], np.uint32))
    assert (keys != 0).tolist() == [[False, False], [False, True]]
