"""The one kind of error that is meant for users, and the one way to leave them a note."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class LowresError(ValueError):
    """Something the user can put right. The message names the cause, and the command prints it as one line."""


def inform(message: str) -> None:
    """It goes to standard error unless the program has set up logging."""
    logging.getLogger("spacy_lowres").warning("%s", message)


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Say which file an error is about."""
    try:
        yield
    except OSError as error:
        raise LowresError(f"{file}: {error.strerror}.") from None
    except LowresError as error:
        raise LowresError(f"{file}: {error}") from None
