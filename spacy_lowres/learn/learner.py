"""What a component needs from the part of it that learns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Generic, TypeVar

Lesson = TypeVar("Lesson")
Self = TypeVar("Self", bound="Learner")
#: Strings, numbers, None, lists, dicts with string keys, and numpy arrays. Tuples come back as lists.
State = dict[str, Any]
#: What a learner may use besides its lessons, such as word lists and unlabelled text.
Resources = Mapping[str, Any]


@dataclass(kw_only=True)
class Learner(ABC, Generic[Lesson]):
    """A swappable method. Its dataclass fields are its settings in a config; all else it holds is learned.

    The state must be whole in itself, because a learner with other settings may be asked to load it.
    """

    @abstractmethod
    def fit(self, lessons: Sequence[Lesson], resources: Resources) -> None:
        """Learn. A learner that already holds weights goes on from them, or raises LowresError if it cannot."""

    @abstractmethod
    def to_state(self) -> State: ...

    @abstractmethod
    def load_state(self, state: State) -> None: ...

    def untrained(self: Self) -> Self:
        return replace(self)

    def settings(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


def folds(count: int, n_folds: int) -> list[slice]:
    """Contiguous parts for jack-knifing: neighbouring sentences share names, so they belong in the same part."""
    n_folds = min(n_folds, count)
    return [slice(count * fold // n_folds, count * (fold + 1) // n_folds) for fold in range(n_folds)]
