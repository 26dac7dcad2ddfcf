"""Bytes into text, for files as Windows, Excel and everything else save them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_lowres.errors import LowresError, naming

BYTE_ORDER_MARK = "\ufeff"

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1253"]
_WORD_WITH_MACRON = re.compile(r"(?i)\b(?=\w{0,40}[āēīōū])\w+")
_MAORI_WORD = re.compile(r"(?i)(?:(?:ng|wh|[hkmnprtw])?[aeiouāēīōū])+s?")


def detect_encoding(sample: bytes) -> str:
    """The codec for bytes that end with a whole character. It reads a byte-order mark as `BYTE_ORDER_MARK`."""
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    # The library ranks a few words of Gĩkũyũ below their reading in a code page, though valid UTF-8 is never chance.
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if not (best and best.encoding.startswith("utf")) and is_mostly_utf_8(sample):
        raise LowresError("this is UTF-8 with damaged characters, or with some in another encoding.")
    if not best or "\0" in str(best):
        raise LowresError("this is not text, or it is in an unusual encoding. Save it as UTF-8, or name its encoding.")
    return named_encoding("cp1257" if best.encoding == "cp1252" and _is_baltic_maori(sample) else best.encoding, sample)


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
    try:
        yield from codecs.iterdecode(blocks, encoding)
    except UnicodeError:
        raise LowresError(f"this is not valid {encoding} throughout. Name its encoding, or save it as UTF-8.") from None


def read_text(path: Path) -> str:
    """A whole file, without its byte-order mark and with its line ends as they are."""
    with naming(path):
        data = path.read_bytes()
        return "".join(decode([data], detect_encoding(data))).removeprefix(BYTE_ORDER_MARK)


def is_mostly_utf_8(sample: bytes) -> bool:
    """Reading such a file as a code page would garble every marked letter for good."""
    text = sample.decode(errors="replace")
    damaged = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - damaged >= max(damaged, 1)


def _is_baltic_maori(sample: bytes) -> bool:
    """Māori was long typed in the Baltic code page for its macrons, which no detector knows: it reads as "Mâori"."""
    words = _WORD_WITH_MACRON.findall(sample.decode("cp1257", "replace"))
    maori = list(filter(_MAORI_WORD.fullmatch, words))
    # Gĩkũyũ typed with î and û has many words of the same shape, but not the other three vowels.
    has_other_vowels = not set("āēō").isdisjoint("".join(maori).lower())
    return len(maori) > len(words) / 2 and (has_other_vowels or maori == words)
