"""How two places in a sentence stand to each other: what lies between them, and whether they agree."""

from collections.abc import Mapping

import numpy as np

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Lengths

#: A subject or an object that is fairly sure counts as this many.
SURE_COUNT = 16

# A test passes if more than so many words of a kind lie between the places or, given None, if a value differs.
# A relation's value is the sum of the worth of the tests that pass.
_Test = tuple[str, int | None]
RELATIONS: dict[str, dict[_Test, int]] = {
    "gap": {("subordinators", 0): 1, ("coordinators", 0): 2, ("punctuation", 0): 4, ("punctuation", 1): 8},
    "reach": {("obstacles", 0): 1, ("breaks", 0): 1},
    "distance": {("words", most): 1 for most in (0, 1, 2, 4, 8)},
    "arguments": {
        ("subjects", 0): 1,
        ("subjects", SURE_COUNT - 1): 1,
        ("objects", 0): 3,
        ("objects", SURE_COUNT - 1): 3,
    },
    "clitics": {("clitics", 0): 1},
    "agrees": {("number", None): 1, ("person", None): 2},
    "alike": {("concord", None): 1, ("pos", None): 2},
}


class Relations:
    def __init__(self, rows: Mapping[str, int]) -> None:
        """`rows` says where each kind and value is in the tables to come."""
        tests = sorted(
            {test for tests in RELATIONS.values() for test in tests}, key=lambda test: (test[1] is None, test)
        )
        self._rows = np.array([rows[name] for name, _ in tests])
        self._counted = sum(most is not None for _, most in tests)
        self._limits = np.array([[most or 0] for _, most in tests], np.uint32)
        self._worth = np.array([[worth.get(test, 0) for test in tests] for worth in RELATIONS.values()], np.float32)

    def __call__(self, table: Keys, starts: Lengths, ends: Lengths) -> Keys:
        """A row for each relation, and a column for each pair of places."""
        at_start = table.take(self._rows, axis=0)
        at_end = at_start.copy()
        counts = at_start[: self._counted]
        counts.cumsum(axis=1, out=counts)
        at_end[: self._counted, 1:] = counts[:, :-1]
        passed = at_end.take(ends, axis=1) - at_start.take(starts, axis=1) > self._limits
        return self._worth.dot(passed).astype(np.uint32)
