"""The saved form of a component: a header, then compressed MessagePack. It holds data only, never code."""

import struct
import zlib
from typing import Any

import srsly

from spacy_lowres.errors import LowresError

FORMAT_VERSION = 1
_MAGIC = b"spacy_lowres"
_HEADER = struct.Struct(f"<{len(_MAGIC)}sH")


def encode(contents: dict[str, Any]) -> bytes:
    return _HEADER.pack(_MAGIC, FORMAT_VERSION) + zlib.compress(srsly.msgpack_dumps(contents))


def decode(data: bytes, origin: str) -> dict[str, Any]:
    try:
        magic, version = _HEADER.unpack_from(data)
        if magic != _MAGIC:
            raise ValueError("wrong header")
        if version <= FORMAT_VERSION:
            return srsly.msgpack_loads(zlib.decompress(data[_HEADER.size :]))
    except (struct.error, zlib.error, ValueError) as error:
        raise damaged(origin) from error
    raise LowresError(
        f"{origin} was saved by a newer spacy_lowres (format {version}; this one reads up to {FORMAT_VERSION}). "
        "Upgrade spacy_lowres."
    )


def damaged(origin: str) -> LowresError:
    return LowresError(f"{origin} is damaged or missing. Copy the pipeline again, or retrain it.")
