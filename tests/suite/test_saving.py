import json
import pickle
import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_lowres
from spacy_lowres import LowresError, bundled
from tests.suite.samples import FIXTURES, KINDS, SAVED, TEXTS, results, same_as


def test_the_suite_covers_everything_bundled():
    assert set(TEXTS) == set(bundled.names())
    components = {component for name in TEXTS for component in bundled.meta(name)["pipeline"][1:]}
    # These two came after format 1, and their own test files train them.
    assert components - {"lowres_lemmatizer", "lowres_ner"} == set(KINDS)


def test_disk(nlp, texts, expected, tmp_path):
    nlp.to_disk(tmp_path)
    assert results(spacy.load(tmp_path).pipe(texts), nlp) == same_as(expected)


def test_bytes(nlp, texts, expected):
    copy = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert results(copy.pipe(texts), nlp) == same_as(expected)


def test_pickle(nlp, texts, expected):
    assert results(pickle.loads(pickle.dumps(nlp)).pipe(texts), nlp) == same_as(expected)


def test_docs_keep_their_annotations_in_a_new_vocabulary(nlp, texts, expected):
    docs, vocab = list(nlp.pipe(texts)), spacy.blank(nlp.lang).vocab
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    assert results(DocBin().from_bytes(stored).get_docs(vocab), nlp) == same_as(expected)
    assert results([Doc(vocab).from_bytes(doc.to_bytes()) for doc in docs], nlp) == same_as(expected)
    assert results(pickle.loads(pickle.dumps(docs)), nlp) == same_as(expected)


def test_the_last_component_can_run_on_docs_that_were_stored_without_it(nlp, texts, expected):
    name, last = nlp.pipeline[-1]
    stored = [doc.to_bytes() for doc in nlp.pipe(texts, disable=[name])]
    assert results(last.pipe(Doc(nlp.vocab).from_bytes(data) for data in stored), nlp) == same_as(expected)


@pytest.mark.parametrize("fixture", FIXTURES)
def test_pipelines_saved_by_the_first_release_give_their_recorded_results(fixture):
    nlp = spacy.load(SAVED / fixture)
    recorded = json.loads((SAVED / f"{fixture}.json").read_bytes())
    assert results([nlp(recorded["text"])], nlp) == same_as(recorded["results"])


@pytest.fixture
def weights(kind, tmp_path):
    shutil.copytree(SAVED / kind.factory, tmp_path, dirs_exist_ok=True)
    return tmp_path / kind.factory / "weights"


DAMAGE = {
    "empty": lambda data: b"",
    "cut in the header": lambda data: data[:13],
    "cut short": lambda data: data[:-20],
    "one bit flipped": lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
    "a pickle": lambda data: pickle.dumps({"state": None}),
}


def test_a_damaged_or_missing_file_is_named(weights):
    data, component = weights.read_bytes(), spacy.load(weights.parents[1]).get_pipe(weights.parent.name)
    before = component.to_bytes()
    for damage in DAMAGE.values():
        weights.write_bytes(damage(data))
        with pytest.raises(LowresError, match="weights is damaged"):
            component.from_disk(weights.parent)
    assert component.to_bytes() == before
    weights.unlink()
    with pytest.raises(LowresError, match="weights is damaged or missing"):
        spacy.load(weights.parents[1])


def test_a_newer_file_asks_for_an_upgrade(weights):
    data = weights.read_bytes()
    weights.write_bytes(data[:12] + b"\xff\x00" + data[14:])
    with pytest.raises(LowresError, match=r"newer spacy_lowres.*Upgrade"):
        spacy_lowres.load(weights.parents[1])


def test_another_learners_weights_are_refused(kind):
    other = "case_tagger" if kind.factory != "case_tagger" else "lowres_tagger"
    with pytest.raises(LowresError, match="belong to the learner"):
        kind.blank().get_pipe(kind.factory).from_disk(SAVED / other / other)


def test_an_untrained_component_says_so_even_after_saving(kind, tmp_path):
    nlp = kind.blank()
    nlp.to_disk(tmp_path)
    for untrained in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        with pytest.raises(LowresError, match=r"no weights yet. Call nlp.initialize"):
            untrained("a b")
        with pytest.raises(LowresError, match="no weights yet"):
            list(untrained.pipe(["a b"]))
