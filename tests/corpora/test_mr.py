import pytest

from corpora.recipes import standoff
from corpora.recipes.mr_lexicon import Analyser
from corpora.teaching.labels import taught_sentences
from corpora.teaching.raw_text import raw_lines
from spacy_lowres.training.gold import Word

pytestmark = pytest.mark.usefixtures("corpora")


def test_rules_give_lemmas_and_features():
    expected = {
        "पिकांवर NOUN": "पीक Case=Acc|Gender=Neut|Number=Plur",
        "माणसाने NOUN": "माणूस Case=Erg|Gender=Masc|Number=Sing",
        "दिवशी NOUN": "दिवस Case=Loc|Gender=Masc|Number=Sing",
        "ठिणग्यांचा NOUN": "ठिणगी Case=Gen|Gender=Fem|Number=Plur",
        "ठिणगी NOUN": "ठिणगी Case=Nom|Number=Sing",
        "द्यायला VERB": "देणे VerbForm=Inf",
        "झिरपतात VERB": "झिरपणे Aspect=Hab|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin",
        "तिच्यासाठी PRON": "तो Case=Acc|Gender=Fem|Number=Sing|Person=3|PronType=Dem",
    }
    words = [Word(text, pos=pos) for text, pos in map(str.split, expected)]
    analysed = Analyser([[word] for word in words]).mended(words)
    assert [f"{word.lemma} {word.morph}" for word in analysed] == list(expected.values())


def test_a_teachers_labels_cover_their_lines_exactly():
    lines = {"".join(line.split()) for line in raw_lines("mr-wikipedia")}
    assert all("".join(token.text for token in tokens) in lines for tokens in taught_sentences("mr-wikipedia"))


def test_stand_off_labels_go_back_to_their_words(tmp_path):
    (tmp_path / "labels.tsv").write_text(standoff.row(2, ["Ναι", "."], [["INTJ", ""], ["PUNCT"]]))
    assert standoff.read(tmp_path / "labels.tsv", ["", " Ναι."]) == [
        [("Ναι", False, ("INTJ",)), (".", False, ("PUNCT",))]
    ]
