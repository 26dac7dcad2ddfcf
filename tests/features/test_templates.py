import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres import LowresError
from spacy_lowres.features.keys import hash_strings
from spacy_lowres.features.sequences import flatten
from spacy_lowres.features.templates import Items, Templates

LINES = ["form", "form[-1]", "form form[+1]", "form[+1] form", "size[-2] form size[+1]", "form if size", "size"]
SENTENCES = st.lists(st.lists(st.sampled_from(["a", "bb", "cc", "d"]), min_size=1, max_size=5), min_size=1, max_size=3)


def keys(lines, sentences):
    words, lengths = flatten(sentences)
    return Templates(lines)(
        Items({"form": hash_strings(words), "size": np.array([len(w) - 1 for w in words])}, lengths)
    )


@given(st.lists(st.sampled_from(LINES), min_size=1), SENTENCES)
def test_a_key_depends_on_no_other_template_or_sentence(lines, sentences):
    alone = np.vstack([np.hstack([keys([line], [words]) for line in lines]) for words in sentences])
    assert (np.sort(keys(lines, sentences)) == np.sort(alone)).all()


@given(SENTENCES)
def test_keys_are_equal_when_their_facts_are(sentences):
    facts = [pair for words in sentences for pair in zip(words, [*words[1:], None], strict=True)]
    found = keys(["form form[+1]"], sentences)[:, 0].tolist()
    assert len(set(facts)) == len(set(found)) == len(set(zip(facts, found, strict=True)))


def test_templates_share_keys_only_under_one_name():
    apart, shared = (keys([f"form[-1]{name}", f"form[+1]{name}"], [["a", "d", "a"]])[1] for name in ("", " as near"))
    assert apart[0] != apart[1]
    assert shared[0] == shared[1]


def test_a_condition_makes_a_feature_absent():
    assert (keys(["form if size"], [["a", "bb"]])[:, 0] != 0).tolist() == [False, True]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("from", "cannot use 'from'.*form, size"),
        ("form[verb]", "cannot use 'verb'"),
        ("form(-1)", "malformed"),
        ("", "malformed"),
    ],
)
def test_a_mistake_is_named(line, message):
    with pytest.raises(LowresError, match=message):
        keys([line], [["a"]])
