import pytest
import spacy
from spacy.matcher import Matcher

import spacy_lowres
from spacy_lowres import LowresError
from spacy_lowres.glossary import meanings
from spacy_lowres.training.gold import Word, gold_doc, gold_example

ANALYSER = "spacy_lowres.NguniAnalyser.v1"


@pytest.mark.parametrize(
    ("lang", "text", "lemma", "pos", "noun_class"),
    [
        ("zu", "Ngithenga", "thenga", "VERB", ""),
        ("zu", "Umama", "mama", "NOUN", "1a"),
        ("zu", "kuyahanjwa", "hamba", "VERB", ""),
        ("zu", "zikhishiwe", "khipha", "VERB", ""),
        ("zu", "bafundisene", "fundisana", "VERB", ""),
        ("zu", "esihlahleni", "hlahla", "NOUN", "7"),
        ("zu", "emlonyeni", "lomo", "NOUN", "3"),
        ("zu", "nomfula", "fula", "NOUN", "3"),
        ("zu", "kancane", "kancane", "ADV", ""),
        ("xh", "Andizukuhamba", "hamba", "VERB", ""),
        ("xh", "neenkomo", "komo", "NOUN", "10"),
        ("xh", "ikhutshiwe", "khupha", "VERB", ""),
        ("xh", "seenqwelo-moya", "nqwelo-moya", "NOUN", "10"),
        ("xh", "iCOVID-19", "COVID-19", "NOUN", "9"),
        ("ss", "Ngiyafundza", "fundza", "VERB", ""),
        ("ss", "netinkhomo", "khomo", "NOUN", "10"),
        ("nr", "Ngiyakhamba", "khamba", "VERB", ""),
    ],
)
def test_stems_have_their_sound_changes_undone(bundled, lang, text, lemma, pos, noun_class):
    token = bundled(lang)(text)[0]
    assert (token.lemma_, token.pos_, token._.noun_class) == (lemma, pos, noun_class)


@pytest.mark.parametrize(
    ("text", "place", "features"),
    [
        ("Izinja zilele.", 0, "NounClass=Bantu10|Number=Plur"),
        ("Sisendlini.", 0, "Case=Loc|NounClass=Bantu9"),
        ("Angibaboni.", 0, "Person=1|Number=Sing|Polarity=Neg|NounClass[obj]=Bantu2|Tense=Pres"),
        ("Nizosisiza.", 0, "Person=2|Number=Plur|Tense=Fut|Polarity=Pos|Voice=Act"),
        ("Izincwadi zibhaliwe.", 1, "NounClass=Bantu10|Person=3|Voice=Pass|Tense=Past"),
        ("Izitsha zigeziwe.", 1, "NounClass=Bantu8"),
        ("Sifuna ukudlala.", 1, "VerbForm=Inf"),
        ("Vala umnyango!", 0, "Mood=Imp"),
    ],
)
def test_universal_features(bundled, text, place, features):
    assert set(features.split("|")) <= set(bundled("zu")(text)[place].morph)


def test_one_pattern_finds_a_name_under_any_prefixes(bundled):
    nlp = bundled("zu")
    matcher = Matcher(nlp.vocab)
    matcher.add("name", [[{"LEMMA": "Mbeki", "POS": "PROPN"}]])
    doc = nlp("UMbeki ufikile. Ngikhulume noMbeki ngemoto kaMbeki. Ngiyabonga, Mbeki.")
    assert [span.text for span in matcher(doc, as_spans=True)] == ["UMbeki", "noMbeki", "kaMbeki", "Mbeki"]


def test_the_start_of_a_locative_is_no_relative_concord(bundled):
    doc = bundled("zu")("Ngibeke imali esikhwameni nezincwadi ezindlini.")
    assert [(token._.canonical_labels[0], token.tag_) for token in (doc[2], doc[4])] == [("LocPre", "NLOC")] * 2


@pytest.mark.parametrize(
    ("lang", "text", "label", "tag"),
    [
        ("zu", "Amanzi omfula agcwele udaka.", "PossConc6", "POSS06"),
        ("nr", "Bafunda esikolweni kusasa.", "LocPre", "NLOC"),
        ("ss", "Sifuna emanti lahlobile.", "NPrePre6", "N06"),
    ],
)
def test_a_corpus_slip_in_a_nouns_first_prefix_is_not_copied(bundled, lang, text, label, tag):
    noun = bundled(lang)(text)[1]
    assert (noun._.canonical_labels[0], noun.tag_) == (label, tag)


def test_english_words_are_foreign(bundled):
    doc = bundled("zu")("Uthe it is about money and nothing else.")
    assert {token.pos_ for token in doc[1:-1]} == {"X"}
    assert all(len(token._.morphemes) == 1 for token in doc[1:])


def test_a_conjunction_is_no_noun_and_a_concord_no_noun_prefix(bundled):
    doc = bundled("nr")("Utjho bonyana uzokufika nanyana kunjalo.")
    assert [(token.tag_, token._.morpheme_labels) for token in (doc[1], doc[3])] == [("CONJ", ("Conj",))] * 2
    assert doc[2]._.morpheme_labels[0].startswith("SC")


@pytest.mark.parametrize("lang", ["zu", "xh", "nr", "ss"])
def test_every_tag_has_a_meaning(bundled, lang):
    assert set(bundled(lang).get_pipe("lowres_tagger").labels) <= set(meanings(lang))


def test_it_learns_from_stems_alone_and_survives_saving():
    nlp = spacy.blank("zu")
    nlp.add_pipe("morpheme_segmenter", config={"learner": {"@misc": ANALYSER}})
    stems = ["qoqoza", "xexeza", "cucuza", "gqigqiza"]
    sentences = [
        [Word(subject + stem, lemma=stem, pos="VERB")] for stem in stems for subject in ("ngi", "siya", "bazo")
    ]
    nlp.initialize(lambda: [gold_example(gold_doc(nlp.vocab, words)) for words in sentences])
    reloaded = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert [token.lemma_ for token in reloaded("anixexezi ngizocucuza")] == ["xexeza", "cucuza"]


def test_an_update_takes_a_step_towards_the_gold():
    nlp = spacy_lowres.load("zu", exclude=["lowres_tagger", "lowres_ner"])
    gold = [Word("ibhola", lemma="bhola", pos="VERB")]
    losses = [nlp.update([gold_example(gold_doc(nlp.vocab, gold))])["morpheme_segmenter"] for _ in range(3)]
    assert losses[0] >= losses[-1]


def test_a_language_without_a_grammar_is_refused():
    with pytest.raises(LowresError, match="not for 'sw'"):
        spacy.blank("zu").add_pipe("morpheme_segmenter", config={"learner": {"@misc": ANALYSER, "lang": "sw"}})
