"""How well two analyses go side by side.

A CRF fits a small corpus from its words alone, and so learns little of this. Counts do better, the more so as they
are shared between all pairs that agree or disagree in the same way.
"""

from collections.abc import Sequence

import numpy as np

from spacy_lowres.features.sequences import Floats, Lengths, window
from spacy_lowres.tagging.case.analyser import Morphosyntax

_SMOOTHING = 3


def agreement_scores(analyses: Sequence[Morphosyntax], gold: Lengths, lengths: Lengths) -> Floats:
    """For each analysis and each that may follow it, the log of how much more often than by chance it does."""
    (previous,) = window(gold, lengths, [-1], edge=-1)
    known = (previous >= 0) & (gold >= 0)
    seen = np.zeros((len(analyses), len(analyses)))
    np.add.at(seen, (previous[known], gold[known]), 1)
    by_chance = np.outer(seen.sum(axis=1) + 0.5, seen.sum(axis=0) + 0.5) / (seen.sum() + 1)
    kinds = _kinds_of_pair(analyses)
    seen_of_kind, chance_of_kind = (np.bincount(kinds.ravel(), counts.ravel()) + 0.5 for counts in (seen, by_chance))
    by_kind = (seen_of_kind / chance_of_kind)[kinds]
    return np.log(by_kind * (seen + _SMOOTHING) / (by_chance * by_kind + _SMOOTHING)).astype(np.float32)


def _kinds_of_pair(analyses: Sequence[Morphosyntax]) -> Lengths:
    """Pairs are of a kind if they have the same parts of speech, and keep or change the same features."""
    pos, case, gender, number = (np.unique(values, return_inverse=True)[1] for values in np.array(analyses).T[:4])
    aspects = np.broadcast_arrays(
        pos[:, None],
        pos,
        np.where(case[:, None] == case, 0, case + 1),
        gender[:, None] == gender,
        number[:, None] == number,
    )
    return np.ravel_multi_index(tuple(aspects), tuple(int(aspect.max()) + 1 for aspect in aspects))
