"""Pipelines saved by 0.1.0 give the results that it gave. Change a recorded row only where a fault is fixed."""

import json
import subprocess
from zipfile import ZipFile

import pytest
import spacy

from tests.format1.record import BUNDLED, HERE, RELEASE, SMALL, results, small_input, text_for


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    ZipFile(HERE / "pipelines.zip").extractall(folder)
    return folder


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    command = ["git", "archive", "-0", "-o", folder / "all.zip", f"{RELEASE}:spacy_lowres/trained"]
    if subprocess.run(command, cwd=HERE.parents[1]).returncode:
        pytest.skip("needs the repository's history")
    ZipFile(folder / "all.zip").extractall(folder)
    return folder


def check(name, nlp, make_input):
    """As it is opened, and again once it has been saved in today's format."""
    recorded = json.loads((HERE / "results" / f"{name}.json").read_bytes())
    for pipeline in (nlp, type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())):
        assert results(pipeline, make_input(pipeline)) == [pytest.approx(row, abs=3e-4) for row in recorded]


@pytest.mark.parametrize("name", BUNDLED)
def test_the_bundled_pipelines_of_the_release(name, released):
    check(name, spacy.load(released / name), lambda nlp: text_for(name))


@pytest.mark.parametrize("name", SMALL)
def test_every_other_learner(name, small, request):
    teacher = spacy.load(request.getfixturevalue("released") / "el") if name == "koursoumis" else None
    check(name, spacy.load(small / name), lambda nlp: small_input(name, nlp, teacher))
