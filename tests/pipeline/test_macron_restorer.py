import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

import spacy_lowres
from spacy_lowres import restore
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.pipeline.restorer import find_restorer

CORRECT = [
    "Kei te ako ngā ākonga i te pūtaiao i tēnei rā.",
    "I kite te wahine i ngā wāhine e toru.",
    "Tukuna mai ō koutou whakaaro mō te take o te hui.",
    "Kāore au i te mōhio, engari ehara i te mea nui.",
    "Nō Ōtaki tōku whānau, ā, kei Whakatāne mātou e noho ana.",
    "KA NUI TE MIHI KI A KOUTOU MŌ NGĀ KŌRERO",
    "Ko Tāmaki-makau-rau te tāone nui.",
    "Our kaumātua spoke to the rōpū in Taupō, and no one made a note.",
    "Take your whānau to Taupō.",
    "Our iwi/hapū/whānau are here to kōrero¹, no problem.",
    "She grows kūmara at home to share with her whānau.",
    "A: Kei te pēhea koe?\nB: Kei te pai.",
    "A. Ko te tuatahi\n(o) ko te tuarua\n\nO\n",
    "Kei Rūma 5, Whare A, te ākonga i whiwhi i te A+.",
    "Ko ngā oropuare: a, e, i, o, u.",
    "Ko te whā\u00adnau me ngā kō\u00adre\u00adro.",
]
WORDS = [
    *" ".join(CORRECT).split(),
    "Mäori",
    "Maaori",
    "te",
    "a",
    "o",
    "no",
    "take",
    "x@y.nz",
    "café",
    "\n",
    "\n\n",
    "1",
]
TEXTS = st.lists(st.sampled_from([*WORDS, *map(strip_marks, WORDS)]), max_size=30).map(" ".join)


@pytest.mark.parametrize("text", CORRECT)
def test_restores_bare_text_and_leaves_it_once_right(bundled, text):
    assert bundled("mi")(strip_marks(text))._.restored_text == text
    assert restore(strip_marks(text)) == text
    assert restore(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Take me to a mature pirate, mate, or no more.",
        "No. I am here to note a rare tomato.",
        "Maria and Anna went to Peru, Korea and Tokyo.",
        "Matti Mäki flew to Kona last year.",
        "Ko Zoë Müller rāua ko José.",
        "Ko te reo Maa\u00adori.",
    ],
)
def test_leaves_other_languages_and_conventions(text):
    assert restore(text) == text


@pytest.mark.parametrize(
    "address",
    [
        *("https://korero.nz/nga/korero?a=whanau,hapu", "www.korero.nz", "korero@whanau.nz", "@korero", "#korero"),
        *("korero.pdf", "korero_whanau", "koreroWhanau", "korero2", "C:\\korero\\whanau", "/korero/whanau", "`korero`"),
    ],
)
def test_leaves_addresses_and_identifiers(address):
    assert restore(f"Tirohia nga korero i {address} mo te whanau.") == f"Tirohia ngā kōrero i {address} mō te whānau."


@pytest.mark.parametrize("pattern", ["({})", "“{}”", "_{}_", "**{}**", "{}/{}", "{}.Ko", "{}...", "{},{}", "{}—{}"])
def test_punctuation_makes_no_address(pattern):
    assert restore("He " + pattern.format("korero", "korero")) == "He " + pattern.format("kōrero", "kōrero")


def test_marked_text_is_believed_except_where_it_is_plainly_wrong():
    assert restore("Ko ngā tangata ēnei i kōrero.") == "Ko ngā tangata ēnei i kōrero."
    assert restore("Nō Tāmaki tōku whanau.") == "Nō Tāmaki tōku whānau."
    assert restore("Ko ngā kōrero ēnei mō tenei rā.") == "Ko ngā kōrero ēnei mō tēnei rā."


def test_a_marked_paragraph_does_not_shield_a_bare_one():
    assert restore("Tēnā koutou, e ngā rōpū.\n\nKo nga tangata enei.").endswith("Ko ngā tāngata ēnei.")


def test_preserve_off_decides_afresh():
    assert restore("Kei tē whāre ia.") == "Kei tē whāre ia."
    assert restore("Kei tē whāre ia.", preserve=False) == "Kei te whare ia."


def test_umlauts_are_macrons():
    assert restore("Ko ngä körero a te WHÄNAU.") == "Ko ngā kōrero a te WHĀNAU."


def test_double_vowels_are_converted_only_when_asked(bundled):
    text = "He whakaaro Maaori eenei moo te whaanau."
    assert restore(text) == text
    nlp = spacy_lowres.load("mi", config={"components.macron_restorer.double_vowels": True})
    assert nlp(text)._.restored_text == "He whakaaro Māori ēnei mō te whānau."


def test_decomposed_letters_stay_decomposed():
    assert restore("Ma\u0304ori whanau") == "Ma\u0304ori whānau"


def test_a_wrapped_line_is_read_as_one_sentence():
    assert restore("Ka kite au i nga\r\ntangata katoa.") == "Ka kite au i ngā\r\ntāngata katoa."


def test_sets_norm_confidence_and_alternatives(bundled):
    doc = bundled("mi")("Ko NGA tangata enei.")
    assert [token.norm_ for token in doc] == ["ko", "ngā", "tāngata", "ēnei", "."]
    assert doc[2]._.restored_alternatives == ("tangata",)
    assert 0.5 < doc[2]._.restored_confidence < doc[1]._.restored_confidence <= 1
    assert doc[1:3]._.restored_text == "NGĀ tāngata"


@pytest.mark.parametrize("others", [[], ["123"], ["www.a.nz"], ["", "!"]])
def test_learns_from_a_corpus_in_which_one_text_has_words(others):
    nlp = spacy.blank("mi")
    nlp.add_pipe("macron_restorer")
    examples = []
    for text in ["tēnā koe", *others]:
        gold = nlp.make_doc(strip_marks(text))
        for token, marked in zip(gold, nlp.make_doc(text), strict=True):
            token._.restored = marked.text
        examples.append(Example(nlp.make_doc(gold.text), gold))
    nlp.initialize(lambda: examples)
    assert nlp("tena koe")._.restored_text == "tēnā koe"


def test_any_tokens_will_do(bundled):
    nlp = bundled("mi")
    doc = Doc(nlp.vocab, words=["Nga ko", "rero", "Maori"], spaces=[False, True, False])
    assert [token._.restored for token in nlp(doc)] == ["Ngā kō", "rero", "Māori"]


@given(TEXTS, st.booleans(), st.booleans())
def test_a_second_run_changes_nothing(text, preserve, double_vowels):
    once = restore(text, preserve=preserve, double_vowels=double_vowels)
    assert restore(once, preserve=preserve, double_vowels=double_vowels) == once


@given(TEXTS)
def test_only_marks_change_and_no_macron_is_lost(bundled, text):
    restored = restore(text)
    assert strip_marks(restored) == strip_marks(text)
    assert all(old == new for old, new in zip(text, restored, strict=True) if "MACRON" in unicodedata.name(old, ""))
    assert bundled("mi")(text)._.restored_text == restored


@pytest.mark.parametrize("size", [7, 1000, 70_000])
def test_a_stream_gives_the_same_however_it_is_cut(bundled, size):
    right = " ".join(CORRECT[:5] * 600)
    text = strip_marks(right)
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    assert "".join(find_restorer(bundled("mi")).restore_stream(pieces)) == right


def test_a_blank_pipeline_takes_the_bundled_weights():
    nlp = spacy.blank("mi")
    nlp.add_pipe("macron_restorer")
    nlp.initialize()
    assert nlp("Tena koe")._.restored_text == "Tēnā koe"
