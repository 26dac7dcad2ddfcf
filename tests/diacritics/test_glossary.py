import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_lowres
from spacy_lowres import LowresError, restore
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.pipeline.restorer import find_restorer

GLOSSARY = ["Hōne Kaka", "Tāmati", "Taupo", "Te Whare-ā-Rongo", "José", "kēkē", "keke tiakarete", "nāku, nā Pēpe"]


@pytest.mark.parametrize(
    "right",
    [
        "Hōne Kaka saw a kākā.",
        "HŌNE KAKA and hōne kaka",
        "I kōrero a Hōne\r\nKaka ki a Tāmati.",
        "Tāmati's whānau live in Taupo.",
        "Meet at Te Whare ā Rongo, or Te\u00a0Whare-ā-Rongo.",
        "José Tā\u00admati",
        "He keke tiakarete kei taku kēkē.",
        "Nāku, nā Pēpe",
        "Talofa lava, o lo'u igoa o Tāmati.",
    ],
)
def test_entries_win_in_any_case_and_the_longest_first(right):
    assert restore(strip_marks(right), glossary=GLOSSARY) == right
    assert restore(right, glossary=GLOSSARY) == right


@pytest.mark.parametrize("gap", [". ", ", ", "\n\n", "\t", " (", " 3 "])
def test_a_phrase_does_not_reach_across_punctuation_or_cells(gap):
    assert restore(f"Zeb{gap}Ono", glossary=["Zēb Ōno"]) == f"Zeb{gap}Ono"


def test_of_two_entries_that_overlap_the_longer_wins():
    assert restore("Zeb Ona Wiki Rau", glossary=["Ōna Wiki Rau", "Zēb Onā"]) == "Zēb Ōna Wiki Rau"


def test_an_entry_overrules_typed_marks_unless_it_has_none():
    assert restore("Hone Kākā, Tamāti and Taupō", glossary=GLOSSARY) == "Hōne Kaka, Tāmati and Taupō"
    assert restore("Taupō", glossary=GLOSSARY, preserve=False) == "Taupo"


def test_entries_with_the_same_letters_go_by_their_capitals_and_the_marks_typed():
    assert restore("Mr Kaka fed the kaka.", glossary=["Kaka", "kākā"]) == "Mr Kaka fed the kākā."
    assert restore("kākā kakā kaka", glossary=["kākā", "kakā"]) == "kākā kakā kakā"


def test_addresses_stay():
    text = "tamati@example.org and https://example.org/tamati"
    assert restore(text, glossary=GLOSSARY) == text


def test_double_vowels_meet_the_glossary_too():
    restored = restore("Ko Hoone Kaka raaua ko Waaka.", glossary=["Hōne Kaka", "Waaka"], double_vowels=True)
    assert restored == "Ko Hōne Kaka rāua ko Waaka."


def test_it_serves_any_restorer_and_may_be_a_file(tmp_path):
    (tmp_path / "names.csv").write_text("Name,Town\nKariuki,Nyeri\nMũigai,Thika\n", "utf-8")
    restored = restore("Muigai na Kariuki ni andu.", "ki", glossary=tmp_path / "names.csv")
    assert restored == "Mũigai na Kariuki nĩ andũ."


def test_the_setting_is_saved_and_options_add_to_it(tmp_path):
    nlp = spacy_lowres.load("mi", config={"components.macron_restorer.glossary": ["Hōne Kaka", "US$ pūtea"]})
    nlp.to_disk(tmp_path / "own")
    for copy in (spacy.load(tmp_path / "own"), pickle.loads(pickle.dumps(nlp))):
        doc = copy("Hone Kaka")
        assert [(t._.restored, t._.restored_confidence, t._.restored_alternatives) for t in doc] == [
            ("Hōne", 1, ()),
            ("Kaka", 1, ()),
        ]
    restorer = find_restorer(nlp)
    assert restorer.with_options(glossary=["Tāmati"]).restore("Hone Kaka, Tamati") == "Hōne Kaka, Tāmati"
    assert restorer.restore("Tamati") == "Tamati"


def test_entries_must_be_strings():
    with pytest.raises(LowresError, match="strings, not None"):
        restore("a", glossary=["Hōne", None])


PHRASES = st.lists(st.sampled_from(["te", "Tē", "kākā", "Kaka", "to", "tō", "İ", "ß", "a\u0304", "-", ",", "\n"]))


@given(PHRASES.map(" ".join), st.lists(PHRASES.map(" ".join), max_size=4))
def test_only_marks_change_and_only_once(text, glossary):
    once = restore(text, glossary=glossary)
    assert strip_marks(once) == strip_marks(text)
    assert restore(once, glossary=glossary) == once
