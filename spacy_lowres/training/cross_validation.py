"""Comparing configs on the same data: training in memory, folds, and the paired t-test."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import spacy
from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_lowres.errors import LowresError
from spacy_lowres.learn.learner import folds
from spacy_lowres.training.evaluation import annotated, scores

Item = TypeVar("Item")


def from_config(path: Path, vocab: Vocab, overrides: Mapping[str, Any]) -> Language:
    """An untrained pipeline. The overrides are those of `spacy train`, without the dashes."""
    config = spacy.util.load_config(path, overrides=dict(overrides))
    return spacy.util.load_model_from_config(config, vocab=vocab, auto_fill=True)


def splits(items: Sequence[Item], n_folds: int = 10) -> Iterator[tuple[list[Item], list[Item]]]:
    """The training and test items of each fold. A fold is one stretch of the items: shuffle them for random folds."""
    if min(len(items), n_folds) < 2:
        raise LowresError(f"Cross-validation needs two folds and two items at least, not {n_folds} and {len(items)}.")
    for part in folds(len(items), n_folds):
        yield [*items[: part.start], *items[part.stop :]], list(items[part])


def train_and_score(nlp: Language, train: Sequence[Example], test: Sequence[Example]) -> dict[str, Any]:
    """Trains the pipeline afresh, and scores it on the test's gold tokens."""
    nlp.initialize(lambda: train)
    return scores(nlp, annotated(nlp, [example.reference for example in test]))


def cross_validate(nlp: Language, examples: Sequence[Example], n_folds: int = 10) -> list[dict[str, Any]]:
    return [train_and_score(nlp, train, test) for train, test in splits(examples, n_folds)]


def paired_t_test(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """t and the two-sided p for two methods' scores on the same folds. It needs SciPy, from the extra `papers`."""
    from scipy.stats import ttest_rel

    if list(first) == list(second):
        return 0.0, 1.0
    result = ttest_rel(first, second)
    return float(result.statistic), float(result.pvalue)
