import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from corpora import workflow
from corpora.sources import MIRROR_VARIABLE, Source
from spacy_lowres import LowresError, bundled

ROOT = Path(__file__).parents[2]
TOY = Source("toy", "train", "CC0", "Nobody", "", {"toy.txt": hashlib.sha256(b"kia ora").hexdigest()})


@pytest.fixture
def mirrored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(MIRROR_VARIABLE, str(tmp_path / "mirror"))
    (tmp_path / "mirror" / "toy").mkdir(parents=True)
    return tmp_path / "mirror" / "toy" / "toy.txt"


def test_a_file_is_fetched_once_and_again_if_it_was_changed(mirrored):
    mirrored.write_text("kia ora")
    TOY.path().write_text("changed")
    assert TOY.text() == "kia ora"
    mirrored.unlink()
    assert TOY.text() == "kia ora"


def test_a_bad_checksum_is_an_error_and_leaves_no_file(mirrored):
    mirrored.write_text("kia orā", "utf-8")
    with pytest.raises(LowresError, match=r"toy\.txt.*SHA256"):
        TOY.path()
    assert not [path for path in Path("assets").rglob("*") if path.is_file()]


def test_a_file_that_the_mirror_lacks_is_an_error(mirrored):
    with pytest.raises(LowresError, match=r"Could not fetch .*toy\.txt"):
        TOY.path()


def test_the_workflow_stops_at_a_bad_checksum(mirrored, tmp_path):
    shutil.copy(ROOT / "project.yml", ".")
    shutil.copytree(ROOT / "corpora", "corpora")
    listed = json.loads(Path("corpora/sources.json").read_bytes())
    for file in listed["mr-cmupan"]["files"]:
        wrong = tmp_path / "mirror" / "mr-cmupan" / file
        wrong.parent.mkdir(parents=True, exist_ok=True)
        wrong.write_text("not the treebank")
    result = python("-m", "spacy", "project", "run", "build", ".", "--vars.name=mr")
    assert result.returncode != 0
    assert "SHA256" in result.stderr
    assert not Path("build", "mr").exists()


@pytest.mark.parametrize("step", [workflow.train, workflow.evaluate, workflow.bundle])
def test_a_step_out_of_order_names_the_one_before(step, mirrored):
    shutil.copytree(ROOT / "corpora", "corpora")
    with pytest.raises(LowresError, match=r"Run the \w+ step first"):
        step("mr")


def test_a_pipeline_with_a_non_commercial_source_is_not_bundled(monkeypatch):
    monkeypatch.chdir(ROOT)
    with pytest.raises(LowresError, match="el-gdt, which may not be bundled"):
        workflow.bundle("el_gdt")


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", **options)


def test_the_whole_workflow_reproduces_a_pipeline_that_installs_and_loads_by_name(corpora, tmp_path):
    checkout, site = tmp_path / "checkout", tmp_path / "site"
    for folder in ("spacy_lowres", "configs", "corpora"):
        shutil.copytree(folder, checkout / folder, ignore=shutil.ignore_patterns("trained"))
    shutil.copy("project.yml", checkout)
    settings = {**os.environ, MIRROR_VARIABLE: str(Path(os.environ[MIRROR_VARIABLE]).resolve())}
    built = python(
        *("-m", "spacy", "project", "run", "all", ".", "--vars.name=ki"),
        cwd=checkout,
        env={**settings, "PYTHONPATH": str(checkout)},
    )
    assert built.returncode == 0, built.stdout + built.stderr
    assert (checkout / "spacy_lowres" / "trained" / "ki" / "meta.json").is_file()

    (wheel,) = (checkout / "dist").glob("ki_lowres-*.whl")
    python("-m", "pip", "install", "--no-index", "--no-deps", "--target", site, wheel, check=True)
    code = "import json, spacy; nlp = spacy.load('ki_lowres'); print(json.dumps([nlp.meta, nlp('mundu')[0].norm_]))"
    meta, norm = json.loads(python("-c", code, cwd=site, check=True).stdout)
    shipped = bundled.meta("ki")
    assert norm == "mũndũ"
    assert meta["requirements"][0].startswith("spacy-lowres>=")
    assert meta["notes"]
    assert meta["sources"] == shipped["sources"]
    assert meta["test_scores"]["bible"] == pytest.approx(shipped["test_scores"]["bible"], abs=0.005)
