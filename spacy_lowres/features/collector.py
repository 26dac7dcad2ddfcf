"""Keeps Python's garbage collector out of work that makes many objects and no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """The collector walks all objects each time they grow by a quarter, which is a third of a Nguni batch's time.

    Only whoever stopped it starts it again, so a program's own choice stands, and threads cannot leave it off.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
