import numpy as np
import pytest

from spacy_lowres.features.keys import KeyIndex, prefix_keys, suffix_keys


@pytest.mark.parametrize("count", [2, 100, 300, 20_000])
@pytest.mark.parametrize("zero_bits", [0, 16])
def test_key_index_is_exact(count, zero_bits):
    keys = np.unique(np.random.default_rng(0).integers(1, 2 ** (32 - zero_bits), count, np.uint32) << zero_bits)
    index = KeyIndex(keys[::2])
    assert (index.keys[index.rows(keys[::2])] == keys[::2]).all()
    assert not index.rows(keys[1::2]).any()


def test_affix_keys_match_when_the_affixes_do():
    starts, ends = prefix_keys(["whare", "whānau", "w"], 3), suffix_keys(["mahinga", "tanga"], 4)
    assert (starts[0] == starts[1]).tolist() == [True, True, False]
    assert starts[2].tolist() == [starts[0, 0], 0, 0]
    assert (ends[0] == ends[1]).tolist() == [True, True, True, False]
