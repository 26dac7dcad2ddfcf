import csv

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from spacy.tokens import Doc

import spacy_lowres


def page(doc):
    return html.fromstring(spacy_lowres.gloss(doc)._repr_html_())


def lines(doc):
    """For each line of the gloss, what is seen in each row, by the row's name."""
    return [
        {row[0].text: [" ".join(" ".join(cell.itertext()).split()) for cell in row[1:]] for row in table}
        for table in page(doc).iter("table")
    ]


@pytest.fixture
def zulu():
    nlp = spacy.blank("zu")
    nlp.add_pipe("morpheme_segmenter")
    nlp.add_pipe("lowres_tagger")
    doc = Doc(
        nlp.vocab,
        ["Bahlala", "e-Afrika", "Yebo"],
        tags=["V", "NLOC", ""],
        pos=["VERB", "PROPN", ""],
        lemmas=["hlala", "Afrika", ""],
        morphs=["Number=Plur", "", ""],
        ents=["O", "B-LOC", "O"],
        sent_starts=[True, False, True],
    )
    doc[0]._.morphemes, doc[0]._.morpheme_labels = ("Ba", "hlal", "a"), ("SC2", "VRoot", "VerbTerm")
    doc[1]._.morphemes, doc[1]._.morpheme_labels = ("e-", "Afrika"), ("LocPre", "ProperName")
    doc[0]._.tag_confidence, doc[1]._.tag_confidence = 0.625, 0.99
    return doc


def test_rows_have_names_and_codes_have_meanings(zulu):
    assert lines(zulu) == [
        {
            "word": ["Bahlala", "e-Afrika"],
            "morphemes": ["Ba SC2 hlal VRoot a VerbTerm", "e- LocPre Afrika ProperName"],
            "lemma": ["hlala", "Afrika"],
            "tag": ["V verb", "NLOC locative noun"],
            "part of speech": ["VERB verb", "PROPN proper noun"],
            "features": ["plural", ""],
            "entity": ["", "LOC place"],
            "doubt": ["62% sure", ""],
        },
        {"word": ["Yebo"]},
    ]
    key = {entry[0].text: entry[1].text for entry in page(zulu).find(".//dl")}
    assert key["SC2"] == "subject concord, class 2"
    assert list(key) == ["SC2", "VRoot", "VerbTerm", "LocPre", "ProperName"]
    assert [word.text for word in page(zulu).find_class("doubtful")] == ["Bahlala"]


def test_the_plain_gloss_is_aligned_and_pairs_each_morpheme_with_its_label(zulu):
    word, morphemes, labels, *_ = spacy_lowres.gloss(zulu).text().splitlines()
    assert word.index("e-Afrika") == morphemes.rindex(" ") + 1 == labels.index("LocPre")
    assert morphemes.count("-") == labels.count("-") == 3


def test_a_long_sentence_is_cut_into_lines_that_each_name_their_rows():
    words = [f"word{number}" for number in range(40)]
    found = lines(Doc(spacy.vocab.Vocab(), words))
    assert len(found) > 1
    assert [word for line in found for word in line["word"]] == words


def test_a_full_stop_gets_no_line_of_its_own():
    gloss = spacy_lowres.gloss(Doc(spacy.vocab.Vocab(), ["Yebo", "baba", "."]))
    assert gloss.text(width=1).split("\n\n") == ["word  Yebo", "word  baba  .\n"]


def test_the_restored_spelling_is_shown_only_where_it_differs(bundled):
    assert lines(bundled("mi")("te whanau"))[0]["restored"] == ["te", "whānau"]
    assert "restored" not in lines(bundled("mi")("te whānau"))[0]


@given(st.lists(st.text("<>&\"'/ab;=", min_size=1), min_size=1))
def test_words_stay_text_in_a_page_and_in_a_spreadsheet(words):
    doc = Doc(spacy.vocab.Vocab(), words, tags=words, lemmas=words)
    for row in ("word", "lemma", "tag"):
        assert [cell for line in lines(doc) for cell in line[row]] == words
    table = csv.DictReader(spacy_lowres.gloss(doc).table().splitlines(), dialect="excel-tab")
    assert [row["word"] for row in table] == ["'" * (word[0] == "=" and word != "=") + word for word in words]
