import pytest
import spacy

from corpora.recipes import mi_tags
from spacy_lowres.diacritics.marks import strip_marks

pytestmark = pytest.mark.usefixtures("corpora")


def test_the_labels_land_on_their_words():
    sentences = mi_tags.labelled_sentences()
    del sentences["written"], sentences["news"]
    words = [word for of_source in sentences.values() for sentence in of_source for word in sentence]
    assert len(sentences) == 4
    assert len(words) > 20_000
    assert all(word.text.split() == [word.text] for word in words)
    assert {word.text.lower() for word in words if word.tag == "AT1010"} == {"te"}
    assert {word.text for word in words if word.tag == "PU5"} == {","}


def test_no_test_sentence_is_trained_on():
    assert not [doc for doc in mi_tags.train_docs(spacy.blank("mi")) if mi_tags.is_test_sentence(doc.text)]


def test_test_sentences_are_recognised_however_they_are_typed():
    docs = mi_tags.test_docs(spacy.blank("mi"))
    if not docs:
        pytest.skip("needs the tagger's test set")
    assert all(mi_tags.is_test_sentence(f"Nā, “{strip_marks(doc.text).upper()}” tāna.") for doc in docs)


def test_word_classes_are_read_from_the_lists():
    classes = mi_tags.resources()["eagles"]
    assert [classes[word] for word in ("ngārara", "perū", "arahina")] == ["noun", "locative", "passive verb"]
