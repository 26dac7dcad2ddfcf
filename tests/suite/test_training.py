"""Every way that spaCy trains a pipeline either teaches our components or says why not."""

import json

import pytest
import spacy
from spacy.tokens import Doc

from spacy_lowres import LowresError
from spacy_lowres.training import custom
from spacy_lowres.training.gold import gold_example
from tests.suite.commands import spacy_command, spacy_train
from tests.suite.samples import KINDS, SAVED, TEXTS, results, same_as

STEPS = {"training.max_steps": 40, "training.batcher.size": 200}


def score(kind, nlp, later=False):
    return nlp.evaluate([gold_example(doc) for doc in kind.docs(nlp, later)])[kind.score]


def learned(nlp, kind):
    return nlp.get_pipe(kind.factory).to_bytes()


def test_debug_data_train_evaluate_and_package(kind, configure, tmp_path):
    nlp = kind.blank()
    config = configure(nlp, kind.docs(nlp) * 4)
    spacy_command("debug", "data", config, "--ignore-warnings")
    spacy_command("train", config, "--output", tmp_path)
    spacy_command("evaluate", tmp_path / "model-best", tmp_path / "corpus.spacy", "--output", tmp_path / "scores.json")
    assert json.loads((tmp_path / "scores.json").read_bytes())[kind.score] == 1
    spacy_command("package", tmp_path / "model-best", tmp_path, "--name", "toy", "--build", "none")
    (module,) = tmp_path.glob("*_toy-*/*_toy/__init__.py")
    assert score(kind, spacy.load(next(module.parent.glob("*_toy-*")))) == 1


def test_training_is_repeatable(kind):
    first, second = kind.blank(), kind.blank()
    for nlp in (first, second):
        custom.fit(nlp, kind.docs(nlp))
    assert learned(first, kind) == learned(second, kind)


def test_a_stream_is_learned_beyond_its_first_hundred_examples(kind, configure):
    nlp = kind.blank()
    config = configure(nlp, (kind.docs(nlp) * 4)[:100] + kind.docs(nlp, later=True) * 60)
    trained = spacy_train(config, {"training.max_epochs": -1, **STEPS})
    assert score(kind, trained, later=True) == 1


def test_a_sourced_component_learns_more_and_remembers(kind, configure):
    nlp, before = kind.blank(), spacy.load(SAVED / kind.factory)
    trained = spacy_train(configure(nlp, kind.docs(nlp, later=True), [kind.factory]), STEPS)
    assert learned(trained, kind) != learned(before, kind)
    assert score(kind, trained, later=True) == 1
    assert score(kind, trained) > 0.8


def test_resumed_training_lowers_the_loss_a_step_at_a_time(kind):
    nlp = spacy.load(SAVED / kind.factory)
    optimizer, examples = nlp.resume_training(), [gold_example(doc) for doc in kind.docs(nlp, later=True)]
    before, losses = learned(nlp, kind), [nlp.update(examples, sgd=optimizer)[kind.factory] for _ in range(40)]
    assert losses[-1] <= losses[0]
    assert score(kind, nlp, later=True) == 1
    assert learned(nlp, kind) != before


def test_learn_makes_the_quick_fit_on_top_of_the_weights(kind):
    nlp = spacy.load(SAVED / kind.factory)
    nlp.get_pipe(kind.factory).learn([gold_example(doc) for doc in kind.docs(nlp, later=True)])
    assert score(kind, nlp, later=True) == 1
    assert score(kind, nlp) > 0.8


def test_a_frozen_component_annotates_and_stays_as_it_is(kind, configure):
    nlp, before = kind.blank(), spacy.load(SAVED / kind.factory)
    roles = {"training.frozen_components": [kind.factory], "training.annotating_components": [kind.factory]}
    trained = spacy_train(configure(nlp, kind.docs(nlp, later=True), [kind.factory]), roles)
    assert learned(trained, kind) == learned(before, kind)


def test_a_frozen_component_with_no_weights_is_an_error(kind, configure):
    nlp = kind.blank()
    with pytest.raises(LowresError, match="no weights yet"):
        spacy_train(configure(nlp, kind.docs(nlp)), {"training.frozen_components": [kind.factory]})


def test_an_annotating_component_learns_as_it_goes(kind, configure):
    nlp = kind.blank()
    config = configure(nlp, kind.docs(nlp, later=True), [kind.factory])
    trained = spacy_train(config, {"training.annotating_components": [kind.factory], **STEPS})
    assert score(kind, trained, later=True) == 1


@pytest.mark.parametrize("role", ["frozen_components", "annotating_components"])
def test_a_new_tagger_learns_behind_a_sourced_segmenter(configure, role):
    kind = KINDS["morpheme_segmenter"]
    nlp = kind.blank()
    nlp.add_pipe("lowres_tagger")
    docs = kind.docs(nlp)
    for token in (token for doc in docs for token in doc):
        token.tag_ = token._.morpheme_labels[1]
    trained = spacy_train(configure(nlp, docs, [kind.factory]), {f"training.{role}": [kind.factory]})
    assert [token.tag_ for token in trained("abantu babona abazali")] == ["BPre2", "VRoot", "BPre2"]


def test_assemble_takes_the_bundled_weights(kind, configure, tmp_path):
    nlp = kind.blank()
    spacy_command("assemble", configure(nlp, []), tmp_path / "assembled")
    nlp.initialize()
    text = TEXTS[kind.lang]
    assert results([spacy.load(tmp_path / "assembled")(text)], nlp) == same_as(results([nlp(text)], nlp))


def test_a_language_with_no_bundled_weights_is_told_to_train(kind):
    nlp = spacy.blank("fi")
    nlp.add_pipe(kind.factory)
    with pytest.raises(LowresError, match=rf"no {kind.factory} weights for 'fi' \(bundled: .*spacy-lowres train"):
        nlp.initialize()


@pytest.mark.parametrize("is_sourced", [False, True])
def test_data_without_gold_is_an_error(kind, configure, is_sourced):
    nlp = kind.blank()
    config = configure(nlp, [nlp.make_doc(doc.text) for doc in kind.docs(nlp)], [kind.factory] * is_sourced)
    with pytest.raises(LowresError, match=f"nothing for {kind.factory} to learn. Give it"):
        spacy_train(config)


@pytest.mark.parametrize("setting", [{"corpora.train.max_length": 12}, {"corpora.train.gold_preproc": True}])
def test_cutting_docs_into_sentences_keeps_the_gold_or_is_an_error(kind, configure, setting):
    nlp = kind.blank()
    docs = [nlp.get_pipe("lowres_sentencizer")(doc) for doc in kind.docs(nlp)]
    config = configure(nlp, [*docs[:2], Doc.from_docs(docs[2:])])
    if kind.score in ("restored_acc", "morpheme_acc"):
        with pytest.raises(LowresError, match="Set max_length = 0 and gold_preproc = false"):
            spacy_train(config, setting)
    else:
        assert score(kind, spacy_train(config, setting)) == 1


def test_one_reader_may_supply_all_the_corpora():
    kind = KINDS["lowres_tagger"]
    nlp = kind.blank()
    nlp.config["corpora"] = {"@readers": "someone.both_corpora.v1"}
    custom.fit(nlp, kind.docs(nlp))
    assert score(kind, nlp) == 1
