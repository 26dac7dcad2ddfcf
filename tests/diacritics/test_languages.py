import pytest

import spacy_lowres
from corpora.recipes.texts import own_lines
from spacy_lowres import restore
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents import SURE
from spacy_lowres.pipeline.restorer import find_restorer
from spacy_lowres.training import custom
from spacy_lowres.training.kinds import Task
from spacy_lowres.training.marked_text import marked_docs

SAMOAN = "Na alu lo'u tama i le maketi e faatau mai ni mea mo le aiga, ae matou te nonofo i le fale."
TONGAN = "Ko e tama eni 'oku ako 'i he kolo, pea 'oku ne manako ki he hiva mo e tau'olunga."
TAHITIAN = "Ua haere te tamaiti i te fare haapiiraa e to'na mau hoa i te poipoi."
HAWAIIAN = "Ua hele ke keiki i ke kula me kona mau hoa i ke kakahiaka."
SWAHILI = "Mimi ni mwalimu na ninaishi mjini pamoja na familia yangu."
ZULU = "Umfana uya esikoleni nabangane bakhe ekuseni."
MAORI = "Kei te haere ngā tamariki ki te kura i tēnei rā."
GIKUYU = "Ciana nĩ irathiĩ cukuru ũmũthĩ na mũrutani wao."


@pytest.mark.parametrize(
    "right",
    [
        "Bring the forms to Te Puni Kōkiri.",
        "Rangatahi to make a pōtae.",
        "No waka ama.",
        "No, he is at the kōhanga.",
        "Kia pai tō rā, everyone.",
        "She asked, “Kei hea tō whānau?” and we told her.",
        "Soldiers never took the pā on the hill.",
        "Nau mai, haere mai to Te Wānanga o Raukawa.",
        "He rerekē tō Ngāti Porou reo.",
        "Nō hea tō whaea?",
        "Nō wai tēnei whare?",
        "My pa drove a truck.",
        "Ngāi Tāmanuhiri and Te Aitanga-a-Māhaki met Te Pāti Kākāriki.",
        "Pō mārie, all.",
        "A pīwakawaka followed us past the kōtukutuku.",
        "Talofa lava and kia ora to all our whānau.",
    ],
)
def test_english_stays_english_around_maori(right):
    assert restore(strip_marks(right)) == right


def test_a_name_needs_its_capitals_to_be_taken_as_one():
    assert restore("Ko ia te papa o nga tamariki.") == "Ko ia te pāpā o ngā tamariki."
    assert restore("Ko Te Papa o nga whare taonga.").startswith("Ko Te Papa ")


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        *(("mi", text) for text in (SAMOAN, TONGAN, TAHITIAN, HAWAIIAN, SWAHILI, strip_marks(GIKUYU))),
        *(("ki", text) for text in (SWAHILI, ZULU, MAORI)),
    ],
)
def test_a_neighbouring_language_is_left_alone_even_between_lines_of_ours(bundled, lang, text):
    restorer, own = find_restorer(bundled(lang)), {"mi": MAORI, "ki": GIKUYU}[lang]
    assert restorer.review([text]) == [[]]
    assert restorer.languages(text).other > 0.9
    assert restorer.restore(f"{strip_marks(own)}\n{text}\n{strip_marks(own)}") == f"{own}\n{text}\n{own}"


@pytest.mark.parametrize("right", ["E tū.", "E hia ō tau?", "E tama mā.", "He aha māu?"])
def test_a_few_common_words_are_not_taken_for_a_neighbours(right):
    assert restore(strip_marks(right)) == right


def test_the_shares_of_each_language(bundled):
    languages = find_restorer(bundled("mi")).languages
    assert languages(MAORI) == (1, 0, 0)
    assert languages("Please close the gate behind you.") == (0, 1, 0)
    assert languages("42") == (0, 0, 0)


def trained(lang, lines):
    docs = marked_docs(custom.blank(lang, Task.RESTORER), lines)
    nlp = custom.assemble(lang, Task.RESTORER, docs, None)
    custom.fit(nlp, docs)
    return find_restorer(nlp)


def test_a_users_restorer_leaves_the_neighbours_but_not_its_own_language():
    lines = [
        "Na alu lo'u tamā i le maketi e fa'atau mai ni mea mo le 'āiga.",
        "'O lo'u tinā e faigaluega i le falema'i i aso 'uma.",
        "Mātou te nonofo i le fale ma lo mātou tamā.",
        "'Ua ō tamaiti i le ā'oga i le taeao, 'ae lātou te fo'i mai i le afiafi.",
        "E fiafia tele le teine e faitau tusi ma pese fa'atasi ma ana uō.",
        "Sā mātou 'a'ai i le talo ma le i'a ananafi.",
    ]
    restorer = trained("xx", lines + own_lines("written/neighbours/smo"))
    assert restorer.restore("Ua alu lo'u tina i le a'oga.") == "Ua alu lo'u tinā i le ā'oga."
    for text in (TONGAN, "Ka haere matou ki te whare o tona tama."):
        assert restorer.restore(text) == text


def test_look_alikes_are_slips_only_where_the_real_mark_is_not_used():
    assert restore("Ko Mäori te reo o te whânau.") == "Ko Māori te reo o te whānau."
    assert restore("Ko Mäki tōna ingoa.") == "Ko Mäki tōna ingoa."
    assert restore("Mūndū ũcio", "ki") == "Mūndū ũcio"


@pytest.mark.parametrize(
    ("text", "name", "other"),
    [
        ("Ko Hemi tōku hoa.", "Hemi", "Hēmi"),
        ("We thanked Tamati for the kōrero.", "Tamati", "Tāmati"),
        ("Ask Mrs Potae about it.", "Potae", "Pōtae"),
        ("Nikau Williams won the race.", "Nikau", "Nīkau"),
    ],
)
def test_a_personal_name_stays_as_typed_and_is_listed(bundled, text, name, other):
    restorer = find_restorer(bundled("mi"))
    assert restorer.restore(strip_marks(text)) == text
    (choice,) = (choice for choice in restorer.review([strip_marks(text)])[0] if choice.original == name)
    assert choice.confidence < SURE and other in choice.alternatives
    assert restorer.restore(text.replace(name, other)) == text.replace(name, other)


def test_a_word_left_bare_in_english_says_what_else_it_could_be(bundled):
    doc = bundled("mi")("Several wahine came to the meeting.")
    assert {doc[1]._.restored, *doc[1]._.restored_alternatives} == {"wahine", "wāhine"}
    assert doc[1]._.restored_confidence < SURE
    assert doc[3]._.restored_confidence > 0.98 and not doc[3]._.restored_alternatives


@pytest.mark.parametrize(
    "right",
    [
        "The road to Māhia is open.",
        "Trains run through Ōtira again.",
        "Kua mahia te mahi.",
        "We met Te Whiti here.",
        "We met Dr Mahia today.",
        "I asked Anahera and Hiria to come.",
        "The Māo\u00adri language is spoken at Tau\u00adpō.",
        "I whakaaetia e te papa whakahaere.",
    ],
)
def test_a_capital_within_english_shows_a_place_unless_it_is_a_person(bundled, right):
    restorer = find_restorer(bundled("mi"))
    assert restorer.restore(strip_marks(right)) == restorer.restore(right) == right


def test_a_word_that_has_a_namesake_is_doubtful_in_english(bundled):
    doc = bundled("mi")("We planted manawa along the shore.")
    assert {doc[2]._.restored, *doc[2]._.restored_alternatives} == {"manawa", "mānawa"}
    assert doc[2]._.restored_confidence < SURE


def test_what_a_user_teaches_overrules_the_names_that_it_knew():
    nlp = spacy_lowres.load("mi")
    taught = ["Ko Hēmi tōku ingoa.", "Nō Ngāti Paoa ahau."]
    restorer = find_restorer(nlp)
    restorer.learn([custom.gold_example(doc) for doc in marked_docs(nlp, taught)])
    assert [restorer.restore(strip_marks(line)) for line in taught] == taught


@pytest.mark.parametrize("text", ["Te reo Ma¯ori me nga¯ tikanga", "See Whanau.Govt.Nz or WWW.Korero.nz today."])
def test_loose_marks_and_hosts_in_capitals_stay(text):
    assert restore(text) == text


@pytest.mark.parametrize("right", ["Kei te kāinga ngā tamariki.", "Andũ aingĩ nĩ mathiire mũciĩ."])
def test_a_restorer_that_learned_from_a_few_words_takes_them_for_its_own_language(right):
    assert trained("xx", [right] * 3).restore(strip_marks(right)) == right
