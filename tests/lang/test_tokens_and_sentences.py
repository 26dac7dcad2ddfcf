import textwrap
import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lowres.diacritics.marks import strip_marks

MI, KI, STOCK = spacy.blank("mi"), spacy.blank("ki"), spacy.blank("xx")
MI.add_pipe("lowres_sentencizer")


@pytest.mark.parametrize(
    ("nlp", "tokens", "text"),
    [
        (MI, "“ Ko Te Ika-a-Māui , nē ? ”", "“Ko Te Ika-a-Māui, nē?”"),
        (MI, "ā . a .", "ā. a."),
        (MI, "Dr. H. Mead ( 1,000.5 ) — āe …", "Dr. H. Mead (1,000.5)—āe…"),
        (MI, "tāne / wahine , https://a.nz/b?c=d,e . a@b.nz", "tāne/wahine, https://a.nz/b?c=d,e. a@b.nz"),
        (KI, "' Mũrang'a na ng’ombe-inĩ ' .", "'Mũrang'a na ng’ombe-inĩ'."),
    ],
)
def test_tokens(nlp, tokens, text):
    assert [token.text for token in nlp(text)] == tokens.split()


@given(st.lists(st.sampled_from([*"āĀaAēkKt .,-'!:/@(1", "www.", ".nz", "'s"]), max_size=12).map("".join))
def test_marks_make_no_difference_to_tokens(text):
    bare = [token.text for token in MI(strip_marks(text))]
    for form in ("NFC", "NFD"):
        assert [strip_marks(token.text) for token in MI(unicodedata.normalize(form, text))] == bare


LIKELY = st.sampled_from('aAbā1.@:/"“(क्')
RUNS = st.lists(st.builds(str.__mul__, LIKELY, st.integers(1, 7)), min_size=1, max_size=4).map("".join)


@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1) | st.text(LIKELY, min_size=1) | RUNS)
def test_lexical_attributes_are_spacys_own(text):
    names = "shape_ norm_ lower_ prefix_ suffix_ is_punct is_quote is_bracket is_left_punct is_right_punct is_currency"
    for name in [*names.split(), "like_url", "like_email", "is_ascii", "is_title"]:
        assert getattr(MI.vocab[text], name) == getattr(STOCK.vocab[text], name)


def test_stop_words_and_numbers():
    assert [token.is_stop for token in MI("Ngā nga whare")] == [True, True, False]
    assert [token.like_num for token in MI("tekau whā wha tuarua 3.5 whare")] == [True] * 5 + [False]
    assert KI("mũgwanja")[0].like_num and KI("ni")[0].is_stop and KI("a")[0].lang_ == "ki"


@pytest.mark.parametrize(
    "sentences",
    [
        ["Kia ora. ", "Kei te pēhea koe?! ", "Ka pai."],
        ["Ka kī ia, “Haere mai.” ", "Ka haere mātou."],
        ["“He aha?” te pātai a Dr. T. Smith."],
        ["He pānui\n", "Ka haere ngā\r\ntamariki... ki te kura\n\n", "ka mutu. ", '"Āe."'],
        ["\n\nKo 3.5 te utu."],
        ["He pānui\u00a0\n", "Ka pai\u2003\n\n", "ka mutu"],
    ],
)
def test_sentences(sentences):
    assert [sentence.text_with_ws for sentence in MI("".join(sentences)).sents] == sentences


@pytest.mark.parametrize("width", range(52, 100, 4))
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapped_prose_goes_on_before_a_name_but_not_after_its_heading(width, line_end):
    sentence = "I haere atu mātou ko ngā tamariki o te kura ki te kite i a Hone Tuwhare rāua ko tōna hoa i te ata nei. "
    text = line_end.join(["He pānui mō te haerenga", *textwrap.wrap(sentence * 8, width)])
    assert [len(found.text.split()) for found in MI(text).sents] == [5] + [len(sentence.split())] * 8


@pytest.mark.parametrize("mark", ["-", "•", "2.", "(b)", "A)"])
def test_a_list_s_wrapped_items_stay_apart(mark):
    lines = ["Ka haere ngā tamariki katoa o te kura ki te whare", "pukapuka ki te pānui i ngā kōrero o ō rātou tūpuna"]
    items = [f"{mark} {lines[0]}\n   {lines[1]}\n"] * 3
    assert [sentence.text_with_ws for sentence in MI("".join(items)).sents] == items


@pytest.mark.parametrize("opening", ["1840", "(Rotorua)", '"Rotorua"', "$500"])
def test_wrapped_prose_goes_on_before_a_number_or_a_bracket(opening):
    lines = ["Ka haere ngā tamariki katoa o te kura ki te whare", "pukapuka ki te pānui i ngā kōrero mō te tau nui o"]
    assert len(list(MI("\n".join([*lines, f"{opening} me ngā tāngata katoa."])).sents)) == 1


def test_long_lines_without_stops_stay_apart():
    lines = ["Ka haere ngā tamariki katoa o te kura ki te whare pukapuka\n"] * 4
    assert [sentence.text for sentence in MI("".join(lines)).sents] == lines


def test_sentences_in_a_batch_with_empty_docs_and_a_vocabulary_without_attributes():
    bare = Doc(Vocab(), words=["Kia", "ora", ".", "Ka", "pai"])
    docs = MI.pipe(["", "Āe. Kāo.", "", "", bare, "Āe!"])
    assert [[sentence.start for sentence in doc.sents] for doc in docs] == [[], [0, 2], [], [], [0, 3], [0]]
