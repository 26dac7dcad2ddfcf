import re
import unicodedata

import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc
from spacy.training import Example

import spacy_lowres
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.errors import LowresError
from spacy_lowres.tagging.eagles.tagset import TAGS, find, parse

# The word in braces has the tag whose example it is.
EXAMPLES = """
He {aha} tāu e pīrangi ana? Kei {hea} te teihana? Nā {wai} te tatau i kati? Kei te tangi te {wahine}.
Ka karanga ngā {wāhine}. Ka hoki ia ā te {Hātarei}. Noho mai ki {konei}. Ka mutu te hōtoke i a {Ākuhata}.
Ka {patu} ia i te namu. Kua {oma} te poaka. I {rongo} rāua i te pere. Kua {pakaru} te tūru. Kei te {aha} tō tuakana?
I {pēhea} te haerenga? He {pai} tēnei pukapuka. Me waiata {tāua}. Ka kai {tātou}. Kua tae mai {au}. Ka moe {māua}.
I hoki {mātou}. Kua kai {koe}? Kei te kata {kōrua}. Me noho {koutou}. Ka tū {ia}. I kite {rāua}. Kua wehe {rātou}.
He reka {tēnā} āporo. Homai {ēnā} pereti. Ko {tēhea} tō pōtae? Ko {ēhea} ōu tōkena? Ka hinga {taua} rākau.
Kua rere {aua} manu. Kei konei {tāku} pene. He nui {āku} mahi. He tawhito {tōku} whare. He mākū {ōku} makawe.
Kua ngaro {taku} kurī. Kua pau {aku} moni. Kua tae mai {te} pahi. Kua moe {ngā} ngeru. Ko Mere {he} tākuta.
{Aoake}, ka hoe rātou. {Ko} Pita tōna ingoa. He iti, {erangi} he reka. E {rima} ngā hipi. Koia te tama {tuarima}.
E {hia} ngā tūru? {Kāti} te tangi! Kei te oma {a} Hine. {Kāhore} ia i tae mai. {I} tangi te pēpi. {Kua} ua.
{Ka} whiti te rā. E moe {ana} te kuia. I tū {kau} ia. Titiro {mai}! He nui te whare {nei}. Waiata {anō}!
Ka haere au {āpōpō}. He uaua te {English} ki a ia. Tuhia he {*} ki reira.
Ko te weka {(}he manu{)} tērā{;} he parauri ia{.} Ka mea ia{:} {“}Āe{,} kua oti{!}{”}
He {"}kurī" {[}he ngeru{]} rānei{?}
"""


def tags_in(nlp, sentence, spell=str):
    """The words in braces, with their tags."""
    marked = [match.start() - 2 * number for number, match in enumerate(re.finditer("{", sentence))]
    return [(token.text, token.tag_) for token in nlp(spell(re.sub("[{}]", "", sentence))) if token.idx in marked]


def test_every_example_word_gets_its_tag(bundled):
    found = {(word.lower(), tag) for word, tag in tags_in(bundled("mi"), EXAMPLES)}
    assert found == {(tag.example.lower(), tag.tag) for tag in map(parse, TAGS) if tag.example}


@pytest.mark.parametrize("spell", [str, strip_marks, str.lower, str.upper])
@pytest.mark.parametrize(
    ("sentence", "descriptions"),
    [
        ("Kua {hoki} mai {hoki} a {Hēmi}.", ["intransitive verb", "other postposed particle", "personal noun"]),
        (
            "{I} {kai} te kurī {i} te {kai}.",
            ["past preverbal particle", "transitive verb", "preposition", "common noun"],
        ),
        ("{E} kanikani {ana} ngā {wāhine}.", ["preverbal particle", "postverbal particle", "plural common noun"]),
        ("Ka taea {e} {rāua} te {oma}.", ["preposition", "third person dual personal pronoun", "intransitive verb"]),
        ("Kāore a Pita i te {waiata}. Kāore ia i rongo i te {waiata}.", ["transitive verb", "common noun"]),
        ("Kua {whakapaipaitia} te {paramu}.", ["transitive verb", "common noun"]),
    ],
)
def test_context_decides_however_the_text_is_typed(bundled, spell, sentence, descriptions):
    assert [parse(tag).description for _, tag in tags_in(bundled("mi"), sentence, spell)] == descriptions


def test_the_tag_is_decoded_and_mapped(bundled):
    doc = bundled("mi")("Ka haere\n korua.")
    token = doc[3]
    assert token.tag_ == token._.eagles_tag == token._.eagles.tag == "PD2030015000000"
    assert (token.pos_, token.morph.get("Number"), token._.eagles.attributes["number"]) == ("PRON", ["Dual"], "dual")
    assert 0.9 < token._.tag_confidence <= 1
    assert (doc[2].tag_, doc[2]._.eagles_tag, doc[2]._.eagles) == ("", "", None)


@pytest.mark.parametrize(
    "pattern",
    [
        {"TAG": {"IN": find(number="dual")}},
        {"_": {"eagles_tag": {"IN": find(number="dual")}}},
        {"MORPH": {"IS_SUPERSET": ["Number=Dual"]}},
    ],
)
def test_matcher_finds_dual_pronouns(bundled, pattern):
    nlp = bundled("mi")
    matcher = Matcher(nlp.vocab)
    matcher.add("dual", [[pattern]])
    spans = matcher(nlp("Ka kite maua i a kōrua, engari kāore rātou i kite i a rāua."), as_spans=True)
    assert [span.text for span in spans] == ["maua", "kōrua", "rāua"]


def trained(*sentences, **initialize):
    nlp = spacy.blank("mi")
    examples = []
    for sentence in sentences:
        words, tags = zip(*(token.split("/") for token in sentence.split()), strict=True)
        examples.append(Example.from_dict(Doc(nlp.vocab, words=list(words)), {"tags": list(tags)}))
    nlp.add_pipe("eagles_tagger").initialize(lambda: examples, nlp=nlp, **initialize)
    return nlp


def test_closed_classes_need_no_training_data():
    nlp = trained("Ka/U3000 oma/V000000000000020 te/AT1010 kurī/N1000000")
    assert [token.tag_ for token in nlp("kua oma koutou!")] == ["U3001", "V000000000000020", "PD2020015000000", "PU6"]


@pytest.mark.parametrize("start_from", [None, "mi"])
def test_corrections_win_over_the_word_lists(start_from):
    corrected = ["Koinei/PD0010020100000 te/AT1010 whānau/N1010000", "Kua/U3001 mate/V000000000000040 te/AT1010 ika/"]
    nlp = trained(*corrected, start_from=start_from)
    nlp.from_bytes(nlp.to_bytes())
    assert [token.tag_ for token in nlp("Koinei te whānau")] == ["PD0010020100000", "AT1010", "N1010000"]
    assert nlp("Kua mate te ika")[1].tag_ == "V000000000000040"


def test_going_on_from_the_bundled_tagger_keeps_what_it_knew():
    nlp = trained("Kua/U3001 mate/V000000000000040 te/AT1010 ika/N1000000", start_from="mi")
    assert [token.pos_ for token in nlp("I kite a Mere i te manu nui")] == [
        "PART",
        "VERB",
        "DET",
        "PROPN",
        "ADP",
        "DET",
        "NOUN",
        "ADJ",
    ]


def test_resources_give_words_their_classes():
    lessons = ["Ko/AP1 Taupō/N3000000", "Ko/AP1 Rotorua/N3000000", "Ko/AP1 Pita/N4000000", "Ko/AP1 Rewi/N4000000"]
    for word_class, tag in [("locative", "N3000000"), ("personal", "N4000000")]:
        assert trained(*lessons, resources={"eagles": {"Ōhope": word_class}})("Ko Ōhope")[1].tag_ == tag


def test_a_mistyped_tag_is_refused_with_its_word():
    with pytest.raises(LowresError, match=r"'kurī'.*N takes 7 digits"):
        trained("te/AT1010 kurī/N100000")


def test_decomposed_macrons_change_no_tag(bundled):
    text = "I haere a Tāmati Pōmare ki Tāmaki me Ōtāhuhu."
    composed, decomposed = (bundled("mi")(unicodedata.normalize(form, text)) for form in ("NFC", "NFD"))
    assert [token.tag_ for token in decomposed] == [token.tag_ for token in composed]
    assert [token._.tag_confidence for token in decomposed] == pytest.approx([t._.tag_confidence for t in composed])


def test_a_place_name_is_a_proper_noun_and_other_locative_nouns_are_not():
    doc = spacy_lowres.load("mi")("Ka haere mātou ki Te Awamutu mā runga pahi. KEI ROTO TE NGERU.")
    locatives = {token.text: token.pos_ for token in doc if token.tag_ == "N3000000"}
    assert locatives == {"Te": "PROPN", "Awamutu": "PROPN", "runga": "NOUN", "ROTO": "NOUN"}
