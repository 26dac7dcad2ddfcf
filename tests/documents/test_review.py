import re
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres import LowresError, documents
from spacy_lowres.diacritics.marks import strip_marks

FILES = {
    "a.txt": "Kia ora.\r\n🌿 Ko {} tenei.\rKo {} tena. Ko {}",
    "a.md": "# Kia ora\r\n> 🌿 Ko *{}* tenei.\n\n- Ko [{}](a) tena. Ko {}",
    "a.html": "<h1>Kia ora</h1>\n<p>🌿 Ko <b>{}</b> tenei.<p>Ko&nbsp;{} tena. Ko {}",
    "a.csv": 'id,text\n🌿,"Ko {} tenei."\n2,Ko {} tena. Ko {}',
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>Ko {} tenei.</i>\nKo {} tena. Ko {}",
    "a.po": 'msgid "a"\nmsgstr ""\n"Ko {} tenei.\\n"\n"Ko {} tena. Ko {}"',
}


def with_families(name, *spellings):
    return FILES[name].format(*(f"te {spelling}" for spelling in spellings or ["whanau"] * 3))


@pytest.mark.parametrize("name", FILES)
def test_a_finding_has_its_place_and_sentence(review, name):
    text = with_families(name)
    findings = review(text, name)
    for finding in findings:
        assert text.splitlines()[finding.line - 1][finding.column - 1 :].startswith(finding.original)
    first, second, _ = (finding for finding in findings if finding.restored == "whānau")
    assert (first.before[-6:], first.after) == ("Ko te ", " tēnei.")
    assert (second.before, second.after) == ("Ko te ", " tēnā.")


@pytest.mark.parametrize("name", FILES)
@given(st.lists(st.sampled_from(["whanau", "whānau", "whanāu"]), min_size=3, max_size=3))
def test_each_choice_goes_to_its_own_word(review, restore, name, spellings):
    ids = [finding.id for finding in review(with_families(name), name) if finding.original == "whanau"]
    restored = restore(with_families(name), name, choices=dict(zip(ids, spellings, strict=True)))
    assert re.findall(r"wh\w+", restored) == spellings
    assert strip_marks(restored) == with_families(name)


@pytest.mark.parametrize("choices", [{3: "<b>"}, {4: "hānau"}, {-1: "te"}, {2: "te"}, {99: "te"}])
def test_a_choice_that_does_not_fit_is_refused(restore, choices):
    with pytest.raises(LowresError, match="does not fit"):
        restore("te whanau", "a.txt", choices=choices)


def test_a_word_that_was_not_listed_can_be_chosen_in_the_files_own_encoding(restore):
    assert restore("Hello te whanau".encode("utf-16"), "a.txt", choices={0: "Hellō"}) == "Hellō te whānau".encode(
        "utf-16"
    )


def test_the_review_of_a_long_text_is_what_restoring_does(restorer):
    text = "Ko te whanau tenei o nga tangata. I kite ia i ana tamariki.\n" * 2500
    letters, findings = list(text), list(documents.review_text(text, restorer))
    for finding in findings:
        letters[finding.id : finding.id + len(finding.original)] = finding.restored
    assert "".join(letters) == restorer.restore(text)
    assert all(finding.is_doubtful or finding.restored != finding.original for finding in findings)
    assert findings[-1].line == 2500


PIECES = ["te whanau ", "Maaori ", "nga\u0304 ", "wh", "anau ", "&whanau", "wh&auml;nau ", "<b>", "<p>", "\n", "korero"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_restoring_writes_just_what_the_review_lists(restorer, restore, text, double_vowels):
    page = documents.load(BytesIO(text.encode()), "a.html")
    listed = {word.id: word.restored for word in page.review(restorer.with_options(double_vowels=double_vowels))}
    assert restore(text, "a.html", double_vowels) == restore(text, "a.html", double_vowels, listed)


def test_a_run_may_be_longer_than_a_block(restore):
    page = "<p>" + "Ko te whānau tēnei. " * 4000 + "<b>Ko te wh</b>ānau"
    assert restore(strip_marks(page), "a.html") == page
