"""Every published method on a small made-up corpus: through `spacy train`, in each variant, and in detail."""

from itertools import product

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc

from spacy_lowres.errors import LowresError
from spacy_lowres.papers.classifiers import CLASSIFIERS
from spacy_lowres.papers.koleva_tagger import SYSTEMS
from spacy_lowres.papers.singh import MODELS
from spacy_lowres.training.evaluation import annotated, scores
from spacy_lowres.training.gold import Word, docs_as_bytes, gold_doc, gold_example
from spacy_lowres.training.marked_text import marked_docs


def analysed(tag, **morphemes):
    parts = tuple(morphemes.values())
    return Word("".join(parts), tag=tag, extensions={"morphemes": parts, "morpheme_labels": tuple(morphemes)})


def phrase(article, noun, case):
    features = f"Case={case}|Gender=Neut|Number=Sing"
    return [Word(article, pos="DET", morph=features), Word(noun, pos="NOUN", morph=features)]


MARKED = ["Kei te kāinga ngā tamariki.", "He reka te kai a ngā mātua.", "Mũndũ ũcio nĩ mwega."] * 4
ZULU = [
    [analysed("n", **{f"n{number}": prefix}, nr=noun), analysed("v", **{f"s{number}": concord}, vr=verb, va="a")]
    for (number, prefix, concord), noun, verb in product(
        [(2, "aba", "ba"), (7, "isi", "si")],
        ["fana", "ntu", "lwane", "zali", "khulu"],
        ["hamb", "fund", "dlal", "phek"],
    )
]
SEES = Word("βλέπει", pos="VERB", morph="Number=Sing|Person=3|Voice=Act")
GREEK = [
    [*phrase("το", first, "Nom"), SEES, *phrase("το", second, "Acc")]
    for first, second in product(["παιδί", "πουλί", "δέντρο", "σπίτι", "νερό"], repeat=2)
]
#: For each config: its data, its score, and the least that it gets on what it learned from.
CONFIGS = {
    "cocks_unchanged": (MARKED, "restored_acc", 0.5),
    "cocks_fsw11": (MARKED, "restored_acc", 0.8),
    "cocks_fsg5": (MARKED, "restored_acc", 0.8),
    "wagacha_lexicon": (MARKED, "restored_acc", 1),
    "wagacha_trigram": (MARKED, "restored_acc", 1),
    "koleva_morphemes": (ZULU, "morpheme_label_acc", 1),
    "koleva_tagger": (ZULU, "tag_acc", 1),
    "koleva_hmm": (ZULU, "tag_acc", 1),
    "singh_hmm": (ZULU, "tag_acc", 1),
    "koursoumis_tree": (GREEK, "case_acc", 1),
}


def test_every_config_is_trained_here(configs):
    assert {path.stem for path in configs.iterdir()} == set(CONFIGS)


@pytest.mark.parametrize("name", CONFIGS)
def test_spacy_train(name, configs, tmp_path):
    data, score, least = CONFIGS[name]
    blank, corpus = spacy.blank("ki"), tmp_path / "corpus.spacy"
    docs = marked_docs(blank, data) if data is MARKED else [gold_doc(blank.vocab, words) for words in data]
    corpus.write_bytes(docs_as_bytes(docs))
    train(configs / f"{name}.cfg", tmp_path, overrides={"paths.train": str(corpus), "paths.dev": str(corpus)})
    nlp = spacy.load(tmp_path / "model-last")
    docs = [Doc(nlp.vocab).from_bytes(doc.to_bytes()) for doc in docs]
    assert scores(nlp, annotated(nlp, docs))[score] >= least
    texts = ["", " \n", "?", "İß\u0301 😀 3", "ku" * 3000, "ku " * 5000]
    assert [doc.text for doc in nlp.pipe(texts)] == [nlp(text).text for text in texts] == texts


@pytest.mark.parametrize("features", [*SYSTEMS, ["last", "tags"]], ids=str)
def test_kolevas_systems(trained, features):
    doc = trained("koleva_tagger", ZULU, features=features)("abafana badlala")
    assert [token.tag_ for token in doc] == ["n", "v"]


def test_morphemes_carry_over_to_new_words(trained):
    doc = trained("koleva_tagger", ZULU, features="Delta-Carrie")("sicula isihlalo")
    assert [token.tag_ for token in doc] == ["v", "n"]
    assert doc[0]._.morphemes[0] == "si"


@pytest.mark.parametrize(
    ("label_set", "labels"), [("original", ("s2", "vr", "va")), ("conflated", ("s", "vr", "va")), ("none", ())]
)
def test_label_sets(trained, label_set, labels):
    (token,) = trained("koleva_morphemes", ZULU, label_set=label_set)("Bafunda")
    assert (token._.morphemes, token._.morpheme_labels, token.lemma_) == (("Ba", "fund", "a"), labels, "fund")


def test_bias_forgets_the_words_that_the_target_lacks(trained):
    nlp = trained("koleva_tagger", ZULU, features="Bravo", resources={"target_words": ["abantu", "bafunda"]})
    kept, forgotten = (nlp(word)[0]._.tag_confidence for word in ("abantu", "abafana"))
    assert forgotten == nlp("unheard")[0]._.tag_confidence < kept


@pytest.mark.parametrize("model", MODELS)
def test_singhs_taggers_use_context_and_suffixes(trained, model):
    lines = ["the/D walk/N", "they/P walk/V", "they/P walk/V", "jumped/V", "hopped/V", "kindness/N", "sadness/N"] * 3
    sentences = [[Word(item[:-2], tag=item[-1]) for item in line.split()] for line in lines]
    nlp = trained("singh_hmm", sentences, model=model)
    assert nlp("the walk")[1].tag_ == ("V" if model == "unigram" else "N")
    assert [nlp(word)[0].tag_ for word in ("skipped", "goodness")] == ["V", "N"]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_koursoumis_learners_read_the_annotation_and_survive_saving(trained, classifier):
    nlp = trained("koursoumis_tree", GREEK, alone=True, classifier=classifier)
    other = trained("koursoumis_tree", GREEK[:2], alone=True, classifier="bayes", before=1, after=0)
    # The last noun's own case is wrong, and must not be what the learner goes by.
    words = [*phrase("το", "μωρό", "Nom"), SEES, phrase("το", "", "Acc")[0], phrase("", "γάλα", "Nom")[1]]
    for pipeline in (nlp, other.from_bytes(nlp.to_bytes(exclude=["vocab"]))):
        assert [token._.case for token in pipeline(gold_doc(pipeline.vocab, words))] == ["Nom", "Nom", "", "Acc", "Acc"]


@pytest.mark.parametrize(("before", "after", "count"), [(2, 2, 33), (1, 1, 22), (2, 0, 20), (1, 0, 14)])
def test_koursoumis_windows(trained, before, after, count):
    nlp = trained("koursoumis_tree", GREEK, alone=True, classifier="bayes", before=before, after=after)
    ranking = nlp.get_pipe("case_tagger").learner.ranking
    assert len(ranking) == count
    assert ranking["number of verb before"] == pytest.approx(1) == next(iter(ranking.values()))
    assert ranking["gender"] == 0


def test_missing_input_is_named(trained):
    with pytest.raises(LowresError, match="need a morpheme_segmenter"):
        trained("koleva_tagger", ZULU, alone=True)
    with pytest.raises(LowresError, match="these words have none"):
        trained("koursoumis_tree", GREEK, alone=True, classifier="bayes")("το παιδί")


def test_unknown_variants_are_named(trained):
    with pytest.raises(LowresError, match="model is one of unigram, bigram, trigram, hmm, not 'crf'"):
        trained("singh_hmm", ZULU, model="crf")


def test_training_cannot_go_on_from_earlier_weights(trained, tmp_path):
    nlp = trained("singh_hmm", ZULU)
    nlp.to_disk(tmp_path)
    examples = [gold_example(gold_doc(nlp.vocab, ZULU[0]))]
    with pytest.raises(LowresError, match="cannot go on"):
        nlp.get_pipe("lowres_tagger").initialize(lambda: examples, start_from=str(tmp_path))


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize("cases", [["Nom"], ["Nom", "Acc"]])
def test_koursoumis_learners_take_the_least_data(trained, classifier, cases):
    sentences = [phrase("το", "νερό", case)[1:] for case in cases]
    nlp = trained("koursoumis_tree", sentences, alone=True, classifier=classifier)
    assert nlp(gold_doc(nlp.vocab, sentences[0]))[0]._.case in cases
