"""Text of any length: in as pieces, and out in the encoding it came in."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from tempfile import TemporaryFile
from typing import IO

from spacy_lowres.decoding import BYTE_ORDER_MARK, decode, detect_encoding, named_encoding

BLOCK = 1 << 18
#: Windows programs take UTF-8 for their own code page unless it starts with the mark.
MARKED_UTF_8 = "utf-8-sig"
_NOT_ASCII = bytes(range(128, 256))


def read(start: bytes, rest: IO[bytes], encoding: str | None) -> tuple[Iterator[str], str]:
    """The text of a stream whose first block has been read, and its encoding."""
    codec = named_encoding(encoding, start) if encoding else detect(start, rest)
    return decode(chain([start], _blocks(rest)), codec), codec


def write(pieces: Iterable[str], target: IO[bytes], encoding: str) -> str:
    """Write in this encoding if it can hold the text, or else as marked UTF-8. Returns the one used."""
    if encoding.startswith("utf"):
        target.writelines(piece.encode(encoding) for piece in pieces)
        return encoding
    with TemporaryFile() as spool:
        for piece in pieces:
            spool.write(piece.encode())
            if not holds(encoding, piece):
                encoding = MARKED_UTF_8
        spool.seek(0)
        mark, codec = (BYTE_ORDER_MARK, "utf-8") if encoding == MARKED_UTF_8 else ("", encoding)
        target.writelines(piece.encode(codec) for piece in chain([mark], decode(_blocks(spool), "utf-8")))
    return encoding


def holds(encoding: str, text: str) -> bool:
    return encoding.startswith("utf") or text.encode(encoding, "ignore").decode(encoding) == text


def detect(start: bytes, rest: IO[bytes]) -> str:
    """By the first stretch that tells encodings apart. A pipe cannot be read twice, so there by its first block."""
    sample, is_whole = start, len(start) < BLOCK
    if not is_whole and rest.seekable():
        position = rest.tell()
        if start.isascii() and b"\0" not in start:
            sample = next((block for block in _blocks(rest) if not block.isascii()), b"")
        sample += (following := rest.read(BLOCK))
        is_whole = len(following) < BLOCK
        rest.seek(position)
    return detect_encoding(sample if is_whole else sample.rstrip(_NOT_ASCII))


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, BLOCK), b"")
