import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_lowres
from spacy_lowres.diacritics.marks import strip_marks
from tests.suite.samples import TEXTS, results, same_as

AWKWARD = [*" \n\t\r\u00a0\u2028\x00\u0304\u0303\u0301\u00ad\u200d\ufeff.-'’İıßẞſǅﬁΣςΐŉäÄ\u212a", "\r\n", " ", " "]


def any_text(name):
    """Any Unicode, with enough of the language's own words to make the components act."""
    words = st.sampled_from(TEXTS[name].split())
    pieces = st.text(max_size=6) | st.sampled_from(AWKWARD) | words | words.map(str.upper) | words.map("{} ".format)
    return st.lists(pieces, max_size=12).map("".join)


@pytest.mark.parametrize("name", TEXTS)
@given(data=st.data())
def test_the_text_is_kept_and_the_annotations_are_sound(bundled, name, data):
    nlp, text = bundled(name), data.draw(any_text(name))
    doc = nlp(text)
    assert doc.text == text
    assert "".join(sentence.text_with_ws for sentence in doc.sents) == text
    assert all(0 <= value <= 1.0001 for key, value in doc.user_data.items() if key[1].endswith("confidence"))
    for token in (token for token in doc if not token.is_space):
        assert token.pos_ or name == "ki"
        if "morpheme_segmenter" in nlp.pipe_names:
            assert "".join(token._.morphemes) == token.text
            assert len(token._.morphemes) == len(token._.morpheme_labels)
            assert len(token._.canonical_morphemes) == len(token._.canonical_labels)


@pytest.mark.parametrize("name", TEXTS)
@settings(max_examples=20)
@given(data=st.data())
def test_results_do_not_depend_on_batch_size_or_order(bundled, name, data):
    nlp, texts = bundled(name), data.draw(st.lists(any_text(name), min_size=2, max_size=5))
    backwards = list(nlp.pipe(texts[::-1], batch_size=data.draw(st.integers(2, 5))))
    assert results(backwards[::-1], nlp) == same_as(results(map(nlp, texts), nlp))


@pytest.mark.parametrize("name", TEXTS)
def test_a_large_batch_gives_what_single_texts_do(bundled, name):
    nlp, words = bundled(name), TEXTS[name].split(" ")
    texts = [" ".join(words[start:]) for start in range(len(words) + 1)]
    assert results(nlp.pipe(texts * 10), nlp) == same_as(results(map(nlp, texts), nlp) * 10)


@pytest.mark.parametrize("name", ["mi", "ki"])
@settings(max_examples=150)
@given(data=st.data())
def test_restoring_alters_only_marks_and_is_stable(bundled, name, data):
    text = data.draw(any_text(name))
    restored = spacy_lowres.restore(text, name)
    assert strip_marks(restored) == strip_marks(text)
    assert spacy_lowres.restore(restored, name) == restored
    assert bundled(name)(text)._.restored_text == restored


# The four Nguni pipelines differ only in their weights.
@pytest.mark.parametrize("name", ["mi", "ki", "zu", "mr", "el"])
class TestHugeInput:
    def test_a_line_of_a_million_characters_with_no_stop(self, nlp, name):
        words = " ".join(filter(str.isalnum, TEXTS[name].split())) or "घरी जेवण"
        text = (f"{words} " * (10**6 // len(words)))[: 10**6]
        doc = nlp(text)
        assert doc[-1].idx + len(doc[-1].text_with_ws) == len(text)
        assert doc[-2].pos_ or doc[-2]._.restored

    @pytest.mark.parametrize("letters", ["whakamana", "ā", "a\u0304", "a-", "λα", "."])
    def test_a_word_of_a_hundred_thousand_letters(self, nlp, letters):
        text = f"a {letters * (100_000 // len(letters))} a"
        assert nlp(text).text == text
