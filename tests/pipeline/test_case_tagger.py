import re
import unicodedata
from functools import partial

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.errors import LowresError

# None of these is in the training data.
SENTENCES = [
    "Ο/Nom κηπουρός/Nom ποτίζει τα/Acc λουλούδια/Acc της/Gen γειτόνισσας/Gen .",
    "Το/Nom πρόβατο/Nom κοιτάζει το/Acc ποτάμι/Acc .",
    "Τα/Nom κορίτσια/Nom μαζεύουν τα/Acc μήλα/Acc .",
    "Χθες έφτασε το/Nom καράβι/Nom .",
    "Το/Acc ποδήλατο/Acc το/Acc πούλησα .",
    "Πουλήθηκαν όλα/Nom τα/Nom εισιτήρια/Nom .",
    "Σωτήρη/Voc , φέρε το/Acc σφυρί/Acc .",
    "Πού πήγες , Ελένη/Voc ;",
    "Κύριε/Voc Υπουργέ/Voc , οι/Nom πολίτες/Nom ζητούν εξηγήσεις/Acc .",
    "Έχετε ντομάτες/Acc ;",
    "Πήγαμε στο/Acc θέατρο/Acc με τους/Acc φίλους/Acc μας/Gen .",
    "Το/Nom κρασί/Nom που/Acc αγόρασες είναι γλυκό/Nom .",
]
# An invented language with other cases and no articles: subjects end in -us, tools in -om and places in -ai.
STEMS = ["kat", "lup", "dom", "vil", "nar", "sek", "tor", "bal"]


def invented(subject, tool, place):
    return f"{subject}us/Nom grabit {tool}om/Ins {place}ai/Loc ."


def parse(sentence):
    words, _, cases = zip(*(word.partition("/") for word in sentence.split()), strict=True)
    return list(words), list(cases)


def example(nlp, sentence):
    words, cases = parse(sentence)
    pos = ["NOUN" if case else "VERB" if word.isalpha() else "PUNCT" for word, case in zip(words, cases, strict=True)]
    gold = Doc(nlp.vocab, words, pos=pos, morphs=[f"Case={case}" if case else "" for case in cases])
    return Example(Doc(nlp.vocab, words), gold)


def trained(sentences, **settings):
    nlp = spacy.blank("xx")
    nlp.add_pipe("case_tagger").initialize(lambda: [example(nlp, line) for line in sentences], nlp=nlp, **settings)
    return nlp


def cases_of(nlp, sentence, spell=str):
    return [token._.case for token in nlp(spell(" ".join(parse(sentence)[0])))]


@pytest.fixture(scope="module")
def other_language():
    return trained([invented(*(STEMS[(start + step) % 8] for step in (0, 1, 3))) for start in range(8)])


@pytest.mark.parametrize("spell", [str, strip_marks, lambda text: strip_marks(text).upper(), str.lower])
def test_new_greek_sentences_come_out_right_however_they_are_typed(bundled, spell):
    wrong = [sentence for sentence in SENTENCES if cases_of(bundled("el"), sentence, spell) != parse(sentence)[1]]
    # A statistical model may miss one, and another one after retraining.
    assert len(wrong) <= 1, wrong


@pytest.mark.parametrize("spell", [lambda text: text.replace("ς", "σ"), partial(unicodedata.normalize, "NFD")])
def test_either_sigma_and_decomposed_accents_change_nothing(bundled, spell):
    text = " ".join(word for sentence in SENTENCES for word in parse(sentence)[0])
    plain, respelled = (
        [(str(token.morph), token._.case_confidence) for token in bundled("el")(form)] for form in (text, spell(text))
    )
    assert respelled == plain


def test_parts_of_speech_and_features_are_set(bundled):
    assert [(token.pos_, str(token.morph)) for token in bundled("el")("Οι γάτες κοιμούνται στον κήπο.")] == [
        ("DET", "Case=Nom|Definite=Def|Gender=Fem|Number=Plur|PronType=Art"),
        ("NOUN", "Case=Nom|Gender=Fem|Number=Plur"),
        ("VERB", "Aspect=Imp|Mood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin|Voice=Pass"),
        ("ADP", "Case=Acc|Definite=Def|Gender=Masc|Number=Sing|PronType=Art"),
        ("NOUN", "Case=Acc|Gender=Masc|Number=Sing"),
        ("PUNCT", ""),
    ]


def test_a_blank_greek_pipeline_takes_the_bundled_weights():
    nlp = spacy.blank("el")
    tagger = nlp.add_pipe("case_tagger")
    nlp.initialize()
    assert cases_of(nlp, SENTENCES[0]) == parse(SENTENCES[0])[1]
    assert tagger.labels == ("Acc", "Dat", "Gen", "Nom", "Voc")


def test_after_a_morphologizer_only_case_changes(bundled):
    nlp = bundled("el")
    pos = ["PRON", "PROPN", "AUX", "X", "X"]
    morphs = ["Case=Acc|Definite=Def", "Gender=Fem", "Case=Gen|Tense=Pres", "", "Case=Nom"]
    doc = nlp(
        Doc(nlp.vocab, ["Το", "παιδί", "πετάει", "το", "τόπι"], pos=pos, morphs=morphs), disable=["lowres_lemmatizer"]
    )
    assert [token.pos_ for token in doc] == pos
    changed = ["Case=Nom|Definite=Def", "Case=Nom|Gender=Fem", "Tense=Pres", "Case=Acc", "Case=Acc"]
    assert [str(token.morph) for token in doc] == changed


WORDS = sorted({word for sentence in SENTENCES for word in parse(sentence)[0]})
TEXTS = st.lists(st.sampled_from([*WORDS, "\n", "Smith", "42", "\u0301", "\u00ad", "😀"]), max_size=15).map(" ".join)


@given(st.lists(TEXTS, max_size=4))
def test_annotations_agree_with_each_other_and_ignore_other_texts(bundled, texts):
    nlp = bundled("el")
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert [token._.case for token in doc] == [token._.case for token in nlp(text)]
        for token in doc:
            assert token.morph.get("Case") == ([token._.case] if token._.case else [])
            assert token.is_space or 0 < token._.case_confidence <= 1


def test_a_form_that_shows_its_case_is_surer_than_one_that_does_not(bundled):
    assert bundled("el")("του δασκάλου")[1]._.case_confidence > bundled("el")("το σπίτι")[1]._.case_confidence


def test_another_language_is_learned_and_its_endings_carry_over(other_language):
    sentence = invented("mirk", "zelp", "ogn")
    assert cases_of(other_language, sentence) == parse(sentence)[1]
    assert other_language.get_pipe("case_tagger").labels == ("Ins", "Loc", "Nom")


def test_one_sentence_is_enough_to_train_on():
    assert cases_of(trained(SENTENCES[:1]), SENTENCES[0]) == parse(SENTENCES[0])[1]


@pytest.mark.parametrize("sentence", ["katus/Nom grabit domai/Loc", "katus/Nom"])
def test_data_that_leaves_no_doubt_can_be_learned(sentence):
    assert cases_of(trained([sentence] * 200), sentence) == parse(sentence)[1]


def test_case_can_be_learned_without_parts_of_speech():
    nlp = spacy.blank("xx")
    gold = Doc(nlp.vocab, ["katus", "grabit"])
    gold[0].set_morph("Case=Nom")
    nlp.add_pipe("case_tagger").initialize(lambda: [Example(nlp.make_doc("katus grabit"), gold)])
    assert [(token.pos_, token._.case) for token in nlp("katus grabit")] == [("", "Nom"), ("", "")]


def test_a_word_list_tells_the_case_of_words_that_the_lessons_lack():
    words = [f"{first}{last}" for first in STEMS for last in STEMS]
    cases = {word: "Nom" if sum(map(ord, word[::2])) % 7 < 3 else "Gen" for word in words}
    resources = {"readings": {word: [case] for word, case in cases.items()}}
    nlp = trained([f"{word}/{cases[word]} grabit" for word in words[:54]], resources=resources)
    assert [nlp(f"{word} grabit")[0]._.case for word in words[54:]] == [cases[word] for word in words[54:]]


def test_training_goes_on_from_the_bundled_weights():
    sentences = [invented(*STEMS[start : start + 3]) for start in range(6)]
    nlp = trained(sentences, start_from="el")
    assert cases_of(nlp, sentences[0]) == parse(sentences[0])[1]
    assert cases_of(nlp, SENTENCES[0]) == parse(SENTENCES[0])[1]


def test_data_without_case_is_refused():
    with pytest.raises(LowresError, match=re.escape("words with Case among their features")):
        trained(["the dog barks ."])


def test_scores(other_language):
    scores = other_language.evaluate([example(other_language, "katus/Nom grabit lupom/Ins domai/Ins .")])
    assert scores["case_acc"] == pytest.approx(2 / 3)
    assert scores["case_per_type"]["Ins"] == pytest.approx({"p": 1, "r": 0.5, "f": 2 / 3})
    assert scores["case_per_type"]["Loc"]["p"] == 0


@pytest.mark.parametrize(("text", "pos"), [("Έχεις φάει τίποτα;", "AUX"), ("Έχεις χρόνο;", "VERB")])
def test_have_is_an_auxiliary_only_in_a_perfect(bundled, text, pos):
    assert bundled("el")(text)[0].pos_ == pos
