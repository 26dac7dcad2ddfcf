import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.features.cache import Parts, WordCache
from spacy_lowres.features.keys import code_points
from spacy_lowres.features.sequences import sizes_of


def describe(words):
    return {
        "upper": [word.upper() for word in words],
        "is_long": sizes_of(words) > 1,
        "counts": np.array([[word.count("a"), word.count("b")] for word in words], np.float32),
        "letters": Parts(sizes_of(words), {"code": code_points("".join(words))}),
    }


@given(st.lists(st.lists(st.text("abā", max_size=3), min_size=1), max_size=5))
def test_it_gives_what_the_function_gives_however_full(batches):
    cache = WordCache(describe, capacity=3)
    for words in batches:
        found = cache(words)
        np.testing.assert_equal(found | {"upper": list(found["upper"])}, describe(words))
