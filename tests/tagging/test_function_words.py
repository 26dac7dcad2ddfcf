import numpy as np

from spacy_lowres.features.sequences import flatten
from spacy_lowres.tagging.function_words import new_function_words

KNOWN = {"abantu", "bafunda", "futhi"}


def test_a_mistagged_word_takes_the_closed_class_whose_neighbours_it_shares():
    tagged = [
        "abantu/N bafunda/V futhi/CONJ abantu/N bafunda/V",
        "abantu/N bafunda/V kwaye/N abantu/N bafunda/V",
        "umntu/N bafunda/V futhi/CONJ umntu/N bafunda/V",
    ]
    items, lengths = flatten(sentence.split() for sentence in tagged * 25)
    words, tags = zip(*(item.split("/") for item in items), strict=True)
    assert new_function_words(words, tags, np.isin(words, list(KNOWN)), lengths) == {"kwaye": "CONJ"}


def test_a_short_text_shows_nothing():
    assert new_function_words(["kwaye", "."], ["N", "PUNC"], np.array([False, True]), np.array([2])) == {}
