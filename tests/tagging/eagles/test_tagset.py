from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.errors import LowresError
from spacy_lowres.tagging.eagles.tagset import TAGS, build, find, parse
from spacy_lowres.tagging.eagles.tagset_page import tagset_page


def test_a_tag_is_decoded():
    tag = parse("PD4030015000000")
    assert (tag.word_class, tag.pos, tag.example) == ("pronoun or determiner", "PRON", "tāua")
    assert tag.description == "first person inclusive dual personal pronoun"
    assert tag.morph == "Clusivity=In|Number=Dual|Person=1|PronType=Prs"
    assert tag.attributes == {
        "person": "first inclusive",
        "number": "dual",
        "category": "pronoun",
        "pronoun_type": "personal",
    }


def test_every_tag_is_built_from_its_parts():
    assert len(TAGS) == 76
    for tag in map(parse, TAGS):
        assert build(tag.word_class, **tag.attributes) == tag


def test_every_attribute_agrees_with_the_description():
    for tag in map(parse, TAGS):
        said = {*tag.description.replace("-", " ").split()}
        assert {word for value in tag.attributes.values() for word in value.split()} <= said, tag


def test_find_takes_a_class_or_attributes():
    assert [parse(tag).example for tag in find(number="dual")] == ["tāua", "māua", "kōrua", "rāua"]
    assert find("article", type="definite") == ["AT1010", "AT1020"]


@pytest.mark.parametrize(
    ("tag", "reason"),
    [
        ("", "must start with"),
        ("n1000000", "must start with"),
        ("N100", "N takes 7 digits"),
        ("N1000000\n", "N takes 7 digits"),
        ("NOUN", "N takes 7 digits"),
        ("N2000000", "digit 1 cannot be 2"),
        ("N1100000", "digit 2 cannot be 1"),
        ("N3020000", "no Māori noun"),
    ],
)
def test_a_malformed_tag_is_refused_with_the_reason(tag, reason):
    with pytest.raises(LowresError, match=reason):
        parse(tag)


def test_attributes_that_make_no_tag_are_refused():
    with pytest.raises(LowresError, match="No EAGLES tag"):
        build("noun", number="dual")
    with pytest.raises(LowresError, match=r"needs more attributes.*plural"):
        build("article", type="definite")


@given(st.sampled_from(TAGS), st.integers(0, 15), st.text("0123456789ADNU", max_size=2))
def test_nothing_but_the_listed_tags_is_accepted(tag, place, typed):
    edited = tag[:place] + typed + tag[place + 1 :]
    accepted = False
    with suppress(LowresError):
        accepted = parse(edited).tag == edited
    assert accepted == (edited in TAGS)


def test_the_tagset_page_is_current():
    assert (Path(__file__).parents[3] / "docs" / "eagles-tagset.md").read_text("utf-8") == tagset_page() + "\n"
