from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.morphology.alignment import align, fold
from spacy_lowres.morphology.measures import aligned_share, span_f_score

morphemes = st.lists(st.text("aeiukwzn-", min_size=1, max_size=4), min_size=1, max_size=5).map(tuple)


@pytest.mark.parametrize(
    ("canonical", "written"),
    [
        ("na i zi mpendulo", "ne||zi|mpendulo"),
        ("na a ba ntu", "Na||ba|ntu"),
        ("u ku enz a", "u|kw|enz|a"),
        ("e mu phakathi ini", "e|m|phakath|ini"),
        ("i (li) zwe", "i||zwe"),
        ("e Afrika", "e-|Afrika"),
    ],
)
def test_morphemes_are_found_in_the_spelling(canonical, written):
    assert align(written.replace("|", ""), tuple(canonical.split())) == tuple(written.split("|"))


@given(st.text(min_size=1, max_size=80), morphemes)
def test_any_alignment_covers_the_word(word, canonical):
    pieces = align(word, canonical)
    assert ("".join(pieces), len(pieces)) == (word, len(canonical))


@given(st.text())
def test_folding_keeps_the_length(word):
    assert len(fold(word + "İ")) == len(word) + 1


@given(morphemes, morphemes)
def test_the_measure_takes_the_best_padding(first, second):
    shorter, longer = sorted([first, second], key=len)
    best = max(sum(map(str.__eq__, shorter, kept)) for kept in combinations(longer, len(shorter)))
    assert aligned_share([(first, second)]) == best / len(longer)


def test_spans_count_only_when_both_ends_agree():
    assert span_f_score([(("a", "ba", "ntu"), ("aba", "ntu"))]) == pytest.approx(0.4)
