import re
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents import Options, load
from spacy_lowres.pipeline.restorer import find_restorer
from spacy_lowres.training import custom
from spacy_lowres.training.corpus_files import read_gold
from spacy_lowres.training.evaluation import annotated, scores
from spacy_lowres.training.kinds import Task
from spacy_lowres.training.marked_text import marked_docs

HAWAIIAN = """
    Noho koʻu ʻohana ma Hawaiʻi i kēia mau lā.
    ʻŌlelo Hawaiʻi nā keiki ma ke kula.
    ʻAʻole maikaʻi ka wai ma kēia ʻāina.
    Ua hele koʻu makuahine i Oʻahu me ka ʻohana.
    Makemake au e ʻike i ka ʻāina o koʻu mau kūpuna.
    He mea maikaʻi ka ʻōlelo a nā kūpuna.
    ʻAʻole au i ʻike i ke kumu ma Oʻahu.
    Hauʻoli nā keiki i ka pāʻani ma ke kahakai.
""".strip().split("\n    ")
TONGAN = "ʻOku ou nofo ʻi Nukuʻalofa.\nʻOku saiʻia ʻa e tamasiʻi ʻi he ako.\nNaʻe ʻalu ʻa e taʻahine ki he kolo.\n"
WORDS = [*" ".join(HAWAIIAN).split(), "'aina", "Hawai'i", "‘olelo’", "l'eau", "it's", "'", "a\u0304ina", "\n"]


def bare(text):
    return strip_marks(text).replace("ʻ", "")


def trained(lines):
    docs = marked_docs(custom.blank("haw", Task.RESTORER), lines)
    nlp = custom.assemble("haw", Task.RESTORER, docs, None)
    custom.fit(nlp, docs)
    return nlp


@cache
def hawaiian():
    return trained(HAWAIIAN)


def restore(text, **options):
    return find_restorer(hawaiian()).with_options(**options).restore(text)


@pytest.mark.parametrize("right", ["ʻAʻole maikaʻi ka ʻāina ma Oʻahu.", "NOHO KOʻU ʻOHANA MA HAWAIʻI"])
def test_the_okina_is_put_in_with_the_macrons(right):
    assert restore(bare(right)) == restore(right) == right
    assert hawaiian()(bare(right))._.restored_text == right


@pytest.mark.parametrize("sign", "'‘’`´ʼ")
def test_whatever_was_typed_for_it_counts_as_it(sign):
    typed = "ʻAole maikaʻi ka ʻaina ma Oʻahu.".replace("ʻ", sign)
    assert restore(typed) == hawaiian()(typed)._.restored_text == "ʻAʻole maikaʻi ka ʻāina ma Oʻahu."


@pytest.mark.parametrize("preserve", [True, False])
def test_quotation_marks_and_apostrophes_stay(preserve):
    assert restore("He 'au' ka olelo, 'aina' ka mea.", preserve=preserve) == "He 'au' ka ʻōlelo, 'āina' ka mea."
    assert restore("It's Ma'am O'Neill's 'idea', isn't it?") == "It's Ma'am O'Neill's 'idea', isn't it?"


@pytest.mark.parametrize(("opening", "inner", "right"), [("‘", "’", "‘A’ole ma O’ahu"), ("'", "'", "ʻAʻole ma Oʻahu")])
def test_it_is_learned_from_stand_ins_but_never_written_as_markup_would_read_it(opening, inner, right):
    lines = [re.sub(r"(?<=\w)ʻ", inner, line).replace("ʻ", opening) for line in HAWAIIAN]
    restorer = find_restorer(trained(lines))
    assert restorer.restore("Aole ma Oahu") == right
    assert restorer.restore(lines[0]) == lines[0]


def test_apostrophes_of_elision_are_not_learned():
    lines = ["L'été, l'eau qu'il boit est fraîche.", "J'ai été à l'école d'été.", "C'est l'élève qu'elle préfère."]
    assert find_restorer(trained(lines)).restore("l'ete, leau, quil") == "l'été, leau, quil"


def test_a_text_with_no_other_mark_is_learned_saved_and_scored_without_its_answers(tmp_path: Path):
    (file := tmp_path / "tongan.txt").write_text(TONGAN, "utf-8")
    docs = read_gold(custom.blank("to", Task.RESTORER), [file])
    assert [doc.text for doc in docs] == bare(TONGAN).splitlines()
    nlp = custom.assemble("to", Task.RESTORER, docs, None)
    custom.fit(nlp, docs)
    nlp.to_disk(tmp_path / "tongan")
    nlp = spacy.load(tmp_path / "tongan")
    assert nlp("Oku nofo a e taahine i Nukualofa.")._.restored_text == "ʻOku nofo ʻa e taʻahine ʻi Nukuʻalofa."
    assert scores(nlp, annotated(nlp, docs))["restored_acc"] == 1


def test_a_glossary_and_corrections_can_add_it():
    assert restore("Noho au ma Kauai.", glossary=["Kauaʻi"]) == "Noho au ma Kauaʻi."
    nlp, taught = trained(HAWAIIAN), "Noho au ma Molokaʻi."
    find_restorer(nlp).correct([custom.gold_example(doc) for doc in marked_docs(nlp, [taught])])
    assert nlp(bare(taught))._.restored_text == taught


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("a.html", "<p>Noho koʻu <b>Hawai</b>ʻi ma ka ʻāina <a href='ohana'>maikaʻi</a>.</p>"),
        ("a.md", "# Ka ʻohana ma Oʻahu\n\n[He mea](#ka-ʻohana-ma-oʻahu) ma [[#Ka ʻohana ma Oʻahu]] *maikaʻi*.\n"),
    ],
)
def test_documents_take_longer_words(name, right):
    target = BytesIO()
    load(BytesIO(bare(right).encode()), name, Options()).restore(target, find_restorer(hawaiian()))
    assert target.getvalue().decode("utf-8-sig").endswith(right)


def test_a_review_gives_places_in_the_typed_text_and_takes_choices():
    text, restorer, target = b"Noho kou ohana ma Hawai'i me au.", find_restorer(hawaiian()), BytesIO()
    found = list(load(BytesIO(text), "a.txt", Options()).review(restorer))
    changes = [(word.column, word.original, word.restored) for word in found if word.original != word.restored]
    assert changes == [(6, "kou", "koʻu"), (10, "ohana", "ʻohana"), (19, "Hawai'i", "Hawaiʻi")]
    load(BytesIO(text), "a.txt", Options()).restore(target, restorer, {5: "kou", 29: "aʻu"})
    assert target.getvalue().decode("utf-8-sig") == "Noho kou ʻohana ma Hawaiʻi me aʻu."


@given(st.lists(st.sampled_from([*WORDS, *map(bare, WORDS)]), max_size=15).map(" ".join))
def test_only_marks_and_stops_change_and_only_once(text):
    once = restore(text)
    assert re.sub("['‘]", "", bare(once)) == re.sub("['‘]", "", bare(text))
    assert restore(once) == once
    assert hawaiian()(text)._.restored_text == once
