import json
import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from spacy_lowres.cli import app
from spacy_lowres.glossing import leipzig
from spacy_lowres.training.corpus_files import read_gold
from spacy_lowres.training.gold import gold_example


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def folder(corpus):
    run("train", "segmenter", corpus, "--lang", "qaa", "--dev", corpus, "-o", corpus.with_name("own"))
    return corpus.with_name("own")


@pytest.fixture(scope="module")
def nlp(folder):
    return spacy.load(folder)


def glosses(doc):
    return " ".join(leipzig.write(t._.canonical_labels, t._.morpheme_joints, is_gloss=True) for t in doc)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sa balelarmu nibalita.", "DEF thing0-PL=Q 1SG-do1-PST ."),
        ("Wuzhida sa bumali.", "???-LOC 3SG <AV>do1 ."),
        ("Balo' sa babali 12", "thing2 3SG IPFV~do1 12"),
        ("Sa wuzhular niwuzhuta", "DEF ???-PL 1SG-???-PST"),
    ],
)
def test_new_words_are_glossed_by_their_morphemes_and_their_context(nlp, text, expected):
    assert glosses(nlp(text)) == expected


def test_an_unknown_stem_is_doubtful_and_a_known_word_is_not(nlp):
    _, known, unknown = nlp("Sa balelar niwuzhuta")
    assert known._.morpheme_confidence > 0.9 > unknown._.morpheme_confidence
    assert (unknown._.morphemes, unknown.lemma_) == (("ni", "wuzhu", "ta"), "wuzhu")


def test_parts_of_speech_train_a_tagger_too(nlp):
    assert [token.tag_ for token in nlp("Sa balelar nibalita")] == ["det", "n", "v"]


@given(st.text(max_size=80) | st.text("bale'umİ\u0301 -.", max_size=12))
def test_morphemes_join_back_to_any_token(nlp, text):
    for token in nlp(text):
        assert token.is_space or "".join(token._.morphemes) == token.text
        assert len(token._.canonical_labels) == len(token._.canonical_morphemes) == len(token._.morpheme_joints)


@pytest.mark.parametrize("layout", ["tiers", "toolbox", "flextext", "latex", "conllu"])
def test_its_own_output_is_read_back_as_right(folder, tmp_path, layout):
    (tmp_path / "new.txt").write_text("sa balelarmu bumali\nwuzhular sa babali\n", "utf-8")
    written = run("analyze", folder, tmp_path / "new.txt", "-f", layout)
    (tmp_path / "glossed.txt").write_text(written, "utf-8")
    assert json.loads(run("evaluate", folder, tmp_path / "glossed.txt", "--json"))["gloss_acc"] == 1
    assert layout == "conllu" or "Doubtful: wuzhular" in written or "\\doubtful{???" in written


def test_a_transcription_keeps_its_references_and_translations(folder, tmp_path):
    (tmp_path / "new.txt").write_text("\\ref a.1\n\\tx Sa bale. Bumali.\n\\ft The thing. Did.\n", "utf-8")
    lines = [" ".join(line.split()) for line in run("analyze", folder, tmp_path / "new.txt", "-f", "tiers").split("\n")]
    assert {"\\ref a.1", "\\t Sa bale. Bumali.", "\\m sa bale b<um>ali", "\\l The thing. Did."} <= set(lines)


def test_corrections_stick(folder, tmp_path):
    (tmp_path / "fixed.txt").write_text("\\t Sa wuzhular balelar\n\\m sa wuzhu-lar bale-lar\n\\g DEF goat-PL hut-PL\n")
    run("train", "segmenter", tmp_path / "fixed.txt", "--lang", "qaa", "--from", folder, "-o", tmp_path / "next")
    found = spacy.load(tmp_path / "next").pipe(["Sa balelar nibalita", "Sa wuzhuta nibalita"])
    assert list(map(glosses, found)) == ["DEF hut-PL 1SG-do1-PST", "DEF goat-LOC 1SG-do1-PST"]


def test_the_component_chooses_the_glosser_for_glosses_and_keeps_it(corpus, tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("morpheme_segmenter")
    examples = list(map(gold_example, read_gold(nlp, [corpus])))
    nlp.initialize(lambda: examples)
    assert nlp.update(examples[:8])["morpheme_segmenter"] > 0
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert glosses(copy("Sa balelar")) == "DEF thing0-PL"


def test_without_glosses_a_new_stem_gets_its_citation_form(corpus, tmp_path):
    lines = [line for line in corpus.read_text("utf-8").split("\n") if not line.startswith(("\\g", "\\p"))]
    (tmp_path / "cut.txt").write_text("\n".join(lines), "utf-8")
    run(
        "train",
        "segmenter",
        tmp_path / "cut.txt",
        "--lang",
        "qaa",
        "--dev",
        tmp_path / "cut.txt",
        "-o",
        tmp_path / "own",
    )
    (token,) = spacy.load(tmp_path / "own")("nizulida")
    assert (token._.canonical_morphemes, token._.canonical_labels) == (("ni", "zule", "ta"), ())


def test_a_morpheme_keeps_its_own_capitals_and_loses_those_of_its_word(tmp_path):
    (tmp_path / "few.txt").write_text("\\t Evler atlar\n\\m Ev-lAr at-lAr\n\\g house-PL horse-PL\n")
    (tmp_path / "more.txt").write_text("\\t Su itler\n\\m Su it-lAr\n\\g water dog-PL\n")
    run("train", "segmenter", tmp_path / "few.txt", tmp_path / "more.txt", "--lang", "qaa", "-o", tmp_path / "own")
    found = [token._.canonical_morphemes for token in spacy.load(tmp_path / "own")("Atlar evler")]
    assert found == [("At", "lAr"), ("ev", "lAr")]
