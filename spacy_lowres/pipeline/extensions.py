"""The values behind `token._`, read and written where spaCy keeps them, which is six times as fast."""

from collections.abc import Iterable
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Token

# Batches of docs with up to this many characters share their keys, which saves making one for each value.
_SHARED_OFFSETS = 4096
_shared_keys: dict[str, NDArray[np.object_]] = {}


def add_token_extensions(**defaults: Any) -> None:
    """Defaults must be immutable, and not None, on which Matcher raises."""
    for name, default in defaults.items():
        if default == ():
            Token.set_extension(name, getter=partial(_get_tuple, name), setter=partial(set_value, name), force=True)
        else:
            Token.set_extension(name, default=default, force=True)


def _get_tuple(name: str, token: Token) -> tuple:
    """Tuples are stored as lists in a doc that came from bytes or from another process."""
    return tuple(token.doc.user_data.get(extension_key(name, token.idx), ()))


def set_value(name: str, token: Token, value: Any) -> None:
    token.doc.user_data[extension_key(name, token.idx)] = value


def extension_key(name: str, offset: int) -> Any:
    """The key in `doc.user_data` for the token at this character."""
    return "._.", name, offset, None


def extension_keys(name: str, offsets: NDArray[np.int64]) -> Iterable[Any]:
    try:
        return _shared_keys[name].take(offsets).tolist()
    except LookupError:
        size = 1 << int(offsets.max(initial=0)).bit_length()
    if size > _SHARED_OFFSETS:
        return _new_keys(name, offsets.tolist())
    _shared_keys[name] = keys = np.fromiter(_new_keys(name, range(size)), object)
    return keys.take(offsets).tolist()


def _new_keys(name: str, offsets: Iterable[int]) -> Iterable[Any]:
    return zip(repeat("._."), repeat(name), offsets, repeat(None))
