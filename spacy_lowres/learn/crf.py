"""A chain conditional random field over hashed features."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths
from spacy_lowres.features.templates import Items
from spacy_lowres.learn.chain import Chains, Links, exponentiate
from spacy_lowres.learn.exercises import Exercises, possible_labels
from spacy_lowres.learn.network import Network, Settings
from spacy_lowres.learn.saved import saved_as
from spacy_lowres.learn.table import adagrad, padded

_RATES = {"transitions": 0.1, "bias": 0.05, "output": 0.05}
_UNIT_DROPOUT = 0.2
_DORMANT = np.float32(4)
_OUT_OF_REACH = 0.1
#: The atoms that are a word itself.
_WORD = ("form", "word")
_RULED_OUT = np.float32(-1e4)


class Crf(Network):
    """Without `is_chain` it is a maximum-entropy classifier.

    With several `members`, each has hidden units of its own and learns by its own loss, and their scores are averaged:
    they make fewer mistakes together than one model as wide.
    """

    saved = saved_as(**dict.fromkeys(_RATES, np.array))

    def __init__(self, settings: Settings, templates: Sequence[str] = (), *, is_chain: bool = True) -> None:
        super().__init__("crf", _forward, settings, templates)
        self.is_chain, self.members = is_chain, 1
        self.transitions, self.bias = np.zeros((0, 0), np.float32), np.zeros(0, np.float32)
        #: From hidden units to labels; None in a linear model.
        self.output: Floats | None = None
        #: The template that tells one use of an item from its others, for corrections. A word's is its neighbours.
        self.occasion = ""
        self._is_settled = False
        self._gradients: dict[str, Floats] = {}
        self._squares: dict[str, Floats] = {}

    def set_labels(self, count: int) -> None:
        """Before learning. The labels so far stay the first."""
        if not len(self.bias) and (units := self.settings.hidden):
            self.output = np.float32(units**-0.5 / self.members) * self.noise(self.members * units, count)
        if self._is_settled and count > len(self.bias):
            self._add_dormant_labels(count - len(self.bias))
        self.transitions, self.bias = padded(self.transitions, (count, count)), padded(self.bias, (count,))
        if self.output is not None:
            self.output = padded(self.output, (len(self.output), count))
        for name in _RATES:
            if (weights := getattr(self, name)) is not None:
                self.set_param(name, weights)
                for kept in (self._gradients, self._squares):
                    kept[name] = padded(kept.get(name, np.zeros_like(weights)), weights.shape)
        self.forget_derived()

    def _add_dormant_labels(self, count: int) -> None:
        """Each scores well below the average label, unless features learn to wake a hidden unit of its own."""
        self.bias = np.append(self.bias, np.full(count, self.bias.mean() - _DORMANT))
        if self.output is not None:
            average, own = self.output.mean(axis=1, keepdims=True).repeat(count, axis=1), _DORMANT * np.eye(count)
            self.output = np.block([[self.output, average], [np.zeros((count, self.output.shape[1])), own]]).astype(
                np.float32
            )

    def noise(self, *shape: int) -> Floats:
        return self.rng.standard_normal(shape, np.float32)

    @cached_property
    def links(self) -> Floats:
        """The potential of each label after each other."""
        return np.exp(self.transitions.clip(-20, 20))

    @cached_property
    def _links(self) -> Links:
        return Links(self.links)

    def scores(self, items: Items) -> Floats:
        return self.score_sums(self.sums(items))

    def score_sums(self, sums: Floats) -> Floats:
        scores = sums if self.output is None else np.maximum(sums, 0).dot(self.output)
        scores += self.bias
        return scores

    def marginals(self, scores: Floats, lengths: Lengths) -> Floats:
        """Each label's probability at each item."""
        potentials = exponentiate(scores)
        if self.is_chain:
            return self._links.marginals(potentials, lengths)
        potentials /= potentials.dot(np.ones((len(self.bias), 1), np.float32))
        return potentials

    def fit(self, exercises: Exercises) -> None:
        super().fit(exercises if self.is_chain else exercises.apart())

    def settle(self) -> None:
        super().settle()
        self._is_settled, self.members = True, 1
        self.set_labels(len(self.bias))
        if not self.occasion:
            named = (atom for atom in _WORD if all(self.templates.columns_of(atom + at).size for at in ("", "[-1]")))
            self.occasion = next((f"{atom}[-1] {atom} {atom}[+1]" for atom in named), "")
        self.add_templates(list(filter(None, [self.occasion])))

    def correct(self, exercises: Exercises) -> None:
        exercises = exercises if self.is_chain else exercises.apart()
        super().correct(exercises)
        if self.output is None:
            return
        # No mix of the hidden units may favour a rare label. One that stays unlikely gets a unit of its own.
        chances = self._chances(exercises) * (possible := possible_labels(exercises.gold, len(self.bias)))
        if len(labels := np.unique(possible[chances.sum(axis=1) < _OUT_OF_REACH].argmax(axis=1))):
            self.output = np.vstack([self.output, _DORMANT * np.eye(len(self.bias), dtype=np.float32)[labels]])
            self.set_labels(len(self.bias))
            super().correct(exercises)

    def _chances(self, exercises: Exercises) -> Floats:
        scores = self.score_sums(self.table.rounded.sum(exercises.features))
        return self.marginals(scores, exercises.lengths)

    def _columns_to_correct(self) -> Lengths | slice:
        """Where features name the word itself, only those learn, so that no other word can change."""
        columns = np.union1d(self.templates.naming(_WORD), self._occasion_columns())
        return columns if len(columns) else slice(None)

    def _occasion_columns(self) -> Lengths:
        return self.templates.columns_of(self.occasion) if self.occasion else np.zeros(0, np.int64)

    def _features_to_keep(self, exercises: Exercises) -> Keys:
        """A word that it mostly gets right is corrected only on the occasions where it does not."""
        words = np.concatenate([self.templates.columns_of(atom) for atom in _WORD])
        if not (self.occasion and words.size):
            return super()._features_to_keep(exercises)
        found = self._chances(exercises).argmax(axis=1)
        is_right = possible_labels(exercises.gold, len(self.bias))[np.arange(len(found)), found]
        _, word = np.unique(exercises.features[:, words[0]], return_inverse=True)
        is_mostly_right = np.bincount(word, is_right) >= np.bincount(word) / 2
        general = np.setdiff1d(self.templates.naming(_WORD), self._occasion_columns())
        return exercises.features[is_mostly_right[word]][:, general]

    def _make_room(self, features: Keys, min_count: int) -> None:
        rows, counts = self.table.admit(features, len(self.bias if self.output is None else self.output), min_count)
        if self.output is not None and not self.is_trained:
            # Units that start alike learn alike. Rare features start at nothing, so that they can be pruned.
            common = rows[counts >= min(20, counts.max(initial=0))]
            self.table.get_param("W")[common] = 0.05 * self.noise(len(common), len(self.output))

    def _backprop(self, batch: Exercises) -> tuple[float, Floats]:
        by_member, backprop = self.begin_update(batch.features)
        chains = Chains(batch.lengths if self.is_chain else np.ones(len(batch.gold), np.int64))
        weights, loss = batch.weights.repeat(batch.lengths), 0.0
        for scores in by_member:
            potentials = exponentiate(scores if batch.offsets is None else scores + batch.offsets)
            losses, d_scores, d_transitions = chains.loss(potentials, self.links, batch.gold)
            np.multiply(d_scores, weights[:, None], out=scores)
            self._gradients["transitions"] += d_transitions * weights.mean()
            loss += float(losses.dot(weights))
        backprop(by_member)
        return loss / self.members, by_member.sum(axis=0)

    def step(self, pace: float) -> None:
        super().step(pace)
        for name, gradient in self._gradients.items():
            # Corrections leave the weights that all items share.
            rate = 0 if self._is_settled else pace * _RATES[name] / (self.members if name == "output" else 1)
            adagrad(getattr(self, name), self._squares[name], gradient, rate, slice(None))
            gradient.fill(0)
        self.forget_derived()


def _forward(crf: Crf, features: Keys, is_train: bool) -> tuple[Floats, Callable]:
    """From features to `scores[member, item, label]`."""
    drop = crf.attrs["dropout_rate"] if is_train else 0
    sums, backprop_sums = crf.table(features * (crf.rng.random(features.shape, np.float32) >= drop), is_train)
    scale: Floats | np.float32 = np.float32(1 / (1 - drop))
    if crf.output is not None:
        kept = 1 - _UNIT_DROPOUT * bool(drop)
        scale = ((sums >= 0) & (crf.rng.random(sums.shape, np.float32) < kept)) * (scale / np.float32(kept))
        output = crf.members * crf.output.reshape(crf.members, -1, len(crf.bias))
    units = (sums * scale).reshape(len(sums), crf.members, -1).swapaxes(0, 1)

    def backprop(d_scores: Floats) -> None:
        crf._gradients["bias"] += d_scores.sum(axis=(0, 1))
        if crf.output is not None:
            crf._gradients["output"] += np.concatenate(units.swapaxes(1, 2) @ d_scores)
            d_scores = d_scores @ output.swapaxes(1, 2)
        backprop_sums(np.concatenate(d_scores, axis=1) * scale)

    return (units if crf.output is None else units @ output) + crf.bias, backprop


def only(allowed: NDArray[np.bool_]) -> Floats:
    """Offsets to scores that rule out all but the `allowed[item, label]`."""
    return ~allowed * _RULED_OUT
