"""Bytes into text, for files as Windows, Excel and everything else save them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import chardetng_py

from spacy_lowres.errors import LowresError, inform, naming

BYTE_ORDER_MARK = "\ufeff"
_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
# A lone £ or ï is guessed to be a letter of these, so they must hold up against a hint that the text is Western.
_LIKE_WESTERN = ("cp1250", "cp1254", "iso8859-2", "iso8859-4")
# One stray byte makes UTF-8 look like a code page, in which these would be garbled for good.
_SURELY_UTF_8 = re.compile("[āēīōūĩũ‘’“”–—]")


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a file's byte-order mark stands for. It reads that mark as `BYTE_ORDER_MARK`."""
    return next((codec for codec in _MARKED if start.startswith(BYTE_ORDER_MARK.encode(codec))), None)


def detect_encoding(sample: bytes) -> str:
    """The codec for bytes that end with a whole character."""
    encoding = marked_encoding(sample) or codecs.lookup(chardetng_py.detect(sample, allow_utf8=True)).name
    if encoding in _LIKE_WESTERN and chardetng_py.detect(sample, allow_utf8=True, tld=b"nz") == "windows-1252":
        encoding = "cp1252"
    if not encoding.startswith("utf") and _SURELY_UTF_8.search(sample.decode("utf-8", "replace")):
        return "utf-8"
    return encoding


def named_encoding(name: str, start: bytes) -> str:
    """Python's name for an encoding, with the byte order of a file that starts so, to write it back the same way."""
    try:
        " ".encode(name).decode(name, "ignore")  # Codecs for host names, such as idna, fail on the second step.
    except (LookupError, ValueError):
        raise LowresError(f"{name!r} is not a text encoding. Try utf-8, utf-16, cp1252 or cp1257.") from None
    codec = codecs.lookup(name).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-be" if start.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else f"{codec}-le"
    return codec


def decode(blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """The text of blocks that may be cut anywhere."""
    line = 1
    try:
        for piece in codecs.iterdecode(blocks, encoding):
            if "\0" in piece:
                raise LowresError(
                    "this is not text, or is in an unusual encoding. Save it as UTF-8, or name its encoding."
                )
            line += piece.count("\n")
            yield piece
    except UnicodeError as error:
        line += error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
        raise LowresError(
            f"this is not valid {encoding} at line {line}. Retype the damaged character there, or name the encoding."
        ) from None


def guess_note(detected: str) -> str | None:
    """What to tell the user of a detected encoding. Unicode is certain, but a code page is a guess."""
    if detected.startswith("utf"):
        return None
    return f"its encoding was guessed to be {detected}. If letters look wrong, give the right one as --encoding."


def report_guess(file: object, detected: str) -> None:
    if note := guess_note(detected):
        inform(f"{file}: {note}")


def read_text(path: Path) -> str:
    """A whole file, without its byte-order mark and with its line ends as they are."""
    with naming(path):
        data = path.read_bytes()
        text = "".join(decode([data], encoding := detect_encoding(data)))
    report_guess(path, encoding)
    return text.removeprefix(BYTE_ORDER_MARK)
