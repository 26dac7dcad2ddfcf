import pytest
import spacy

import spacy_lowres
from spacy_lowres.cli import app


def entities(doc):
    return [(entity.text, entity.label_) for entity in doc.ents]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("zu", "UMnu. Sipho Dlamini uhlala eSoweto.", [("Sipho Dlamini", "PER"), ("eSoweto", "LOC")]),
        ("zu", "Sibone uThemba noLindiwe.", [("uThemba", "PER"), ("noLindiwe", "PER")]),
        ("zu", "Abalandeli be-Orlando  Pirates bajabulile.", [("be-Orlando  Pirates", "ORG")]),
        ("zu", "UMongameli ufike ngoMsombuluko.", []),
        ("xh", "UNomsa usebenza eMthatha.", [("UNomsa", "PER"), ("eMthatha", "LOC")]),
    ],
)
def test_names_keep_their_prefixes_and_lose_their_titles(bundled, lang, text, expected):
    assert entities(bundled(lang)(text)) == expected


def test_entities_that_are_already_set_stay():
    nlp = spacy_lowres.load("zu")
    nlp.add_pipe("entity_ruler", before="lowres_ner").add_patterns([{"label": "CLAN", "pattern": "Dlamini"}])
    assert entities(nlp("USipho Dlamini uhlala eSoweto.")) == [("Dlamini", "CLAN"), ("eSoweto", "LOC")]


@pytest.mark.parametrize("tags", ["B-SHIP I-SHIP", "I-SHIP I-SHIP", "B-SHIP L-SHIP", "B-SHIP E-SHIP"])
def test_the_command_trains_from_any_scheme_of_tags(tmp_path, tags):
    first, second = tags.split()
    names = ["Mendi", "Dromedaris", "Grosvenor", "Waratah", "Birkenhead"]
    rows = (f"Sibone O\nuMkhumbi {first}\n{name} {second}\nizolo O\n. O\n" for name in names)
    (tmp_path / "ships.txt").write_text("\n".join(rows))
    arguments = ["train", "entities", tmp_path / "ships.txt", "--lang", "zu", "-o", tmp_path / "ships"]
    app(list(map(str, arguments)), standalone_mode=False)
    assert entities(spacy.load(tmp_path / "ships")("Sibone uMkhumbi Oceanos izolo.")) == [("uMkhumbi Oceanos", "SHIP")]
