"""Many conjunctions of facts, hashed in one step. On a single sentence, `combine` spends its time on calls."""

from collections.abc import Sequence

import numpy as np

from spacy_lowres.features.keys import Keys, combine
from spacy_lowres.features.sequences import Lengths, spaced_places


class SpacedKeys:
    """The keys of sentences' words, a column for each, with `margin` empty words around every sentence."""

    def __init__(self, keys: Keys, lengths: Lengths, margin: int) -> None:
        #: The column of each word.
        self.places = spaced_places(keys.shape[1], lengths, margin)
        self.size = keys.shape[1] + margin * (len(lengths) + 1)
        self.keys = np.ones((len(keys), self.size), np.uint32)
        self.keys[:, self.places] = keys

    def near(self, rows: Lengths, offsets: Lengths, at: Lengths | slice = slice(None)) -> Keys:
        """`result[k, i]` is in row `rows[k, 0]`, `offsets[k, 0]` places from word `at[i]`."""
        return self.keys.take(rows * self.size + offsets + self.places[at])


class Joiner:
    def __init__(self, features: Sequence[Sequence[int]], names: Keys | None = None) -> None:
        """Each feature lists the rows of the facts that it joins. Those with the same name share their weights."""
        width = max(map(len, features))
        self._rows = np.array([[*rows, *[-1] * (width - len(rows))] for rows in features]).T
        numbers = np.arange(1, self._rows.size + 1, dtype=np.uint32).reshape(self._rows.shape)
        numbers = numbers if names is None else numbers[:, :1] + names
        self._factors = (combine(numbers, numbers, numbers) | 1) * (self._rows >= 0)

    def __call__(self, facts: Keys) -> Keys:
        """From `facts[row, item]` to `keys[item, feature]`. A feature is absent where all its facts are 0."""
        return np.einsum("pfn,pf->fn", facts.take(self._rows, axis=0), self._factors).T
