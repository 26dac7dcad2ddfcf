import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres import restore
from spacy_lowres.diacritics.marks import strip_marks

CORRECT = [
    "Mũtumia ũcio nĩ mũrutani wa Gĩkũyũ.",
    "Wanjirũ nĩ arathiĩ cukuru ũmũthĩ.",
    "Ng'ombe iria ciothe nĩ ciakwa.",
    "Nyũmba ĩrĩa nene nĩ yakwa.",
    "(ii) Nyũmba ya Elizabeth II nĩ nene.",
    "ANDŨ AINGĨ MŨNO",
    "Mũndũ ũcio oimire Liverpool agĩthiĩ Beijing.",
]
WORDS = [*" ".join(CORRECT).split(), "mūndū", "the", "unit", "\n"]
TEXTS = st.lists(st.sampled_from([*WORDS, *map(strip_marks, WORDS)]), max_size=20).map(" ".join)


@pytest.mark.parametrize("text", CORRECT)
def test_restores_bare_text_and_leaves_it_once_right(bundled, text):
    assert bundled("ki")(strip_marks(text))._.restored_text == text
    assert restore(text, "ki") == text


@pytest.mark.parametrize("typed", ["mūndū mūingī", "múndú múingí", "mûndû mûingî", "mŭndŭ mŭingĭ", "mũndu muingĩ"])
def test_look_alikes_and_half_marked_words(typed):
    assert restore(typed, "ki") == "mũndũ mũingĩ"


def test_unknown_words_are_marked_from_their_letters(bundled):
    nlp = bundled("ki")
    assert "nitukumuthomithagia" not in nlp.get_pipe("grapheme_accenter").learner.lexicon
    assert nlp("nitukumuthomithagia")._.restored_text == "nĩtũkũmũthomithagia"


def test_capitals_typed_for_marked_letters_make_no_identifier():
    assert restore("mUndU ucio nI mwega, getUserId", "ki") == "mŨndŨ ũcio nĨ mwega, getUserId"


def test_english_stays():
    text = "It is a big unit in the university, I think, but Nairobi is quiet."
    assert restore(text, "ki") == text


@given(TEXTS)
def test_only_marks_change_and_only_once(text):
    once = restore(text, "ki")
    assert strip_marks(once) == strip_marks(text)
    assert restore(once, "ki") == once
