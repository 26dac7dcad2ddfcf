import pytest

from corpora.recipes import recipe
from corpora.recipes.el_declension import declined, gender_of
from corpora.recipes.el_labels import LABELS, read_labelled
from corpora.recipes.el_treebanks import harmonised, read_gud
from corpora.recipes.el_verbs import tense_and_aspect, voice
from corpora.sources import source

pytestmark = pytest.mark.usefixtures("corpora")


def test_only_el_gdt_learns_from_the_non_commercial_treebank():
    assert {source(name).use for name in recipe("el").sources} == {"train"}
    assert set(recipe("el_gdt").sources) - set(recipe("el").sources) == {"el-gdt"}


@pytest.mark.parametrize("name", ["ntrex", "common-voice", "everyday"])
def test_labels_cover_their_lines_exactly(name):
    path = LABELS / "everyday.txt" if name == "everyday" else source(f"el-{name}").path(".txt")
    lines = path.read_text("utf-8-sig").splitlines()
    numbers = [int(row.split()[0]) for row in (LABELS / f"{name}.tsv").read_text("utf-8").splitlines()]
    for number, words in zip(numbers, read_labelled(name), strict=True):
        assert "".join(word.text + " " * word.space for word in words).split() == lines[number - 1].split()
        assert all(word.pos for word in words)


def test_guds_contractions_are_joined_and_keep_their_case():
    words = [harmonised(word) for sentence in read_gud() for word in sentence]
    assert {word.pos for word in words if word.text == "στην"} == {"ADP"}
    assert all("Case=" in word.morph for word in words if word.text == "στην")
    assert {word.pos for word in words if word.text == "να"} == {"AUX"}


@pytest.mark.parametrize(
    ("noun", "forms", "gender", "form", "features"),
    [
        ("μπλογκάρισμα", "", "Neut", "μπλογκαρισματος", "GEN;SG"),
        ("ψηφιοποίηση", "", "Fem", "ψηφιοποιησεις", "NOM;PL"),
        ("τηλεθεατής", "", "Masc", "τηλεθεατη", "ACC;SG"),
        ("υπέδαφος", "υπεδάφη", "Neut", "υπεδαφους", "GEN;SG"),
        ("έξοδος", "έξοδοι", "Fem", "εξοδου", "GEN;SG"),
    ],
)
def test_any_noun_gets_a_gender_and_declines(noun, forms, gender, form, features):
    assert gender_of(noun, set(forms.split())) == gender
    assert features in declined(noun, "NOUN", gender)[form]


@pytest.mark.parametrize(
    ("form", "lemma", "expected"),
    [
        ("γράφουμε", "γράφω", "Imp Pres Act"),
        ("έγραφαν", "γράφω", "Imp Past Act"),
        ("έγραψε", "γράφω", "Perf Past Act"),
        ("γράψουν", "γράφω", "Perf Act"),
        ("γράφεται", "γράφω", "Imp Pres Pass"),
        ("γραφόταν", "γράφω", "Imp Past Pass"),
        ("γράφτηκε", "γράφω", "Perf Past Pass"),
        ("γραφτούν", "γράφω", "Perf Pass"),
        ("αγαπάμε", "αγαπώ", "Imp Pres Act"),
        ("αγαπούσαμε", "αγαπώ", "Imp Past Act"),
        ("λένε", "λέω", "Imp Pres Act"),
        ("είπαν", "λέω", "Perf Past Act"),
        ("βρήκε", "βρίσκω", "Perf Past Act"),
        ("υπήρχε", "υπάρχω", "Imp Past Act"),
        ("έγινε", "γίνομαι", "Perf Past Pass"),
    ],
)
def test_tense_aspect_and_voice_follow_from_form_and_lemma(form, lemma, expected):
    features = tense_and_aspect(form, lemma, {}, after_particle=False)
    assert [*features.values(), voice(form, lemma, features["Aspect"])] == expected.split()
