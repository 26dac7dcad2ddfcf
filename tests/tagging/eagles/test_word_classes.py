import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.tagging.eagles.slots import SLOT_OF
from spacy_lowres.tagging.eagles.tagset import TAGS
from spacy_lowres.tagging.eagles.word_classes import WordClasses, packaged_entries

LEXICON = WordClasses(packaged_entries())


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        ("whakamahia", "passive verb"),
        ("tīkina", "passive verb"),
        ("wawatatia", "passive experience"),
        ("paramutia", "passive unlisted"),
        ("paramutanga", "nominalisation"),
        ("kaikauhoe", "noun agent"),
        ("whakaparamu", "transitive causative"),
        ("ā-paramu", "adjective compound"),
        ("plum", "foreign"),
    ],
)
def test_an_unlisted_word_is_told_by_its_form(word, kind):
    assert LEXICON.look_up(word).kind == kind


def test_context_can_reach_every_tag_of_a_listed_word_but_its_verb_types():
    for word in [*LEXICON.entries, *map(strip_marks, LEXICON.entries)]:
        tags = {tag for tag in LEXICON.look_up(word).tags if not tag.startswith("V")}
        assert len({SLOT_OF[tag] for tag in tags}) == len(tags), word


def test_a_word_without_its_macrons_keeps_its_tags():
    for word in LEXICON.entries:
        assert set(LEXICON.look_up(word).tags) <= set(LEXICON.look_up(strip_marks(word)).tags), word


@given(st.text(min_size=1))
def test_any_word_may_take_some_tag(word):
    assert set() < set(LEXICON.look_up(word).tags) <= set(TAGS)
