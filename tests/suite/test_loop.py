"""With `epochs = 0` the learning is left to spaCy's loop, whose settings then count."""

import pickle
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

import spacy_lowres
from spacy_lowres import LowresError
from spacy_lowres.training import custom
from spacy_lowres.training.gold import Word, docs_as_bytes, gold_doc, gold_example
from tests.suite.commands import spacy_command, spacy_train
from tests.suite.samples import KINDS, TEXTS, results, same_as

SHARED = Path(__file__).parents[2] / "configs" / "shared_tok2vec.cfg"
OWN_TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    **{"width": 16, "depth": 1, "embed_size": 100, "window_size": 1, "maxout_pieces": 2},
    **{"subword_features": True, "pretrained_vectors": None},
}
TAGGERS = ["lowres_tagger", "eagles_tagger", "case_tagger"]


def unfitted(kind, **config):
    """With the sentences as documents, and no passes of its own."""
    nlp = custom.blank(kind.lang)
    nlp.add_pipe(kind.factory, config={**config, "learner": {"epochs": 0, **config.get("learner", {})}})
    examples = [gold_example(doc) for doc in kind.docs(nlp) + kind.docs(nlp, later=True)]
    return nlp, examples, nlp.initialize(lambda: examples)


def test_the_loss_falls_and_the_corpus_is_learned(kind):
    nlp, examples, optimizer = unfitted(kind)
    losses = [nlp.update(examples, sgd=optimizer, drop=0.1)[kind.factory] for _ in range(40)]
    assert 0 < losses[-1] < losses[0] * 0.7
    assert nlp.evaluate(examples)[kind.score] == 1


def test_dropout_rate_and_seed_count(kind):
    def losses(drop=0.2, rate=0.001, seed=0):
        nlp, examples, optimizer = unfitted(kind)
        spacy.util.fix_random_seed(seed)
        optimizer.learn_rate = rate
        return tuple(nlp.update(examples, sgd=optimizer, drop=drop)[kind.factory] for _ in range(3))

    assert len({losses(), losses(), losses(drop=0.5), losses(rate=0.002), losses(seed=1)}) == 4


def test_nothing_is_learned_before_the_step_or_while_predicting(kind):
    nlp, examples, _ = unfitted(kind)
    component = nlp.get_pipe(kind.factory)
    before = component.to_bytes()
    assert component.update(examples)[kind.factory] > 0
    nlp(TEXTS[kind.lang])
    assert component.to_bytes() == before


def test_init_config_train_and_debug_model(kind, tmp_path):
    corpus, config = tmp_path / "corpus.spacy", tmp_path / "config.cfg"
    corpus.write_bytes(docs_as_bytes(kind.docs(kind.blank())))
    paths = ["--paths.train", corpus, "--paths.dev", corpus]
    spacy_command("init", "config", config, "--lang", kind.lang, "--pipeline", kind.factory)
    spacy_command("train", config, "--output", tmp_path, "--training.max_steps", 5, *paths)
    assert spacy.load(tmp_path / "model-last").meta["performance"][kind.score] == 1
    assert "model looks good" in spacy_command("debug", "model", config, kind.factory, "-DIM", "-PAR", "-P2", *paths)


def test_a_scorer_from_the_config_is_used(kind):
    nlp = spacy.blank(kind.lang)
    nlp.add_pipe(kind.factory, config={"scorer": {"@scorers": "spacy.senter_scorer.v1"}})
    assert "sents_f" in nlp.get_pipe(kind.factory).score([])


def test_a_template_from_the_config_is_learned_and_saved(tmp_path):
    def tagger(**settings):
        nlp = spacy.blank("xx")
        nlp.add_pipe("lowres_tagger", config={"learner": settings})
        return nlp

    lines = [("a x x x x", "A"), ("b x x x x", "B")] * 20
    nlp = tagger(extra_templates=["form[-4] form"])
    docs = [gold_doc(nlp.vocab, [*map(Word, line.split()[:4]), Word("x", tag=tag)]) for line, tag in lines]
    custom.fit(nlp, docs)
    # The templates come with the weights, whatever the config that opens them says.
    other = tagger().from_bytes(nlp.to_bytes())
    assert [other(line)[-1].tag_ for line, _ in lines[:2]] == ["A", "B"]
    with pytest.raises(LowresError, match=r"cannot use 'colour'.*suffix3"):
        custom.fit(tagger(extra_templates=["colour[-1]"]), docs)


@pytest.mark.parametrize("factory", TAGGERS)
def test_a_tagger_learns_from_its_own_tok2vec_and_saves_it(factory, tmp_path):
    kind = KINDS[factory]
    nlp, examples, optimizer = unfitted(kind, tok2vec=OWN_TOK2VEC, learner={"templates": [], "learn_rate": 0.0})
    optimizer.learn_rate, before = 0.02, nlp.evaluate(examples)[kind.score]
    for _ in range(25):
        nlp.update(examples, sgd=optimizer)
    assert nlp.evaluate(examples)[kind.score] > max(0.9, before)
    nlp.to_disk(tmp_path)
    texts = [TEXTS[kind.lang], "", " "]
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert results(copy.pipe(texts), nlp) == same_as(results(nlp.pipe(texts), nlp))


def test_vectors_follow_the_words_past_white_space_other_tokens_and_sentences_without_gold():
    nlp = spacy.blank("xx")
    learner = {"epochs": 0, "templates": [], "learn_rate": 0.0}
    nlp.add_pipe("lowres_tagger", config={"tok2vec": OWN_TOK2VEC, "learner": learner})
    examples = []
    for words in ("abc", "cab", "bca"):
        gold = Doc(
            nlp.vocab, ["x", "y", "\n", *words], tags=["", "", "", *words.upper()], sent_starts=[1, -1, -1, 1, -1, -1]
        )
        examples.append(Example(Doc(nlp.vocab, ["x y", "\n", *words]), gold))
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.02
    for _ in range(30):
        nlp.update(examples, sgd=optimizer)
    assert [token.tag_ for token in nlp(examples[1].predicted)[2:]] == ["C", "A", "B"]


def test_the_config_with_a_shared_tok2vec(tmp_path):
    kind, corpus = KINDS["case_tagger"], tmp_path / "corpus.spacy"
    corpus.write_bytes(docs_as_bytes(kind.docs(kind.blank())))
    (tmp_path / "config.cfg").write_bytes(SHARED.read_bytes())
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus), "training.max_epochs": 10}
    nlp = spacy_train(tmp_path / "config.cfg", overrides)
    assert nlp.get_pipe("tok2vec").listening_components == ["morphologizer", "lowres_tagger"]
    doc = nlp("το παιδί βλέπει το σπίτι")
    assert [token.tag_ for token in doc] == ["DET", "NOUN", "VERB", "DET", "NOUN"]
    assert str(doc[1].morph) == "Case=Nom"
    assert doc[1]._.tag_confidence != nlp(doc.text, disable=["tok2vec"])[1]._.tag_confidence

    nlp.replace_listeners("tok2vec", "lowres_tagger", ["tok2vec"])
    nlp.to_disk(tmp_path / "alone")
    alone = spacy.load(tmp_path / "alone", exclude=["tok2vec", "morphologizer"])
    assert alone(doc.text)[1]._.tag_confidence == pytest.approx(doc[1]._.tag_confidence)


def test_learn_makes_its_passes_though_the_config_leaves_them_to_the_loop(kind):
    nlp, examples, _ = unfitted(kind)
    nlp.get_pipe(kind.factory).learn(examples)
    assert nlp.evaluate(examples)[kind.score] == 1


def test_settings_hold_when_the_learner_is_taken_from_another_pipeline():
    nlp = spacy.blank("mr")
    nlp.add_pipe("lowres_tagger", config={"learner": {"epochs": 3}})
    nlp.initialize()
    learner = nlp.get_pipe("lowres_tagger").learner
    assert (learner.name, learner.epochs) == ("spacy_lowres.SuffixTagger.v1", 3)


@pytest.mark.parametrize("name", ["mi", "zu", "el"])
def test_a_sourced_component_that_first_meets_a_vocabulary_in_a_memory_zone(name):
    source, nlp = spacy_lowres.load(name), spacy.blank("xx")
    for component in source.pipe_names:
        nlp.add_pipe(component, source=source)
    with nlp.memory_zone():
        inside = results([nlp(TEXTS[name])], nlp)
    assert results([nlp(TEXTS[name])], nlp) == inside
