import pytest

import spacy_lowres
from spacy_lowres.training.gold import docs_as_bytes
from tests.suite.samples import KINDS, SAVED, TEXTS, results


@pytest.fixture(params=TEXTS)
def name(request):
    """Each bundled pipeline's name."""
    return request.param


@pytest.fixture
def nlp(bundled, name):
    return bundled(name)


@pytest.fixture
def texts(name):
    return [TEXTS[name], "", *TEXTS[name].splitlines(), " "]


@pytest.fixture
def expected(nlp, texts):
    return results(map(nlp, texts), nlp)


@pytest.fixture(params=KINDS)
def kind(request):
    """Each component."""
    return KINDS[request.param]


@pytest.fixture(scope="session")
def every_component():
    """One pipeline with a component of each kind, so that a test which starts processes need start them only once."""
    nlp = spacy_lowres.load("mi")
    for name in ("ki", "zu", "el"):
        source = spacy_lowres.load(name)
        for component in source.pipe_names[1:]:
            if component not in nlp.pipe_names:
                nlp.add_pipe(component, source=source)
    return nlp


@pytest.fixture
def configure(tmp_path):
    """Writes a config for the pipeline, with the docs as its corpora and some components sourced."""

    def write(nlp, docs, sourced=()):
        (tmp_path / "corpus.spacy").write_bytes(docs_as_bytes(docs))
        config = nlp.config.copy()
        config["paths"].update(dict.fromkeys(("train", "dev"), str(tmp_path / "corpus.spacy")))
        config["components"].update({name: {"source": str(SAVED / name)} for name in sourced})
        config.to_disk(tmp_path / "config.cfg")
        return tmp_path / "config.cfg"

    return write
