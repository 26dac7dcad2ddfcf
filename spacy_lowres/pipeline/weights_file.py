"""The saved form of a component: a header, then compressed MessagePack. It holds data only, never code."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import srsly

from spacy_lowres.errors import LowresError

FORMAT_VERSION = 2
_MAGIC = b"spacy_lowres"


def encode(contents: dict[str, Any]) -> bytes:
    return _MAGIC + FORMAT_VERSION.to_bytes(2, "little") + zlib.compress(srsly.msgpack_dumps(contents))


def decode(data: bytes, origin: str, learner: type = object) -> dict[str, Any]:
    """In today's format: the "learner" by its registered name, its "state" or None, and any "tok2vec"."""
    body = data.removeprefix(_MAGIC) if data.startswith(_MAGIC) else b""
    if (version := int.from_bytes(body[:2], "little")) > FORMAT_VERSION:
        raise LowresError(
            f"{origin} was saved by a newer spacy_lowres (format {version}; this one reads up to {FORMAT_VERSION}). "
            "Upgrade spacy_lowres."
        )
    with reporting_damage(origin):
        contents = srsly.msgpack_loads(zlib.decompress(body[2:]))
        if version == 1:
            from spacy_lowres.pipeline.format1 import upgraded

            return upgraded(contents, learner)
        return contents


@contextmanager
def reporting_damage(origin: str) -> Iterator[None]:
    try:
        yield
    except LowresError:
        raise
    except (zlib.error, LookupError, TypeError, ValueError) as error:
        raise LowresError(f"{origin} is damaged or missing. Copy the pipeline again, or retrain it.") from error
