import pytest
import spacy


@pytest.fixture(scope="module", params=["zu", "xh", "nr", "ss"])
def nlp(request):
    nlp = spacy.blank(request.param)
    nlp.add_pipe("lowres_sentencizer")
    return nlp


@pytest.mark.parametrize(
    "word", ["e-Afrika", "ngo-2019", "eThekwini", "noS'bo", "noS’bo", "ezingama-R500", "ku-1.5", "le-COVID-19"]
)
def test_prefixes_stay_on_names_and_numbers(nlp, word):
    assert [token.text for token in nlp(f"({word}), {word}.")] == ["(", word, ")", ",", word, "."]


@pytest.mark.parametrize(
    "title",
    ["uMnu.", "noDkt.", "kwaGqr.", "UNkk.", "UNkosk.", "nguProf.", "u-Dr.", "UMNU.", "Mnu.", "uJ.", "ngu-B.", "umnu."],
)
def test_titles_and_initials_end_no_sentence(nlp, title):
    doc = nlp(f"Kukhulume {title} Mkhize. Bahambile.")
    assert doc[1].text == title
    assert len(list(doc.sents)) == 2


@pytest.mark.parametrize("word", ["abantu", "ABANTU", "i-ANC", "eGoli", "ngo-2019"])
def test_other_words_do(nlp, word):
    assert len(list(nlp(f"Sibone {word}. Bahambile.").sents)) == 2


def test_word_classes(nlp):
    assert [(token.is_stop, token.like_num) for token in nlp("Kanye ishumi 12 izwe")] == [
        (True, False),
        (False, True),
        (False, True),
        (False, False),
    ]
