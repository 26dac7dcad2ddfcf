"""What the published methods share as learners."""

from collections.abc import Collection
from dataclasses import dataclass

from spacy_lowres.errors import LowresError
from spacy_lowres.learn.learner import Learner, Lesson
from spacy_lowres.learn.saved import State


@dataclass(kw_only=True)
class Published(Learner[Lesson]):
    """Its settings say what its weights mean, so they are saved with them."""

    _is_trained = False

    def start_afresh(self) -> None:
        """For the methods that count, which learn once and from nothing."""
        if self._is_trained:
            raise LowresError(f"{type(self).__name__} cannot go on from earlier weights. Train it on all the data.")
        self._is_trained = True

    def to_state(self) -> State:
        return {"settings": self.settings(), **super().to_state()}

    def load_state(self, state: State) -> None:
        for name in self.settings():
            setattr(self, name, state["settings"][name])
        super().load_state(state)
        self._is_trained = True

    def require(self, setting: str, choices: Collection) -> None:
        if getattr(self, setting) not in list(choices):
            listed = ", ".join(map(str, choices))
            raise LowresError(f"{type(self).__name__}: {setting} is one of {listed}, not {getattr(self, setting)!r}.")
