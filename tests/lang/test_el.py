import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.diacritics.marks import strip_marks

CONFIG = {"nlp": {"tokenizer": {"@tokenizers": "spacy_lowres.GreekTokenizer.v1"}}}
# A bar marks each split that is not at a space.
SPLITS = [
    "Πάρε ό,τι θέλεις|, όποτε θέλεις|.",
    "«|Ό,τι πεις|»|, είπε|.",
    "Ήρθε απ’ το χωριό γι' αυτό|.",
    "(|Απ’ ό,τι ξέρω|)",
    "Μίλα σ’|αυτόν κατ'|αρχάς|.",
    "Σ’|αγαπώ|!",
    "Θα ’ρθει να 'ναι εδώ|.",
    "Μου|’πε ψέματα|.",
    "Το '|σαλόνι|' και το ‘|μπαρ|’ έκλεισαν|.",
    "Πού πας|;|Στο σπίτι|\u037e|Ναι|·",
    "Ο κ. Γ. Νικολάου πλήρωσε 1.250,50 ευρώ|, π.χ. το 490 π.Χ. κτλ.",
    "Ο Ο'Νιλ έγραψε στο info@example.gr στις 19:30|.",
]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("el", config=CONFIG)
    nlp.add_pipe("lowres_sentencizer")
    return nlp


@pytest.mark.parametrize(
    "spell",
    [str, strip_marks, lambda text: strip_marks(text).upper(), lambda text: unicodedata.normalize("NFD", text)],
    ids=["as written", "unaccented", "capitals", "decomposed"],
)
@pytest.mark.parametrize("marked", SPLITS, ids=range(len(SPLITS)))
def test_tokens(nlp, marked, spell):
    marked = spell(marked)
    assert [token.text for token in nlp(marked.replace("|", ""))] == marked.replace("|", " ").split()


@pytest.mark.parametrize("mark", [";", "\u037e"])
def test_either_question_mark_ends_a_sentence(nlp, mark):
    assert [sentence.text for sentence in nlp(f"Πεινάς{mark} Ο κ. Δήμου όχι.").sents] == [
        f"Πεινάς{mark}",
        "Ο κ. Δήμου όχι.",
    ]


@given(st.text("αάόπστιΣΟ,.;'’ «»\n1"))
def test_no_text_is_lost(nlp, text):
    assert nlp(text).text == text


def test_numbers_are_known_as_in_spacy(nlp):
    words = ["δέκα", "Τρία", "3,5", "1/2", "σπίτι", "-"]
    stock = spacy.blank("el").vocab
    assert [nlp.vocab[word].like_num for word in words] == [stock[word].like_num for word in words]
    assert nlp.vocab["δέκα"].like_num


def test_spacys_own_greek_is_left_alone(nlp):
    assert type(spacy.blank("el")).__module__ == "spacy.lang.el"
    assert spacy.blank("el").config["nlp"]["tokenizer"] == {"@tokenizers": "spacy.Tokenizer.v1"}
