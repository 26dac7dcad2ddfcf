"""What is saved of an object, listed under explicit keys, so that renaming code cannot change a file's format."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from spacy_lowres.features.keys import KeyIndex, KeyMap

#: Strings, numbers, None, lists, dicts with string keys, and numpy arrays. Tuples come back as lists.
State = dict[str, Any]
Self = TypeVar("Self", bound="Saved")


def saved_as(*plain: str, **read_by: Callable[[Any], Any]) -> dict[str, Callable[[Any], Any] | None]:
    """The attributes to save. Some need a function to make them again from plain data."""
    return {**dict.fromkeys(plain), **read_by}


def list_of(kind: Callable) -> Callable[[list], list]:
    return lambda rows: [kind(*row) for row in rows]


def key_map(state: State) -> KeyMap:
    return KeyMap(state["keys"], state["values"])


class Saved:
    """A subclass adds its own attributes to `saved`. One that is itself `Saved` is loaded in place."""

    saved: ClassVar[dict[str, Callable[[Any], Any] | None]] = {}

    def to_state(self) -> State:
        return {key: _plain(getattr(self, key)) for key in self._readers()}

    def load_state(self, state: State) -> None:
        for key, read in self._readers().items():
            if read is None and isinstance(part := getattr(self, key, None), Saved):
                part.load_state(state[key])
            else:
                setattr(self, key, _read(read, state[key]))
        self.forget_derived()

    @classmethod
    def from_state(cls: type[Self], state: State) -> Self:
        """For a class that takes what it saves as its arguments."""
        return cls(**{key: _read(read, state[key]) for key, read in cls._readers().items()})

    def forget_derived(self) -> None:
        """Drop the cached properties, once what they were derived from has changed."""
        for name in list(self.__dict__):
            if isinstance(getattr(type(self), name, None), cached_property):
                del self.__dict__[name]

    @classmethod
    def _readers(cls) -> dict[str, Callable[[Any], Any] | None]:
        return {key: read for base in reversed(cls.__mro__) for key, read in vars(base).get("saved", {}).items()}


def _plain(value: Any) -> Any:
    if isinstance(value, Saved):
        return value.to_state()
    if isinstance(value, KeyMap):
        return {"keys": value.index.keys, "values": value.values}
    return value.keys if isinstance(value, KeyIndex) else sorted(value) if isinstance(value, frozenset) else value


def _read(read: Callable[[Any], Any] | None, value: Any) -> Any:
    return value if read is None or value is None else read(value)
