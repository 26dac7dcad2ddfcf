"""The two passes' models, which are classifiers: a CRF whose every item stands alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.learn.crf import Crf, CrfSettings
from spacy_lowres.tagging.case.analyser import Morphosyntax

# A small corpus is learned in smaller batches, so that it gets enough updates.
_FEWEST_BATCHES = 40
_SHARED = 0.6
_TRUSTS = (2.0, 0.5, 0.0)


def fit_classifier(
    features: Keys, gold: Lengths, weights: Floats, n_labels: int, settings: CrfSettings, start: Crf | None
) -> Crf:
    """Items whose gold is -1 are left out."""
    known = gold >= 0
    alone = np.ones(known.sum(), np.int64)
    settings = replace(settings, batch_items=min(settings.batch_items, 1 + len(alone) // _FEWEST_BATCHES))
    return Crf.fit(features[known], alone, gold[known], n_labels, settings, weights=weights[known], start=start)


def alike_at_first(features: Keys, analyses: Sequence[Morphosyntax], settings: CrfSettings) -> Crf:
    """An untrained word model whose analyses share weights as they share features, so that each teaches the others."""
    nothing = np.zeros(len(features), np.int64)
    model = fit_classifier(
        features, nothing, np.ones_like(nothing, np.float32), len(analyses), replace(settings, epochs=0), None
    )
    if model.output is not None:
        rng, units = np.random.default_rng(settings.seed), len(model.output)
        model.output /= 2
        for values in np.array(analyses).T:
            distinct, places = np.unique(values, return_inverse=True)
            model.output += rng.normal(0, _SHARED * units**-0.5, (units, len(distinct)))[:, places]
    return model


class Phrases(NamedTuple):
    """Each one's features, the case that the first pass gave it, and how likely that was."""

    features: Keys
    guesses: Lengths
    odds: Floats


@dataclass
class ClauseModel:
    crf: Crf
    #: How much the first pass counts beside the classifier, which a small corpus cannot teach to beat it.
    trust: float

    def scores(self, phrases: Phrases) -> Floats:
        scores = self.crf.scores(phrases.features)
        if self.trust:
            scores[np.arange(len(scores)), phrases.guesses] -= self.trust * np.log(1.01 - phrases.odds)
        return scores

    @classmethod
    def fit(
        cls, phrases: Phrases, gold: Lengths, weights: Floats, n_cases: int, settings: CrfSettings, start: Crf | None
    ) -> "ClauseModel":
        def fit_first(count: int) -> Crf:
            return fit_classifier(phrases.features[:count], gold[:count], weights[:count], n_cases, settings, start)

        cut = len(gold) * 2 // 3
        trial, rest = fit_first(cut), Phrases(phrases.features[cut:], phrases.guesses[cut:], phrases.odds[cut:])
        trust = max(_TRUSTS, key=lambda trust: np.sum(cls(trial, trust).scores(rest).argmax(axis=1) == gold[cut:]))
        return cls(fit_first(len(gold)), trust)
