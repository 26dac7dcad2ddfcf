import pytest

from corpora.recipes import recipe
from corpora.recipes.el_labels import LABELS, read_labelled
from corpora.recipes.el_lexicon import lexicon_resources
from corpora.recipes.el_treebanks import harmonised, read_gud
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


def test_the_lexicon_gives_nouns_a_gender_and_declines_names():
    readings = lexicon_resources()["readings"]
    assert "N;GEN;SG;FEM" in readings["απόχρωσης"]
    assert "N;NOM;SG;MASC" in readings["φράκτης"]
    assert "N;ACC;SG;NEUT" in readings["παυσίπονο"]
    assert readings["Νίκο"] == ["NAME;ACC;VOC"]
