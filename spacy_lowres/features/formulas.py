"""How the facts of a template become one key. Saved weights are looked up by these keys, so none may change."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from spacy_lowres.features.keys import Keys, combine, in_slot


class Formula(NamedTuple):
    """Templates are joined by a "joiner", whose seed is the hash of their name.

    Format 1 went by position and had further kinds. Its templates give these fields in place of a name, as in
    `form as column/17/1/0`.
    """

    kind: str
    seed: int
    step: int = 1
    plus: int = 0


def joining(formulas: Sequence[Formula], sizes: Sequence[int]) -> Callable[[Keys], Keys]:
    """For formulas of one kind. The function takes `sizes[0]` rows of first facts, `sizes[1]` of second ones, ..."""
    kind = formulas[0].kind
    seeds, steps, plus = np.array([formula[1:] for formula in formulas]).astype(np.uint32).T[:, :, None]
    rounds = [slice(*span) for span in pairwise(accumulate(sizes, initial=0))]
    numbers = np.vstack([(seeds + steps * np.uint32(turn))[:size] for turn, size in enumerate(sizes)])
    factors, has_plus = combine(numbers, numbers, numbers) | np.uint32(1), plus.any()

    def join(facts: Keys) -> Keys:
        if kind == "joiner":
            facts *= factors
        keys, *later = map(facts.__getitem__, rounds)
        for others in [combine(*later)] if kind == "nested" else later:
            if kind in ("joiner", "sum"):
                keys[: len(others)] += others
            else:
                keys[: len(others)] = combine(keys[: len(others)], others)
        if has_plus:
            keys += plus
        return keys if kind in ("joiner", "sum") else in_slot(keys, seeds)

    return join
