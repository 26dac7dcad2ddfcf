import random
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.papers.timbl import agreement
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.errors import LowresError
from spacy_lowres.papers.cocks import LETTER_SETS, WORD_SETS

CAKES = ["He keke reka tēnei."] * 3 + ["Kei te kēkē te kurī.", "Kei te kēkē tōna ringa."]


def made_up_words(count, seed):
    """In this language i takes a tilde after k, and u takes one two letters after a tilde."""
    rng, words = random.Random(seed), set()
    while len(words) < count:
        word = ""
        for _ in range(rng.randint(2, 4)):
            word += rng.choice("kmrt")
            vowel = rng.choice("aiu")
            word += "ĩ" if word[-1] + vowel == "ki" else "ũ" if vowel == "u" and word[-2:-1] in ("ĩ", "ũ") else vowel
        words.add(word)
    return sorted(words)


def test_cocks_has_sixteen_sets():
    assert len(LETTER_SETS | WORD_SETS) == 16


def test_word_probabilities_follow_the_thesis(trained):
    doc = trained("cocks_fsw11", CAKES, features=[[-1, 1], [1, 1]])("Kei te keke te kuri")
    # kēkē: prior 2/5, "te" before it twice and after it once. keke: prior 3/5, and never beside "te".
    marked, bare = 2 / 5 * (2 + 1) / (2 + 2) * (1 + 1) / (1 + 2), 3 / 5 * 1 / (2 + 2) * 1 / (1 + 2)
    assert doc._.restored_text == "Kei te kēkē te kurī"
    assert doc[2]._.restored_confidence == pytest.approx(marked / (marked + bare))


@pytest.mark.parametrize(
    ("config", "settings", "expected"),
    [
        ("cocks_unchanged", {}, "Kei te keke tona kurikuri"),
        ("cocks_fsw11", {"features": []}, "Kei te keke tōna kurikuri"),
        ("cocks_fsw11", {}, "Kei te kēkē tōna kurikuri"),
        ("cocks_fsg5", {"features": [[-3, 3], [-3, 2], [-2, 2]]}, "Kei te keke tōna kurīkurī"),
    ],
)
def test_cocks_methods_use_what_they_should(trained, config, settings, expected):
    assert trained(config, CAKES, **settings)("Kei te keke tona kurikuri")._.restored_text == expected


def test_the_languages_conventions_hold_and_word_lists_do_not(trained):
    nlp = trained("cocks_fsw11", CAKES, resources={"word_lists": {"more": {"words": ["whānau"], "weight": 9}}})
    assert nlp("töna whanau")._.restored_text == "tōna whanau"


@pytest.mark.parametrize("features", ["FSG5", "fsw", [[1]], [[1, 0]], [[10**9, 1]]])
def test_bad_features_are_refused(trained, features):
    with pytest.raises(LowresError, match="feature"):
        trained("cocks_fsw11", CAKES, features=features)


@pytest.mark.parametrize("gram", [1, 3])
def test_memory_carries_restored_letters_to_the_right(trained, gram):
    words = made_up_words(1500, 0)
    unseen = words[::15]
    nlp = trained("wagacha_trigram", [" ".join(sorted(set(words) - set(unseen)))], gram=gram)
    found = [token._.restored for token in nlp(strip_marks(" ".join(unseen)))]
    assert sum(map(str.__eq__, found, unseen)) >= 0.93 * len(unseen)


def test_memory_without_context_gives_the_commonest_form_among_types(trained):
    nlp = trained("wagacha_trigram", ["mũtu kũra rũga " + "muti " * 9], gram=1, reach=0)
    assert nlp("tuki")._.restored_text == "tũki"


@pytest.fixture(scope="module")
def spellers(trained):
    return [trained(config, CAKES) for config in ("cocks_fsw11", "cocks_fsg5", "wagacha_trigram")]


@given(st.text() | st.text("kerituāĩ .\n"))
def test_only_marks_change(spellers, text):
    for nlp in spellers:
        assert strip_marks(nlp(text)._.restored_text) == strip_marks(text)


@pytest.mark.skipif(not shutil.which("timbl"), reason="needs the program timbl")
@pytest.mark.parametrize(("gram", "k"), [(1, 1), (1, 3), (3, 1), (3, 3)])
def test_neighbours_agree_with_timbl(gram, k):
    rng = random.Random(0)
    words = ["".join(rng.choices("aiĩuũkmr", k=rng.randint(2, 8))) for _ in range(500)]
    instances, tied, differing = agreement(words[:400], words[400:], gram, k)
    assert differing == 0
    assert tied < instances / 2
