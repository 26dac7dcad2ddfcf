"""Many conjunctions of facts, hashed in one step. On a single sentence, `combine` spends its time on calls."""

from collections.abc import Sequence

import numpy as np

from spacy_lowres.learn.hashing import Keys, combine


class Joiner:
    def __init__(self, features: Sequence[Sequence[int]]) -> None:
        """Each feature lists the rows of the facts that it joins."""
        width = max(map(len, features))
        self._rows = np.array([[*rows, *[-1] * (width - len(rows))] for rows in features]).T
        numbers = np.arange(1, self._rows.size + 1, dtype=np.uint32).reshape(self._rows.shape)
        self._factors = (combine(numbers, numbers, numbers) | 1) * (self._rows >= 0)

    def __call__(self, facts: Keys) -> Keys:
        """From `facts[row, item]` to `keys[item, feature]`. A feature is absent where all its facts are 0."""
        return np.einsum("pfn,pf->fn", facts.take(self._rows, axis=0), self._factors).T
