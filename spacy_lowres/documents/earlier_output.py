"""Which files in an output folder a new run may replace: those that an earlier one wrote, and nobody has saved since.

The last digits of a file's modification time show that, so the folder holds nothing but the documents. A file that
loses them, as a copy may, is kept like an edited one.
"""

import filecmp
import os
from contextlib import suppress
from itertools import islice
from pathlib import Path

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents.files import contents
from spacy_lowres.errors import LowresError

# In nanoseconds. Windows keeps no finer time than hundreds of them.
_SEAL, _SEAL_PERIOD = 1_234_500, 10_000_000
_PIECES_COMPARED = 200
_ADVICE = "Remove it, or choose another --output."


def seal(path: Path) -> None:
    times = path.stat()
    with suppress(PermissionError):  # Only a file's owner may set its time.
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns // _SEAL_PERIOD * _SEAL_PERIOD + _SEAL))


def refuse_to_lose(target: Path, draft: Path, encoding: str | None) -> None:
    """Raise unless the target is the same as the new draft, or an unedited earlier version of it."""
    if not target.is_file() or filecmp.cmp(target, draft, shallow=False):
        return
    if not _is_version(target, draft, encoding):
        raise LowresError(f"{target} exists, and is no version of this file. {_ADVICE}")
    if target.stat().st_mtime_ns % _SEAL_PERIOD != _SEAL:
        raise LowresError(f"{target} may hold edits that would be lost. {_ADVICE}")


def _is_version(target: Path, draft: Path, encoding: str | None) -> bool:
    """Whether most of its words are in the draft, whose source may have been edited since."""
    with suppress(LowresError):
        earlier, now = _words(target, encoding), _words(draft, encoding)
        return 2 * len(earlier - now) <= len(earlier & now)
    return False


def _words(path: Path, encoding: str | None) -> set[str]:
    with path.open("rb") as stream:
        return set(strip_marks("".join(islice(contents(stream, path.name, encoding), _PIECES_COMPARED))).split())
