import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres.errors import LowresError
from spacy_lowres.training.cross_validation import cross_validate, paired_t_test, splits
from spacy_lowres.training.gold import Word, gold_doc, gold_example


@given(st.integers(2, 50), st.integers(2, 12))
def test_every_item_is_tested_once_and_never_trained_on_in_its_fold(count, n_folds):
    items = list(range(count))
    folds = list(splits(items, n_folds))
    assert [item for _, test in folds for item in test] == items
    assert all(test and sorted(train + test) == items for train, test in folds)


def test_one_fold_is_refused():
    with pytest.raises(LowresError, match="two folds"):
        list(splits([1, 2, 3], 1))


def test_no_fold_remembers_another():
    nlp = spacy.blank("zu")
    nlp.add_pipe("lowres_tagger", config={"learner": {"@misc": "spacy_lowres.MarkovTagger.v1"}})
    examples = [gold_example(gold_doc(nlp.vocab, [Word(word, tag=word)])) for word in "aabbcc"]
    assert [fold["tag_acc"] for fold in cross_validate(nlp, examples, 3)] == [0, 0, 0]
    assert [fold["tag_acc"] for fold in cross_validate(nlp, examples[::2] * 2, 2)] == [1, 1]


def test_paired_t_test():
    # The differences 1, 2 and 3 have a mean of 2 and a standard error of 1 / sqrt(3).
    assert paired_t_test([2, 4, 6], [1, 2, 3]) == pytest.approx((12**0.5, 0.0742), abs=1e-4)
    assert paired_t_test([1, 2], [1, 2]) == (0, 1)
