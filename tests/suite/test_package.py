"""The package as spaCy and its importers meet it."""

import ast
import subprocess
import sys
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

import pytest
import spacy
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from spacy_lowres import bundled
from tests.suite.samples import KINDS, TEXTS

ROOT = Path(__file__).parents[2]
ENTRY_POINTS = [entry for entry in distribution("spacy-lowres").entry_points if entry.group.startswith("spacy_")]


def python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True)


def test_imports_point_down():
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("entry", ENTRY_POINTS, ids=lambda entry: entry.name)
def test_entry_points_load(entry):
    assert callable(entry.load())


def test_every_name_in_a_config_is_an_entry_point():
    named = set()
    for file in (*(ROOT / "configs").rglob("*.cfg"), *bundled.FOLDER.glob("*/config.cfg")):
        for path, value in spacy.util.walk_dict(spacy.util.load_config(file)):
            if path[-1] == "factory" or str(value).startswith("spacy_lowres."):
                named.add(value)
    assert set(KINDS) < named - {"tok2vec", "morphologizer", "transformer"} <= {entry.name for entry in ENTRY_POINTS}


def test_spacy_imports_almost_nothing_of_ours_until_a_component_is_asked_for():
    """Also shows that the languages and components need no import of ours."""
    output = python(
        "import spacy, sys\n"
        "spacy.blank('en')\n"
        "print(*(name for name in sys.modules if name.startswith(('spacy_lowres', 'lxml', 'sklearn', 'fastapi'))))\n"
        "print(*(type(spacy.blank(lang)).__module__ for lang in ('mr', 'el')))\n"
        f"print(*(spacy.blank(lang).lang for lang in {list(TEXTS)}))\n"
        "nlp = spacy.blank('mi')\n"
        "nlp.add_pipe('macron_restorer')\n"
        "nlp.initialize()\n"
        "print(ascii(nlp('te whanau')._.restored_text))"
    )
    modules, stock_languages, languages, restored = output.splitlines()
    light = ("", ".bundled", ".errors", ".pipeline", ".pipeline.factories")
    assert set(modules.split()) == {f"spacy_lowres{name}" for name in light}
    assert stock_languages == "spacy.lang.mr spacy.lang.el"
    assert languages.split() == list(TEXTS)
    assert restored == ascii("te whānau")


def test_a_bundled_pipeline_carries_its_credits_and_scores(name):
    meta = bundled.meta(name)
    assert meta["name"] == "lowres"
    assert meta["license"].startswith("CC BY")
    assert meta["test_scores"]
    assert meta["sources"]
    assert all(source["license"] and source["author"] for source in meta["sources"])


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            yield from (name.partition(".")[0] for name in names)


def test_whatever_is_imported_is_declared_with_a_lower_bound():
    """A package of an extra may be imported only where the path names that extra's part of the code."""
    parts = {"web": {"web", "serve.py"}, "papers": {"papers", "cross_validation.py"}, "train": {"corpora"}}
    parts["trf"] = {"teacher.py", "teach.py", "transformers.py"}
    bounded = [needed for needed in map(Requirement, distribution("spacy-lowres").requires) if needed.specifier]
    providers = packages_distributions()
    for file in (*ROOT.glob("spacy_lowres/**/*.py"), *ROOT.glob("corpora/**/*.py")):
        extras = [extra for extra, names in parts.items() if names & set(file.relative_to(ROOT).parts)]
        declared = {
            canonicalize_name(needed.name)
            for needed in bounded
            if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in ["", *extras])
        }
        for module in set(imports_of(file)) - sys.stdlib_module_names - {"spacy_lowres", "corpora"}:
            assert declared & set(map(canonicalize_name, providers.get(module, [module]))), f"{file} imports {module}"
