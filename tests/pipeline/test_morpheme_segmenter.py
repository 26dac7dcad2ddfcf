from itertools import product

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres import LowresError
from spacy_lowres.training.gold import Word, gold_doc, gold_example

LANGUAGES = ["zu", "xh", "nr", "ss"]
ROOTS = ["bon", "hamb", "fund", "theng", "lim", "phuz", "dlal", "khulum", "gijim", "bhal", "cul", "akh"]


def verb(subject, root, **gold):
    return Word(f"{subject}{root}a", extensions={"morphemes": (subject, root, "a")}, **gold)


def train(sentences, *components, nlp=None):
    nlp = nlp or spacy.blank("zu")
    for component in components:
        nlp.add_pipe(component)
    nlp.initialize(lambda: [gold_example(gold_doc(nlp.vocab, words)) for words in sentences])
    return nlp


def test_a_noun_with_a_prefix(bundled):
    token = bundled("zu")("Sifuna imibuzo nezimpendulo.")[2]
    assert token._.morphemes[0] == "ne"
    assert token._.canonical_morphemes[:2] == ("na", "i")
    assert (token._.canonical_labels[0], token._.canonical_labels[-1]) == ("AdvPre", "NStem")
    assert (token.tag_, token.pos_) == ("ADV", "NOUN")
    assert token._.noun_class in ("8", "10")


@pytest.mark.parametrize(
    ("lang", "text", "stems"),
    [
        ("zu", "Abantu bafunda", ["ntu", "funda"]),
        ("xh", "Abantu bayasebenza", ["ntu", "sebenza"]),
        ("nr", "Abantu basebenza", ["ntu", "sebenza"]),
        ("ss", "Bantfu basebenta", ["ntfu", "sebenta"]),
    ],
)
def test_stems_classes_and_parts_of_speech(bundled, lang, text, stems):
    doc = bundled(lang)(text)
    assert [token.lemma_ for token in doc] == stems
    assert [(token._.noun_class, token.pos_) for token in doc] == [("2", "NOUN"), ("", "VERB")]


@pytest.mark.parametrize(("noun", "label"), [("Indlela", "PossConc9"), ("Imisebenzi", "PossConc4")])
def test_a_concord_takes_its_class_from_the_sentence(bundled, noun, label):
    assert bundled("xh")(f"{noun} yabantu")[1]._.canonical_labels[0] == label


@pytest.mark.parametrize(
    "morphemes",
    ["e|Copenhagen", "i-|Microsoft", "u|Christine", "ngo-|1987", "ne-|NSFAS", "SABC", "2,500", "info@example.org"],
)
def test_names_and_borrowed_stems_stay_whole(bundled, morphemes):
    token = bundled("zu")("Sibona " + morphemes.replace("|", ""))[1]
    assert (token._.morphemes, token.lemma_) == (tuple(morphemes.split("|")), morphemes.split("|")[-1])


def test_capitals_are_analysed_like_lower_case(bundled):
    text = "abalimi bazothengisa izinkomo emakethe"
    lower, upper = bundled("zu").pipe([text, text.upper()])
    for small, large in zip(lower, upper, strict=True):
        assert large._.morphemes == tuple(map(str.upper, small._.morphemes))
        assert (large._.canonical_labels, large.tag_) == (small._.canonical_labels, small.tag_)


@given(st.sampled_from(LANGUAGES), st.text("aeiouknbzsAEKİ-'’1. \n") | st.text())
def test_morphemes_join_back_with_a_label_each(bundled, lang, text):
    for token in bundled(lang)(text):
        assert "".join(token._.morphemes) == ("" if token.is_space else token.text)
        assert all(token._.morphemes)
        assert len(token._.morpheme_labels) == len(token._.morphemes)
        assert len(token._.canonical_labels) == len(token._.canonical_morphemes)


def test_a_short_list_of_written_morphemes_teaches_new_words():
    pairs = list(product(["ngi", "si", "ba", "ni"], ROOTS))
    nlp = train([[verb(*pair)] for pair in pairs[1:]], "morpheme_segmenter")
    reloaded = spacy.blank("zu")
    reloaded.add_pipe("morpheme_segmenter")
    for token in (*nlp("Ngibona"), *reloaded.from_bytes(nlp.to_bytes())("Ngibona")):
        assert (token._.morphemes, token._.morpheme_labels, token.lemma_) == (("Ngi", "bon", "a"), (), "bon")


def test_training_goes_on_from_bundled_weights():
    nlp = spacy.blank("zu")
    nlp.add_pipe("morpheme_segmenter", config={"learner": {"epochs": 1}})
    nlp.config["initialize"]["components"]["morpheme_segmenter"] = {"start_from": "zu"}
    train([[Word("qwerty", extensions={"morphemes": ("qw", "erty")})]], nlp=nlp)
    assert [token._.morphemes for token in nlp("abantu qwerty")] == [("a", "ba", "ntu"), ("qw", "erty")]


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ({"morphemes": ("na", "i", "nja")}, "do not join back"),
        ({"morphemes": ("ne", "nja"), "morpheme_labels": ("AdvPre",)}, "one label for each"),
        ({}, "nothing for morpheme_segmenter to learn"),
    ],
)
def test_faulty_gold_is_refused(gold, message):
    with pytest.raises(LowresError, match=message):
        train([[Word("nenja", extensions=gold)]], "morpheme_segmenter")


def test_held_out_analyses_do_not_repeat_the_gold():
    odd = Word("ngibona", tag="V", extensions={"morphemes": ("n", "gibo", "na")})
    sentences = [[odd], *([verb(*pair, tag="V")] for pair in list(product(["ngi", "si", "ba"], ROOTS))[1:])]
    nlp = train(sentences, "morpheme_segmenter")
    held_out = nlp.get_pipe("morpheme_segmenter").held_out_analyses([(words[0].text,) for words in sentences])
    assert nlp("ngibona")[0]._.morphemes == ("n", "gibo", "na")
    assert held_out[0].morphemes[-1] == "a"


def test_a_tagger_learns_from_a_frozen_segmenter(bundled):
    """The tag is the noun's class, which for these test words only the segmenter knows."""
    nouns = {"9": "indlela inkomo imoto into indoda inkampani", "5": "ilanga ikhaya igama ithuba iqembu ilungu"}
    nlp = spacy.blank("xh")
    nlp.add_pipe("morpheme_segmenter", source=bundled("xh"))
    nlp.add_pipe("lowres_tagger")
    before = nlp.get_pipe("morpheme_segmenter").to_bytes()
    with nlp.select_pipes(disable="morpheme_segmenter"):
        train([[Word(word, tag=tag)] for tag, words in nouns.items() for word in words.split()], nlp=nlp)
    assert [nlp(word)[0].tag_ for word in ("ikomiti", "ixesha", "iprojekthi", "inani")] == ["9", "5", "9", "5"]
    assert nlp.get_pipe("morpheme_segmenter").to_bytes() == before


def test_the_tagger_works_with_the_segmenter_off(bundled):
    doc = bundled("zu")("Abantu bafunda kodwa", disable=["morpheme_segmenter"])
    assert [token.tag_ for token in doc] == ["N02", "V", "CONJ"]


def test_in_updates_a_tagger_learns_from_an_annotating_segmenter(bundled):
    nlp = spacy.blank("zu")
    nlp.add_pipe("morpheme_segmenter", source=bundled("zu"))
    tagger = nlp.add_pipe("lowres_tagger")
    example = gold_example(gold_doc(nlp.vocab, [Word("abantu", tag="N", extensions={"morphemes": ("aba", "ntu")})]))
    assert next(tagger.lessons([example])).morphemes is None
    nlp.update([example], exclude=["morpheme_segmenter"], annotates=["morpheme_segmenter"])
    nlp.get_pipe("morpheme_segmenter")(example.predicted)
    assert next(tagger.lessons([example])).morphemes[0][0] == ("a", "ba", "ntu")
    assert nlp("abantu")[0].tag_ == "N"
