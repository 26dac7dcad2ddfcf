"""Our nearest neighbours beside the program `timbl`, on the same instances."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from spacy_lowres.diacritics.speller import MarkedText
from spacy_lowres.features.keys import combine
from spacy_lowres.papers.neighbours import Neighbours
from spacy_lowres.papers.wagacha import MemorySpeller


def agreement(train: list[str], test: list[str], gram: int, k: int = 1) -> tuple[int, int, int]:
    """For the letters of the test words: how many there are, how many have a tied vote, and how many others differ."""
    (features, classes), (queries, test_classes) = _instances(train, gram), _instances(test, gram)
    names, labels = np.unique(classes, return_inverse=True)
    memory = Neighbours.fit(features, labels, k, like_timbl=True)
    with TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "train"), np.column_stack([features, classes]), "%d")
        np.savetxt(Path(folder, "test"), np.column_stack([queries, test_classes]), "%d")
        command = ["timbl", "-F", "Columns", "-f", "train", "-t", "test", "-o", "out", "-k", str(k)]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        theirs = np.loadtxt(Path(folder, "out"), np.int64)[:, -1]
    shares = memory.probabilities(queries, len(names))
    is_tied = (shares == shares.max(axis=1, keepdims=True)).sum(axis=1) > 1
    differs = names[memory.classify(queries)] != theirs
    return len(queries), int(is_tied.sum()), int((differs & ~is_tied).sum())


def _instances(words: list[str], gram: int) -> tuple[np.ndarray, np.ndarray]:
    speller = MemorySpeller(gram=gram)
    speller.fit([MarkedText(" ".join(words))], {})
    features, grams = speller.instances()
    return features, combine(*grams.T)
