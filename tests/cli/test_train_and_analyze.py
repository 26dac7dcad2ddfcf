import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import conllu
import pytest
import spacy
from spacy.cli.train import train as spacy_train

import spacy_lowres
from spacy_lowres.cli import main
from spacy_lowres.diacritics.marks import strip_marks

SAVED = Path(__file__).parents[1] / "fixtures" / "saved" / "macron_restorer"
# A made-up language: đ follows a vowel, every o carries two marks, and "sa" is "sá" before a word in t.
SYLLABLES = ["ba", "tọ́", "mi", "ta", "kọ́", "le", "ađa"]


def made_up_text(count=150, seed=0):
    rng = random.Random(seed)
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))) for _ in range(300)]

    def phrase():
        word = rng.choice(words)
        return f"{'sá' if word[0] == 't' else 'sa'} {word}"

    return [" ".join(phrase() for _ in range(4)).capitalize() + "." for _ in range(count)]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        monkeypatch.setattr(sys, "argv", ["spacy-lowres", *command.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert (stop.value.code or 0) == status, err
        return out + err

    return run


def write(path, lines):
    path.write_text("\n".join(lines) + "\n", "utf-8")


def test_a_restorer_for_a_language_that_spacy_does_not_know(run, tmp_path):
    write(tmp_path / "text.txt", made_up_text())
    report = run("train restorer text.txt --lang qaa -o own")
    assert "Word accuracy" in report and "most frequent spelling" in report
    right = "Sá tọ́lekọ́ mi sa leađaba."
    assert spacy.load(tmp_path / "own")(strip_marks(right))._.restored_text == right

    write(tmp_path / "other.txt", made_up_text(30, seed=1))
    figures = json.loads(run("evaluate own other.txt --json --statistics"))
    assert figures["restored_acc"] > 0.95
    assert figures["statistics"]["a_words"] == 0.5

    run("convert text.txt --lang qaa -o text.spacy")
    spacy_train("own/config.cfg", "again", overrides={"paths.train": "text.spacy", "paths.dev": "text.spacy"})
    assert spacy.load("again/model-best")(strip_marks(right))._.restored_text == right


def test_a_restorer_can_start_from_a_related_one(run, tmp_path):
    write(tmp_path / "text.txt", ["Ũvoo waku nĩ mũseo mũno.", "Mũndũ ũsu nĩ mũseo."] * 4)
    run("train restorer text.txt --lang kam --from ki -o own")
    assert spacy.load(tmp_path / "own")("Uvoo museo wa bururi")._.restored_text == "Ũvoo mũseo wa bũrũri"


def test_text_without_marks_is_refused(run, tmp_path):
    write(tmp_path / "text.txt", map(strip_marks, made_up_text()))
    assert "no marks" in run("train restorer text.txt --lang qaa -o own", 2)
    assert not (tmp_path / "own").exists()


@pytest.mark.parametrize("separator", ["\n", " "])
def test_half_marked_text_is_reported(run, tmp_path, separator):
    rng = random.Random(0)
    parts = "\n".join(made_up_text()).split(separator)
    write(tmp_path / "text.txt", [separator.join(strip_marks(p) if rng.random() < 0.5 else p for p in parts)])
    assert "half marked" in run("convert text.txt --lang qaa -o text.spacy")


def test_training_never_writes_into_a_folder_of_other_things(run, tmp_path):
    write(tmp_path / "text.txt", made_up_text())
    write(tmp_path / "meta.json", ["{}"])
    assert "is not a pipeline" in run("train restorer text.txt --lang qaa -o .", 2)


def test_a_restorer_learns_the_sentences_of_a_treebank(run, tmp_path):
    write(tmp_path / "text.txt", ["Tēnā koutou katoa."])
    run("analyze mi text.txt -o gold.conllu")
    assert "all 4 tokens" in run("train restorer gold.conllu --lang MRI -o own")
    assert spacy.load(tmp_path / "own").lang == "mi"


@pytest.mark.parametrize(
    ("task", "pipeline", "text", "read"),
    [
        ("tagger", "mr", "मुले शाळेत गेली. ती पुस्तक वाचते.", lambda token: token.tag_),
        ("case", "el", "Ο γιατρός βλέπει τον φίλο της μητέρας.", lambda token: token._.case),
        ("eagles", "mi", "Kua tae mai nga manuhiri.", lambda token: token.tag_),
        ("segmenter", "zu", "Abafana bathenga izinkomo.", lambda token: token._.morphemes),
    ],
)
def test_what_analyze_writes_can_be_trained_on(run, tmp_path, bundled, task, pipeline, text, read):
    write(tmp_path / "text.txt", [text] * 12)
    run(f"analyze {pipeline} text.txt -o gold.conllu")
    sentences = conllu.parse((tmp_path / "gold.conllu").read_text("utf-8"))
    assert " ".join(sentence.metadata["text"] for sentence in sentences) == " ".join([text] * 12)
    run(f"train {task} gold.conllu --lang {pipeline} -o own")
    assert list(map(read, spacy.load(tmp_path / "own")(text))) == list(map(read, bundled(pipeline)(text)))


def test_a_tagger_adapts_to_raw_text_of_a_sister_language(run, tmp_path):
    write(tmp_path / "raw.txt", ["Abantwana bafunda iincwadi esikolweni.", "Umfazi uthenga ukutya."] * 5)
    run("train tagger --lang xh --from zu --unlabelled raw.txt -o own")
    nlp = spacy.load(tmp_path / "own")
    assert nlp.lang == "xh"
    assert [token.pos_ for token in nlp("Abantwana bafunda")] == ["NOUN", "VERB"]


def test_analyze_as_json_lines_and_as_a_table(run, tmp_path):
    write(tmp_path / "text.txt", ["Sawubona. Abantu bafunda."])
    second = json.loads(run("analyze zu text.txt --format jsonl").splitlines()[1])
    assert second["text"] == "Abantu bafunda."
    assert second["tokens"][0].items() >= {"start": 0, "morphemes": ["A", "ba", "ntu"], "noun_class": "2"}.items()
    rows = run("analyze zu text.txt --format table").split("\n\n")[1].splitlines()
    assert rows[0].index("A-ba-ntu") == rows[1].index("ba-fund-a")


def test_mistakes_get_one_line(run, tmp_path):
    write(tmp_path / "text.txt", ["Tēnā koe."])
    assert "missing.txt: No such file" in run("analyze mi missing.txt", 2)
    assert "is not a bundled pipeline" in run("analyze mao text.txt", 2)
    assert "is not a bundled pipeline" in run("info numpy", 2)
    assert "one of the inputs" in run("analyze mi text.txt -o text.txt", 2)
    assert "no gold" in run("evaluate mr text.txt", 2)
    assert "labelled format" in run("train tagger text.txt --lang mi -o own", 2)


def test_info_gives_scores_and_licences(run):
    assert "hansard: restored_acc 98." in run("info")
    assert "Te Hiku Media" in run("info mi")


def test_a_word_file_or_a_named_encoding_is_read_like_plain_text(run, tmp_path):
    text = "Kia ora, René"
    raised = f'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{text[-1]}</w:t></w:r>'
    body = f'<w:document xmlns:w="urn:w"><w:p><w:r><w:t>{text[:-1]}</w:t></w:r>{raised}</w:p></w:document>'
    with ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", body)
    (tmp_path / "mac.txt").write_bytes(text.encode("mac-roman"))
    write(tmp_path / "a.txt", [text])
    for command in ("analyze mi", "evaluate mi"):
        assert run(f"{command} a.docx") == run(f"{command} mac.txt --encoding mac-roman") == run(f"{command} a.txt")


def test_a_pipeline_names_its_start_as_it_was_typed_and_a_bad_setting_is_told(run, tmp_path):
    write(tmp_path / "text.txt", made_up_text(9))
    run("train restorer text.txt --lang qaa -o first")
    run("train restorer text.txt --lang qaa --from first -o second")
    config = tmp_path / "second" / "config.cfg"
    assert 'start_from = "first"' in config.read_text()
    config.write_text(config.read_text().replace("epochs = 12", "epochs = twelve"))
    assert "config.cfg" in run("restore second text.txt", status=2)


def test_output_is_utf_8_whatever_the_system_prefers():
    command = [sys.executable, "-m", "spacy_lowres", "info"]
    assert "Māori" in subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"}).decode()


def test_a_folder_with_a_bundled_name_is_never_taken_for_that_pipeline(run, tmp_path, caplog):
    write(tmp_path / "text.txt", made_up_text(9))
    assert "Saved to ./mi." in run("train restorer text.txt --lang qaa -o mi")
    for command in ("restore mi text.txt", "info mi", "train restorer text.txt --lang qaa --from mi -o own"):
        assert "Write ./mi for your own" in run(command, 2)
    assert "grapheme_accenter" in run("info ./mi")
    assert spacy_lowres.load("mi").lang == "mi" and "Write ./mi for your own" in caplog.text


def test_training_into_the_folder_of_its_input_keeps_that(run, tmp_path):
    shutil.copytree(SAVED, tmp_path / "own")
    write(tmp_path / "own" / "text.txt", made_up_text(9))
    run("train restorer own/text.txt --lang qaa -o own")
    assert (tmp_path / "own" / "text.txt").read_text("utf-8").splitlines() == made_up_text(9)


@pytest.mark.parametrize("kept", [0, 0.5])
@pytest.mark.parametrize("name", sorted(str(f.relative_to(SAVED)) for f in SAVED.rglob("*") if f.is_file()))
def test_a_damaged_file_of_a_pipeline_is_named(run, tmp_path, name, kept):
    file = shutil.copytree(SAVED, tmp_path / "own") / name
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    assert str(Path("own", name)) in run("info own", 2)


def test_damaged_metadata_of_the_pipeline_to_start_from_is_named(run, tmp_path):
    (shutil.copytree(SAVED, tmp_path / "own") / "meta.json").write_text('{"lang')
    write(tmp_path / "text.txt", ["Tēnā koe."])
    assert f"{Path('own', 'meta.json')} is damaged" in run("train restorer text.txt --lang mi --from own -o new", 2)


def test_a_bad_target_or_language_is_refused_before_any_work(run, tmp_path):
    write(tmp_path / "text.txt", ["Tēnā koe."])
    assert "cannot be made" in run("train restorer text.txt --lang mi -o text.txt/own", 2)
    assert "not a language's code" in run("train restorer text.txt --lang Māori -o own", 2)
    assert all("one text file" in run(f"analyze mi text.txt -o {name}", 2) for name in ("thesis.docx", "out/"))


def test_a_replaced_pipeline_leaves_no_remains(run, tmp_path):
    shutil.copytree(SAVED, tmp_path / "own")
    write(tmp_path / "text.txt", made_up_text(9))
    assert "the new one has no macron_restorer" in run("train restorer text.txt --lang qaa -o own")
    assert not (tmp_path / "own" / "macron_restorer").exists()


def test_every_format_shows_where_a_name_begins_and_entities_train_from_the_conllu(run):
    Path("a.txt").write_text("Ngibone uJacob Zuma noCyril Ramaphosa izolo.")
    tags = ["B-PER", "I-PER"] * 2
    for layout in ("conllu", "jsonl", "table"):
        run(f"analyze zu a.txt -f {layout} -o a.{layout}")
    (words,) = conllu.parse(Path("a.conllu").read_text("utf-8"))
    assert [word["misc"].get("NE") for word in words] == [None, *tags, None, None]
    tokens = json.loads(Path("a.jsonl").read_text("utf-8"))["tokens"]
    assert [f"{token['entity_iob']}-{token['entity']}" for token in tokens if "entity_iob" in token] == tags
    assert [row.split()[-1] for row in Path("a.table").read_text("utf-8").splitlines()[1:5]] == tags
    run("train entities a.conllu --lang zu -o names")
    found = spacy.load("names")(Path("a.txt").read_text())
    assert [entity.text for entity in found.ents] == ["uJacob Zuma", "noCyril Ramaphosa"]
