"""What the CRF and the ranker share: templates over a sparse table, and one training step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from thinc.api import Model, Optimizer
from tqdm import tqdm

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Floats, Lengths, starts
from spacy_lowres.features.templates import Atoms, Items, Templates
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.saved import Saved, State
from spacy_lowres.learn.table import OPS, SparseTable, Table

#: spaCy's default rate. Under an optimizer with this one, a network steps at the `learn_rate` of its settings.
USUAL_RATE = 0.001
_SUMS = "summed_weights"
_FULL_SIZE_BATCHES, _SMALLEST_BATCH = 72, 64
_ITEMS_AT_ONCE = 4096
_INERTIA, _CORRECTING_PACE = 10_000, 6
_MOST_TURNS, _REVIEW_EVERY = 40, 10
#: An item is learned once no wrong label has more than this probability.
_LEARNED = 0.25


@dataclass(kw_only=True)
class Settings:
    """How a network is trained. Learners inherit these, which makes them settings of their config."""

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

    def but(self, **changes: Any) -> "Settings":
        """Plain settings, also from a learner."""
        return Settings(**{name: getattr(self, name) for name in Settings.__dataclass_fields__} | changes)

    def sized_for(self, items: int) -> "Settings":
        """A small corpus needs its rare features and small weights, and as many steps as it can get."""
        size = min(1, max(items, 1) / (_FULL_SIZE_BATCHES * self.batch_items))
        return replace(
            self,
            epochs=round(self.epochs * min(size**-0.4, 10)),
            batch_items=max(min(_SMALLEST_BATCH, self.batch_items), round(self.batch_items * size)),
            min_count=max(1, round(self.min_count * size)),
            prune=self.prune * size,
        )


class Network(Model, Saved):
    """A thinc model. Its templates are those that were saved with its weights, and then any others that it is given."""

    def __init__(self, name: str, forward: Callable, settings: Settings, templates: Sequence[str]) -> None:
        self.table = SparseTable()
        super().__init__(name, forward, layers=[self.table], attrs={"dropout_rate": 0.0}, ops=OPS)
        self.settings, self.is_trained = settings.but(), False
        self.templates, self._to_add = Templates([]), list(templates)
        self.rng = np.random.default_rng(settings.seed)
        self._items_seen = 0
        self._own_and_rest: tuple[Templates, Templates] | None = None

    def add_templates(self, lines: Sequence[str] = ()) -> None:
        """Called as it starts to learn: until then, a saved network keeps to the saved templates."""
        if lines := [*self._to_add, *lines]:
            self.templates, self._to_add, self._own_and_rest = self.templates.extended(lines), [], None

    def features(self, items: Items) -> Keys:
        """To learn from."""
        self.add_templates()
        return self.templates(items)

    def summed(self, atoms: Atoms) -> Atoms:
        """A word's atoms for its cache, with the sum of the weights that need no others. `sums` then skips those."""
        self._own_and_rest = self._own_and_rest or self.templates.split(atoms)
        return atoms | {_SUMS: self.table.rounded.sum_steps(self._own_and_rest[0](Items(atoms)))}

    def sums_so_far(self, atoms: Atoms) -> Floats:
        """Of the weights that `summed` has summed."""
        return atoms[_SUMS] * np.float32(self.table.rounded.step)

    def sums(self, items: Items) -> Floats:
        earlier = items.own.get(_SUMS, items.atoms.get(_SUMS))
        templates = self._own_and_rest[1] if self._own_and_rest and earlier is not None else self.templates
        return self.table.rounded.sum(templates(items), earlier)

    def admit(self, exercises: Exercises) -> Settings:
        """Make room for the exercises' features. Returns the settings that suit so many."""
        self._items_seen += len(exercises.gold)
        settings = self.settings.sized_for(len(exercises.gold))
        self.table.precision = self.table.precision or settings.precision
        self.table.prune = self.settings.sized_for(self._items_seen).prune
        self._make_room(exercises.features, settings.min_count)
        self.is_trained = True
        return settings

    def fit(self, exercises: Exercises) -> None:
        """The quick fit: `epochs` passes with the step that spaCy's loop takes too."""
        settings = self.admit(exercises)
        for epoch in tqdm(range(settings.epochs), desc="Learning", unit="epoch", leave=False, disable=None, delay=0.5):
            # Smaller steps at the end settle the weights, which makes them both better and fewer.
            pace = min(1, 1.6 * (settings.epochs - epoch - 0.5) / settings.epochs)
            for batch in exercises.batches(settings.batch_items, self.rng):
                self.attrs["dropout_rate"] = settings.dropout
                self._backprop(batch)
                self.step(pace)

    def settle(self) -> None:
        """Before corrections: what it knows gives way slowly, so that new features do most of the learning."""
        self.table.thaw(_INERTIA)
        self.settings = self.settings.but(min_count=1, prune=0)

    def correct(self, exercises: Exercises) -> None:
        """Learn the exercises by heart, dwelling on those that it gets wrong."""
        columns = self._columns_to_correct()
        self.admit(replace(exercises, features=exercises.features[:, columns]))
        self.attrs["dropout_rate"] = 0.0
        self.table.hold(self._features_to_keep(exercises))
        every = wrong = replace(
            exercises, weights=np.ones_like(exercises.weights), lessons=np.arange(len(exercises.lengths))
        )
        for turn in range(_MOST_TURNS):
            # Now and then it goes over the right ones too, which the others' steps may have upset.
            is_review = turn % _REVIEW_EVERY == 0 or not len(wrong.lengths)
            unsure = [np.zeros(0, np.int64)]
            for batch in (every if is_review else wrong).batches(_SMALLEST_BATCH * 4, self.rng):
                errors = abs(self._backprop(batch)[1]).reshape(len(batch.gold), -1).max(axis=1)
                unsure.append(batch.lessons[np.maximum.reduceat(errors, starts(batch.lengths)) > _LEARNED])
                self.table.pending = [(rows[:, columns], d_sums) for rows, d_sums in self.table.pending]
                self.step(_CORRECTING_PACE)
            wrong = every.take(np.concatenate(unsure))
            if is_review and not len(wrong.lengths):
                break

    def backprop(self, exercises: Exercises, drop: float) -> tuple[float, list[Floats]]:
        """Gather the gradient for the next step. Returns the loss, and the gradient of the items' scores in parts."""
        self.attrs["dropout_rate"] = drop
        results = list(map(self._backprop, exercises.batches(_ITEMS_AT_ONCE)))
        return sum(loss for loss, _ in results), [d_scores for _, d_scores in results]

    def finish_update(self, optimizer: Optimizer) -> None:
        self.step(optimizer.learn_rate / USUAL_RATE)

    def step(self, pace: float) -> None:
        self.table.step(self.settings.learn_rate * pace)

    def _columns_to_correct(self) -> Lengths | slice:
        return slice(None)

    def _features_to_keep(self, exercises: Exercises) -> Keys:
        return np.zeros(0, np.uint32)

    def _make_room(self, features: Keys, min_count: int) -> None:
        self.table.admit(features, 1, min_count)

    def _backprop(self, batch: Exercises) -> tuple[float, Floats]:
        raise NotImplementedError

    def to_state(self) -> State:
        own = {"table": self.table.rounded.to_state(), "templates": self.templates.lines}
        return super().to_state() | own if self.is_trained else {}

    def load_state(self, state: State) -> None:
        if state:
            super().load_state(state)
            self.table.load(Table.from_state(state["table"]))
            self.templates, self.is_trained, self._own_and_rest = Templates(state["templates"]), True, None
