import re
from pathlib import Path

import pytest
import spacy

import spacy_lowres
from spacy_lowres.glossary import meanings, rows


def test_spacy_explains_our_codes_once_a_pipeline_is_loaded():
    spacy_lowres.load("zu")
    assert spacy.explain("SC2") == "subject concord, class 2"
    assert spacy.explain("OC1ps") == "object concord, 1st person singular"
    assert spacy.explain("N01a") == "noun, class 1a"
    assert spacy.explain("Dem15_Pos1") == "demonstrative, class 15, near the speaker"


def test_spacy_keeps_its_own_meanings():
    spacy_lowres.load("zu")
    assert spacy.explain("ADV") == "adverb" != meanings("zu")["ADV"]


def test_a_language_without_a_table_has_meanings_for_features_alone():
    assert meanings("haw")["Tense=Past"] == "past tense"
    assert all("=" in code for code in meanings("haw"))


def test_spacy_explains_every_maori_and_marathi_tag(bundled):
    for name, component in (("mi", "eagles_tagger"), ("mr", "lowres_tagger")):
        assert all(spacy.explain(tag) and meanings(name)[tag] for tag in bundled(name).get_pipe(component).labels)
    assert spacy.explain("PD3030015000000") == "third person dual personal pronoun"
    assert spacy.explain("VAUX") == "auxiliary verb"


def test_the_manual_has_the_same_nguni_table():
    page = (Path(__file__).parents[1] / "docs" / "nguni-labels.md").read_text("utf-8")
    assert re.findall(r"^\| `(.+)` \| (.+) \|$", page, re.MULTILINE) == rows("nguni")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("zu", "Angibaboni. Abantwana bayazigeza esikoleni. Ngingakusiza? Izincwadi zakhe zibhaliwe."),
        ("el", "Η Μαρία δεν μας έδωσε τα δύο καλύτερα βιβλία που γράφτηκαν, φίλε. Έλα!"),
        ("mi", "Kāore māua i kite i ēnei whare e rua. Nā wai i hangaia ai?"),
    ],
)
def test_every_feature_has_a_meaning(bundled, name, text):
    features = {feature for token in bundled(name)(text) for feature in token.morph}
    assert len(features) > 5
    assert features - meanings(name).keys() == set()
