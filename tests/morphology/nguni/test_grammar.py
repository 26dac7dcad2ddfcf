import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.morphology.nguni.concords import LANGUAGES, column
from spacy_lowres.morphology.nguni.grammar import Grammar
from spacy_lowres.morphology.nguni.stems import Stems

LEXICON = {"bona": {"VERB": "L"}, "enza": {"VERB": "L"}, "thumela": {"VERB": "L"}, "lomo": {"3": "L"}}
GRAMMARS = {lang: Grammar(lang, Stems(LEXICON, {})) for lang in LANGUAGES}


def analyses(word, stem, lang="zu"):
    readings = [reading for reading in GRAMMARS[lang].readings(word) if reading.body.stem == stem]
    readings = [reading for reading in readings if reading.body.evidence == "L" or reading.body.pos == "PROPN"]
    return {"-".join(morpheme.text for morpheme in reading.chain.morphemes) for reading in readings}


@pytest.mark.parametrize(
    ("word", "stem", "prefixes"),
    [
        ("nomlomo", "lomo", "na-u-m"),
        ("emlonyeni", "lomo", "e-u-m"),
        ("kwenziwa", "enza", "ku"),
        ("sathunyelwa", "thumela", "si-a"),
        ("angiziboni", "bona", "a-ngi-zi"),
        ("kaZuma", "Zuma", "ka-u"),
    ],
)
def test_sound_changes_are_undone(word, stem, prefixes):
    assert prefixes in analyses(word, stem)


@pytest.mark.parametrize("word", ["siboni", "sibonanga", "bonile", "kuenza", "ngimyabona"])
def test_impossible_forms_are_ruled_out(word):
    """A negative ending without a negative prefix, a perfect without a subject, two vowels, and slots out of order."""
    assert not analyses(word, "bona") | analyses(word, "enza")


@given(st.sampled_from(LANGUAGES), st.data())
def test_any_subject_goes_with_any_object(lang, data):
    subject, owned = (data.draw(st.sampled_from(sorted(column(lang, name)))) for name in ("subject", "object"))
    assert f"{subject}-ya-{owned}" in analyses(f"{subject}ya{owned}thumela", "thumela", lang)


@given(st.sampled_from(LANGUAGES), st.text("aeiouknmbzwyAEZ-'1", min_size=1) | st.text(min_size=1))
def test_every_string_has_a_reading(lang, text):
    assert GRAMMARS[lang].readings(text)
