"""What the published methods share as learners."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from spacy_lowres.errors import LowresError
from spacy_lowres.learn.learner import Learner, Lesson, Resources, State


@dataclass(kw_only=True)
class Published(Learner[Lesson]):
    """A method that learns once, from nothing. Its settings say what its weights mean, so they are saved with them."""

    _is_trained = False

    @abstractmethod
    def train(self, lessons: Sequence[Lesson], resources: Resources) -> None: ...

    @abstractmethod
    def weights(self) -> State: ...

    @abstractmethod
    def load_weights(self, weights: State) -> None: ...

    def fit(self, lessons: Sequence[Lesson], resources: Resources) -> None:
        if self._is_trained:
            raise LowresError(f"{type(self).__name__} cannot go on from earlier weights. Train it on all the data.")
        self.train(lessons, resources)
        self._is_trained = True

    def to_state(self) -> State:
        return {"settings": self.settings(), **self.weights()}

    def load_state(self, state: State) -> None:
        vars(self).update({name: state["settings"][name] for name in self.settings()})
        self.load_weights(state)
        self._is_trained = True

    def require(self, setting: str, choices: Collection) -> None:
        if getattr(self, setting) not in list(choices):
            listed = ", ".join(map(str, choices))
            raise LowresError(f"{type(self).__name__}: {setting} is one of {listed}, not {getattr(self, setting)!r}.")
