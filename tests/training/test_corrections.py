import pytest
import spacy
from typer.testing import CliRunner

from spacy_lowres import LowresError
from spacy_lowres.cli import app
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.training import custom
from spacy_lowres.training.corrections import corrected
from spacy_lowres.training.evaluation import annotated, scores
from spacy_lowres.training.gold import Word, gold_doc
from spacy_lowres.training.kinds import Task
from spacy_lowres.training.marked_text import marked_docs
from tests.format1.record import text_for
from tests.suite.samples import KINDS, results


def untaught_words(nlp, docs):
    taught = {token.lower_ for doc in docs for token in doc}
    words = [token for token in nlp(text_for(nlp.lang)) if token.lower_ not in taught]
    return [[value for value in results([[word]], nlp) if not isinstance(value, float)] for word in words]


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_bundled_pipeline_learns_five_sentences_and_keeps_the_rest(kind, bundled):
    docs = kind.docs(custom.blank(kind.lang), later=True)[:5]
    before, after = bundled(kind.lang), corrected(kind.lang, docs)
    assert after.pipe_names == before.pipe_names
    assert scores(after, annotated(after, docs))[kind.score] == 1
    pairs = list(zip(*(untaught_words(nlp, docs) for nlp in (before, after)), strict=True))
    assert sum(old != new for old, new in pairs) <= len(pairs) / 40


def test_a_new_label_and_then_a_change_of_mind(tmp_path):
    start, vocab = "mr", custom.blank("mr").vocab
    for tag in ("PET", "JJ"):
        nlp = corrected(start, [gold_doc(vocab, [Word("मांजर", tag=tag, pos="NOUN"), Word("झोपले")])])
        assert nlp("मांजर झोपले")[0].tag_ == tag
        assert "PET" not in {token.tag_ for token in nlp(text_for("mr"))}
        nlp.to_disk(start := str(tmp_path))


def test_the_command_keeps_other_components_and_none_of_the_text(tmp_path, monkeypatch, bundled):
    monkeypatch.chdir(tmp_path)
    start = spacy.blank("mr")
    start.add_pipe("lowres_tagger", source=bundled("mr"))
    start.add_pipe("entity_ruler").add_patterns([{"label": "LOC", "pattern": "पुणे"}])
    start.to_disk("old")
    (tmp_path / "fix.tsv").write_text("ठठक\tJJ\nपुणे\tNNP\n", "utf-8")
    result = CliRunner().invoke(app, "train tagger fix.tsv --lang mr --from old -o new", catch_exceptions=False)
    assert "100.00%" in result.output
    assert "ठठक" not in (nlp := spacy.load("new")).vocab.strings
    assert [(token.tag_, token.ent_type_) for token in nlp("ठठक पुणे")] == [("JJ", ""), ("NNP", "LOC")]


def test_a_restorer_learns_names_and_keeps_them_when_saved(tmp_path):
    names = ["Hāmiora Mātē", "Te Kura o Rūma Iti", "Kei te marae o Tānē mātou."]
    corrected("mi", marked_docs(custom.blank("mi"), names)).to_disk(tmp_path)
    restorer = spacy.load(tmp_path).get_pipe("macron_restorer").with_options(glossary=["Kōkō"])
    assert [restorer.restore(strip_marks(name)) for name in names] == names
    assert restorer.restore("Kua mate te tane ra.") == "Kua mate te tāne rā."


def test_word_lists_without_examples_add_to_the_bundled_weights():
    restorer = spacy.blank("mi").add_pipe("macron_restorer")
    restorer.initialize(resources={"word_lists": {"own": {"words": ["rarūpe"], "weight": 20}}})
    assert restorer.restore("Kei konei nga rarupe.") == "Kei konei ngā rarūpe."


def test_entity_tags_teach_the_entities_and_not_the_tagger(tmp_path, monkeypatch, bundled):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fix.txt").write_text("Abantu O\nbathanda O\nisinkwa B-ORG\n")
    CliRunner().invoke(app, "train entities fix.txt --lang zu --from zu -o new", catch_exceptions=False)
    before, after = (nlp("Abantu bathanda isinkwa") for nlp in (bundled("zu"), spacy.load("new")))
    assert [(entity.text, entity.label_) for entity in after.ents] == [("isinkwa", "ORG")]
    assert [token.tag_ for token in after] == [token.tag_ for token in before]


def test_a_task_whose_component_the_pipeline_lacks_is_refused():
    docs = [gold_doc(custom.blank("mr").vocab, [Word("पुणे", tag="B-LOC", entity="B-LOC")])]
    with pytest.raises(LowresError, match="mr has no lowres_ner to start from"):
        corrected("mr", docs, Task.ENTITIES)


def test_files_without_gold_are_refused():
    with pytest.raises(LowresError, match="no gold for any of mr's components"):
        corrected("mr", [custom.blank("mr")("पुणे")])


def test_resources_without_examples_are_not_ignored():
    nlp = spacy.blank("mr")
    with pytest.raises(LowresError, match="can use word_classes only as it learns"):
        nlp.add_pipe("lowres_tagger").initialize(nlp=nlp, resources={"word_classes": {"name": ["पुणे"]}})


def test_an_odd_lemma_for_one_name_makes_no_rule_for_others(bundled):
    words = [Word("Ko"), Word("Timoti", pos="PROPN", lemma="Timot")]
    nlp = corrected("mi", [gold_doc(bundled("mi").vocab, words)])
    assert [nlp(f"Ko {name}")[1].lemma_ for name in ("Timoti", "Hemaroti")] == ["Timot", "Hemaroti"]
