import spacy
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from spacy.tokens import Doc

import spacy_lowres


def columns(doc):
    """What is seen under each word of each sentence."""
    page = html.fromstring(spacy_lowres.gloss(doc)._repr_html_())
    return [[["".join(tier.xpath("text()")) for tier in word] for word in sentence] for sentence in page.iter("ol")]


def test_every_word_of_a_sentence_has_the_same_tiers():
    words, tags = ["Abantwana", "bonke", "Yebo"], ["N02", "", ""]
    doc = Doc(spacy.blank("zu").vocab, words, tags=tags, sent_starts=[True, False, True])
    spacy.blank("zu").add_pipe("morpheme_segmenter")
    doc[0]._.morphemes, doc[0]._.morpheme_labels, doc[0]._.noun_class = ("Aba", "ntwana"), ("NPre", "NStem"), "2"
    assert columns(doc) == [
        [["Abantwana", "Aba-ntwana", "NPre-NStem", "N02", "class 2"], ["bonke", "", "", "", ""]],
        [["Yebo"]],
    ]


def test_the_restored_spelling_is_shown_only_where_it_differs(bundled):
    assert columns(bundled("mi")("te whanau"))[0][1][:2] == ["whanau", "whānau"]
    assert columns(bundled("mi")("te whānau"))[0][1].count("whānau") == 1


@given(st.lists(st.text("<>&\"'/ab;=", min_size=1), min_size=1))
def test_markup_stays_text(words):
    assert columns(Doc(spacy.vocab.Vocab(), words, tags=words)) == [[[word, word] for word in words]]
