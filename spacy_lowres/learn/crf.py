"""A chain conditional random field over hashed features."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import KeyIndex, Keys
from spacy_lowres.features.sequences import Floats, Lengths, blocks, ranges, starts
from spacy_lowres.learn.chain import Chains, exponentiate
from spacy_lowres.learn.progress import epochs
from spacy_lowres.learn.table import AdaGrad, Steps, Table, Touched, Weights

_DENSE_RATE = 0.05
_TRANSITION_RATE = 0.1
_RULED_OUT = np.float32(-1e4)


@dataclass(kw_only=True)
class CrfSettings:
    """How a CRF is trained. Learners inherit these, which makes them settings of their config."""

    epochs: int = 12
    learn_rate: float = 0.15
    #: The share of features hidden at each step.
    dropout: float = 0.3
    #: With a width here, features are summed into that many rectified units: smaller than a linear model where
    #: labels are many, and able to learn conjunctions.
    hidden: int = 0
    #: Features seen less often get no weights.
    min_count: int = 1
    #: Weights are saved in multiples of this.
    precision: float = 0.02
    #: Features whose weights all stay below this are dropped.
    prune: float = 0.05
    batch_items: int = 500
    seed: int = 0


@dataclass
class Crf:
    """Give every item a sequence of its own, and this is a maximum-entropy classifier."""

    table: Table
    transitions: Floats
    bias: Floats
    #: From hidden units to labels; None in a linear model.
    output: Floats | None

    def scores(self, features: Keys) -> Floats:
        return self._score_sums(self.table.sum(features))

    def _score_sums(self, sums: Floats) -> Floats:
        scores = sums if self.output is None else np.maximum(sums, 0).dot(self.output)
        scores += self.bias
        return scores

    def marginals(
        self, features: Keys, lengths: Lengths, allowed: NDArray[np.bool_] | None = None, earlier: Steps | None = None
    ) -> Floats:
        """Each label's probability at each item. `allowed[item, label]` can rule labels out; see `Table.sum` too."""
        scores = self._score_sums(self.table.sum(features, earlier))
        return Chains(lengths).marginals(_potentials(scores, allowed), np.exp(self.transitions))

    @classmethod
    def fit(
        cls,
        features: Keys,
        lengths: Lengths,
        gold: NDArray,
        n_labels: int,
        settings: CrfSettings,
        *,
        weights: Floats | None = None,
        allowed: NDArray[np.bool_] | None = None,
        start: "Crf | None" = None,
    ) -> "Crf":
        """Learn from `features[item, column]`.

        `gold` holds each item's label, or -1 where it is unknown; or else it is a boolean matrix of the labels that
        each item may have. `weights` has one value a sequence. Training goes on from `start`, whose labels must be
        the first of the new ones.
        """
        rng = np.random.default_rng(settings.seed)
        model, trained = cls._untrained(features, n_labels, settings, start, rng)
        rows = trained.index.rows(features)
        weights = np.ones(len(lengths), np.float32) if weights is None else weights.astype(np.float32)
        item_weights = weights.repeat(lengths)[:, None]
        batches = [
            (items, Touched(rows[items]), Chains(batch_lengths), batch_lengths)
            for items, batch_lengths in _batches(lengths, settings.batch_items, rng)
        ]
        table = AdaGrad(trained.values, settings.learn_rate)
        moves = AdaGrad(model.transitions, _TRANSITION_RATE)
        bias = AdaGrad(model.bias, _DENSE_RATE)
        output = None if model.output is None else AdaGrad(model.output, _DENSE_RATE)
        for epoch in epochs(settings.epochs, "Learning"):
            for optimizer in filter(None, (table, moves, bias, output)):
                optimizer.slow_down(epoch, settings.epochs)
            for number in rng.permutation(len(batches)):
                items, touched, chains, batch_lengths = batches[number]
                sums = touched.forward(trained.values, settings.dropout, rng)
                if output is not None:
                    sums *= (rng.random(sums.shape, np.float32) >= 0.2) / np.float32(0.8)
                scores = model._score_sums(sums)
                transitions = np.exp(model.transitions)
                d_moves = np.zeros_like(transitions)
                potentials = _potentials(scores, None if allowed is None else allowed[items])
                d_scores = chains.marginals(potentials, transitions, d_moves)
                _subtract_gold(d_scores, d_moves, gold[items], scores, transitions, chains, batch_lengths)
                d_scores *= item_weights[items]
                moves.update(d_moves * item_weights[items].mean())
                bias.update(d_scores.sum(axis=0))
                if output is None:
                    touched.backward(d_scores, table)
                else:
                    touched.backward(d_scores.dot(output.weights.T) * (sums > 0), table)
                    output.update(np.maximum(sums, 0).T.dot(d_scores))
        model.table = trained.rounded(settings.precision, settings.prune)
        return model

    @classmethod
    def _untrained(
        cls, features: Keys, n_labels: int, settings: CrfSettings, start: "Crf | None", rng: np.random.Generator
    ) -> tuple["Crf", Weights]:
        hidden = settings.hidden if start is None else 0 if start.output is None else len(start.output)
        trained = Weights(features, hidden or n_labels, settings.min_count, start.table if start else None)
        model = cls(
            Table.empty(),
            np.zeros((n_labels, n_labels), np.float32),
            np.zeros(n_labels, np.float32),
            rng.normal(0, hidden**-0.5, (hidden, n_labels)).astype(np.float32) if hidden else None,
        )
        if start is not None:
            known = len(start.bias)
            model.transitions[:known, :known] = start.transitions
            model.bias[:known] = start.bias
            if model.output is not None:
                model.output[:, :known] = start.output
        elif hidden:
            # Rectified units at zero never learn. Rare features start at nothing, so that they can be pruned.
            counts = np.bincount(trained.index.rows(features).ravel())[1:]
            common = 1 + np.flatnonzero(counts >= min(20, counts.max(initial=0)))
            trained.values[common] = rng.normal(0, 0.05, (len(common), hidden))
        return model, trained

    def averaged_with(self, other: "Crf") -> "Crf":
        """One model whose scores are the mean of two models' with hidden layers: their units, side by side."""
        assert self.output is not None and other.output is not None
        index = KeyIndex(np.concatenate([self.table.index.keys, other.table.index.keys]))
        steps = np.hstack([crf.table.steps[crf.table.index.rows(index.keys)] for crf in (self, other)])
        # Rectified units scale with their input, so each table's step can move into the layer above.
        output = np.vstack([self.output * self.table.step, other.output * other.table.step]) / (2 * self.table.step)
        table = Table(index.keys, steps, self.table.step)
        return Crf(
            table, (self.transitions + other.transitions) / 2, (self.bias + other.bias) / 2, output.astype(np.float32)
        )

    def to_state(self) -> dict[str, Any]:
        return {**vars(self), "table": self.table.to_state()}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Crf":
        return cls(**{**state, "table": Table.from_state(state["table"])})


def _potentials(scores: Floats, allowed: NDArray[np.bool_] | None) -> Floats:
    return exponentiate(scores if allowed is None else np.where(allowed, scores, _RULED_OUT))


def _batches(lengths: Lengths, size: int, rng: np.random.Generator) -> Iterator[tuple[Lengths, Lengths]]:
    """Random batches of sequences that are roughly of a length: their items, and their lengths."""
    order = np.argsort(lengths * rng.uniform(0.5, 1.5, len(lengths)))
    items = ranges(starts(lengths)[order], lengths[order])
    for span, batch_lengths in blocks(lengths[order], size):
        yield items[span], batch_lengths


def _subtract_gold(
    d_scores: Floats,
    d_moves: Floats,
    gold: NDArray,
    scores: Floats,
    transitions: Floats,
    chains: Chains,
    lengths: Lengths,
) -> None:
    """Turn the model's expected counts into the gradient. Where gold is partial, its counts are expectations too."""
    if gold.ndim == 1 and gold.min() >= 0:
        d_scores[np.arange(len(gold)), gold] -= 1
        follows = np.delete(np.arange(len(gold)), starts(lengths))
        np.subtract.at(d_moves, (gold[follows - 1], gold[follows]), 1)
        return
    possible = gold if gold.ndim == 2 else (gold[:, None] == np.arange(len(transitions))) | (gold[:, None] < 0)
    pairs = np.zeros_like(d_moves)
    d_scores -= chains.marginals(_potentials(scores, possible), transitions, pairs)
    d_moves -= pairs
