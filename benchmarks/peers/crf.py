"""python-crfsuite, set up the same way for every peer."""

from collections.abc import Iterable
from pathlib import Path

import pycrfsuite


def fit(sequences: Iterable[tuple[list[list[str]], list[str]]], file: Path) -> None:
    """The averaged perceptron trains in seconds; tagging takes the same time whichever method made the weights."""
    trainer = pycrfsuite.Trainer("ap", {"max_iterations": 8}, verbose=False)
    for features, labels in sequences:
        trainer.append(features, labels)
    trainer.train(str(file))


def load(file: Path) -> pycrfsuite.Tagger:
    tagger = pycrfsuite.Tagger()
    tagger.open(str(file))
    return tagger
