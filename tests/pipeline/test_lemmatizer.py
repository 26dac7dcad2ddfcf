import pickle
import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.matcher import Matcher
from spacy.tokens import Doc

from spacy_lowres.errors import LowresError
from spacy_lowres.training import custom
from spacy_lowres.training.gold import Word, gold_doc, gold_example


def lemmas(nlp, text):
    return " ".join(token.lemma_ for token in nlp(text) if not token.is_punct)


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("el", "Οι γείτονες αγόρασαν καινούργια αυτοκίνητα.", "ο γείτονας αγοράζω καινούργιος αυτοκίνητο"),
        ("el", "Τα προβλήματά μας λύθηκαν στην Αθήνα.", "ο πρόβλημα εγώ λύνω σε Αθήνα"),
        ("el", "ΟΙ ΑΝΘΡΩΠΟΙ ΕΙΔΑΝ ΤΗ ΘΑΛΑΣΣΑ", "ο άνθρωπος βλέπω ο θάλασσα"),
        ("el", "οι γυναικες πηραν τα κλειδια", "ο γυναίκα παίρνω ο κλειδί"),
        ("el", "Οι νόμοι των νομών.", "ο νόμος ο νομός"),
        ("el", "Η Μαρία αγαπάει τον Γιώργο.", "ο Μαρία αγαπώ ο Γιώργος"),
        ("mr", "शेतकऱ्यांनी झाडांना पाणी दिले.", "शेतकरी झाड पाणी देणे"),
        ("mr", "मोठ्या शाळेतल्या मुली पुण्याला गेल्या.", "मोठा शाळा मुलगी पुणे जाणे"),
        ("mr", "माझ्या पुस्तकांसाठी कपाट आणले.", "मी पुस्तक कपाट आणणे"),
        ("mi", "I tuhia nga reta e nga tamariki.", "i tuhi ngā reta e ngā tamaiti"),
        ("mi", "Kua tīkina ngā wāhine e Hēmi.", "kua tiki ngā wahine e Hēmi"),
        ("mi", "Ka karanga te kuia ki a koe.", "ka karanga te kuia ki a koe"),
    ],
)
def test_bundled_lemmas(bundled, lang, text, expected):
    assert lemmas(bundled(lang), text) == expected
    assert lemmas(bundled(lang), unicodedata.normalize("NFD", text)) == expected


@pytest.mark.parametrize(
    ("lang", "text", "place", "features"),
    [
        ("el", "Τα παιδιά έπαιζαν έξω.", 2, "Aspect=Imp Tense=Past Voice=Act Number=Plur"),
        ("el", "Το σπίτι χτίστηκε πέρσι.", 2, "Aspect=Perf Tense=Past Voice=Pass"),
        ("el", "Είδα μια γάτα.", 1, "Definite=Ind PronType=Art Case=Acc"),
        ("el", "Το σπίτι μας είναι μεγαλύτερο.", 2, "Poss=Yes PronType=Prs"),
        ("el", "Το σπίτι μας είναι μεγαλύτερο.", 4, "Degree=Cmp"),
        ("mr", "पक्षी झाडांवर बसतात.", 1, "Gender=Neut Number=Plur"),
        ("mr", "तो घरात आहे.", 1, "Case=Loc Gender=Neut Number=Sing"),
        ("mr", "मी रोज काम करतो.", 3, "Person=1 Number=Sing Tense=Pres"),
        ("mr", "आम्ही रोज काम करतो.", 3, "Person=1 Number=Plur"),
        ("mr", "तो रोज काम करतो.", 3, "Person=3 Gender=Masc"),
        ("mr", "ती उद्या येईल.", 2, "Tense=Fut Person=3"),
    ],
)
def test_bundled_features(bundled, lang, text, place, features):
    assert set(features.split()) <= set(bundled(lang)(text)[place].morph)


def test_a_matcher_finds_a_lemma(bundled):
    nlp = bundled("el")
    matcher = Matcher(nlp.vocab)
    matcher.add("read", [[{"LEMMA": "διαβάζω"}]])
    assert [span.text for span in matcher(nlp("Διάβασε ό,τι διαβάζουμε."), as_spans=True)] == ["Διάβασε", "διαβάζουμε"]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(["el", "mr", "mi"]), st.text("αάνςΣ΄'\u0301\u200dकाांत:ऱāng1 .\n", max_size=12))
def test_every_word_gets_a_lemma(bundled, lang, text):
    assert all(token.lemma_ for token in bundled(lang)(text) if not token.is_space)


def trained(rows, resources=None, **config):
    nlp = custom.blank("xx")
    component = nlp.add_pipe("lowres_lemmatizer", config=config)
    words = [
        Word(text, lemma=lemma, pos=pos, morph="".join(morph)) for text, lemma, pos, *morph in map(str.split, rows)
    ]
    component.initialize(lambda: [gold_example(gold_doc(nlp.vocab, words))], resources=resources)
    return nlp


ROWS = [
    *("walked walk VERB Tense=Past", "talked talk VERB Tense=Past", "jumped jump VERB Tense=Past", "bake bake VERB"),
    *("saw see VERB Tense=Past", "saw saw NOUN", "liked like VERB Tense=Past", "Paris Paris PROPN"),
    *("gesagt sagen AUX", "gemacht machen AUX", "gelobt loben AUX"),
]


def analysed(nlp, word, pos, **attributes):
    return nlp(Doc(nlp.vocab, [word], pos=[pos], **attributes))[0]


@pytest.mark.parametrize(
    ("word", "pos", "lemma"),
    [
        ("saw", "VERB", "see"),
        ("Saw", "NOUN", "saw"),
        ("played", "VERB", "play"),
        ("baked", "VERB", "bake"),
        ("gekauft", "AUX", "kaufen"),
        ("McCoy", "PROPN", "McCoy"),
        ("played", "", "play"),
    ],
)
def test_it_learns_any_language_and_keeps_it(word, pos, lemma, tmp_path):
    nlp = trained(ROWS)
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert analysed(copy, word, pos).lemma_ == lemma


def test_it_adds_only_the_features_asked_for_and_changes_none():
    assert not analysed(trained(ROWS), "played", "VERB").morph
    nlp = trained(ROWS, learner={"features": ["Tense"]})
    assert str(analysed(nlp, "played", "VERB", morphs=["Person=3"]).morph) == "Person=3|Tense=Past"
    assert str(analysed(nlp, "played", "VERB", morphs=["Tense=Pres"]).morph) == "Tense=Pres"


def test_an_earlier_lemma_can_be_kept():
    assert analysed(trained(ROWS, overwrite=False), "saw", "VERB", lemmas=["mine"]).lemma_ == "mine"


def test_lessons_win_over_the_lexicon():
    nlp = trained(ROWS, {"lexicon": [["saw", "saw", "VERB"], ["went", "go", "VERB", ""]]})
    assert [analysed(nlp, word, "VERB").lemma_ for word in ("saw", "went")] == ["see", "go"]


def test_it_goes_on_from_a_bundled_pipeline():
    nlp = custom.blank("el")
    lesson = gold_example(gold_doc(nlp.vocab, [Word("είπε", lemma="λέγω", pos="VERB")]))
    nlp.add_pipe("lowres_lemmatizer").initialize(lambda: [lesson], nlp=nlp, start_from="el")
    assert [analysed(nlp, word, "VERB").lemma_ for word in ("είπε", "έτρεξαν")] == ["λέγω", "τρέχω"]


def test_an_update_adds_new_words():
    nlp = trained(ROWS)
    nlp.update([gold_example(gold_doc(nlp.vocab, [Word("went", lemma="go", pos="VERB")]))])
    assert [analysed(nlp, word, "VERB").lemma_ for word in ("went", "played")] == ["go", "play"]


def test_a_faulty_lexicon_is_refused():
    with pytest.raises(LowresError, match="not 'went'"):
        trained(ROWS, {"lexicon": {"went": "go"}})


def test_a_corpus_without_lemmas_is_refused():
    nlp = custom.blank("xx")
    nlp.add_pipe("lowres_lemmatizer")
    with pytest.raises(LowresError, match="words with lemmas"):
        nlp.initialize(lambda: [gold_example(gold_doc(nlp.vocab, [Word("a", pos="NOUN")]))])
