"""The one kind of error that is meant for users."""

from collections.abc import Iterator
from contextlib import contextmanager


class LowresError(ValueError):
    """Something the user can put right. The message names the cause, and the command prints it as one line."""


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Say which file an error is about."""
    try:
        yield
    except OSError as error:
        raise LowresError(f"{file}: {error.strerror}.") from None
    except LowresError as error:
        raise LowresError(f"{file}: {error}") from None
