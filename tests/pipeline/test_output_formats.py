import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from spacy.tokens import Doc
from udtools import Validator

from spacy_lowres.pipeline.output_formats import as_conllu

AWKWARD = st.sampled_from([*"\t\r\n\x0b\x1c\x85\xa0\u2028\u0304\u0338\u037e\u095b\u200b\ufeff #_=|.", "wha", "ά"])
TEXTS = st.lists(AWKWARD | st.text(max_size=3), max_size=20).map("".join)


@pytest.fixture(scope="module")
def complaints():
    output = io.StringIO()
    validator = Validator(level=1, output=output)

    def complaints(docs):
        start = output.tell()
        validator.validate_file_handle(io.StringIO("".join(as_conllu(docs)), newline=""))
        return output.getvalue()[start:]

    return complaints


@pytest.mark.parametrize("name", ["mi", "zu", "mr", "el"])
@given(TEXTS)
@example("wha\u0304nau\u037e \u095b \u0338a")
def test_conllu_is_valid_for_any_text(bundled, complaints, name, text):
    assert not complaints([bundled(name)(text)])


@given(st.lists(TEXTS.filter(bool), max_size=4))
def test_conllu_is_valid_for_any_tokens_and_labels(bundled, complaints, words):
    assert not complaints([Doc(bundled("mi").vocab, words=words, lemmas=words[::-1], tags=words[::-1])])
