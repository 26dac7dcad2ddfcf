"""Bytes into text, for files as Windows, Excel and everything else save them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_lowres.errors import LowresError

BYTE_ORDER_MARK = "\ufeff"

# Older Māori files are in cp1252, with umlauts for macrons, or in cp1257, which has real ones. cp1253 is Greek.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1257", "cp1253"]

# charset-normalizer has no profile of our languages: left to itself it reads Māori in cp1257 as "Mâori", and short
# Gĩkũyũ in UTF-8 as a code page. So its candidates are ranked by how many words of these shapes they hold.
_FAMILIAR_WORDS = [
    r"(?i)\b(?=\w*[a-z])[a-zà-öø-ÿāēīōū]+\b",
    r"(?i)\b(?=\w*[āēīōū])[aeiouāēīōūghkmnprtw]+\b",
    r"\b[Ά-ώ]{2,}\b",
]


def detect_encoding(sample: bytes) -> str:
    """The codec for bytes that end with a whole character. It reads a byte-order mark as `BYTE_ORDER_MARK`."""
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    readings = {match.encoding: str(match) for match in matches if "\0" not in str(match)}
    if not readings.keys() & {"utf_8", "utf_16"} and _is_mostly_utf_8(sample):
        raise LowresError("this is UTF-8 with damaged characters, or with some in another encoding.")
    if not readings:
        raise LowresError("this is not text, or it is in an unusual encoding. Save it as UTF-8, or name its encoding.")
    likeliest = "utf_8" if "utf_8" in readings else max(sorted(readings), key=lambda name: _familiarity(readings[name]))
    return named_encoding(likeliest, sample)


def named_encoding(name: str, start: bytes) -> str:
    """Python's name for an encoding, with the byte order of a file that starts so, to write it back the same way."""
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise LowresError(f"{name!r} is not a text encoding. Try utf-8, utf-16, cp1252 or cp1257.") from None
    codec = codecs.lookup(name).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-be" if start.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else f"{codec}-le"
    return codec


def decode(blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """The text of blocks that may be cut anywhere."""
    try:
        yield from codecs.iterdecode(blocks, encoding)
    except UnicodeError:
        raise LowresError(f"this is not valid {encoding} throughout. Name its encoding, or save it as UTF-8.") from None


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A whole file, without its byte-order mark and with its line ends as they are."""
    try:
        data = Path(path).read_bytes()
        codec = named_encoding(encoding, data) if encoding else detect_encoding(data)
        return "".join(decode([data], codec)).removeprefix(BYTE_ORDER_MARK)
    except OSError as error:
        raise LowresError(f"{path}: {error.strerror}.") from None
    except LowresError as error:
        raise LowresError(f"{path}: {error}") from None


def _is_mostly_utf_8(sample: bytes) -> bool:
    """Reading such a file as a code page would garble every marked letter for good."""
    text = sample.decode(errors="replace")
    return len(re.findall("[^\0-\x7f\ufffd]", text)) >= max(text.count("\ufffd"), 1)


def _familiarity(text: str) -> int:
    telling = " ".join(word for word in text.split() if not word.isascii())
    return sum(len(re.findall(shape, telling)) for shape in _FAMILIAR_WORDS)
