"""Which files in an output folder a new run may replace: those made from the same input, and not saved since.

A file is sealed by setting the microseconds of its modification time to a checksum of its input's path. Any save
breaks the seal, and the folder holds nothing but the documents.
"""

import filecmp
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from spacy_lowres.errors import LowresError

_MICROSECOND = 1000
# So a seal moves a file's time by less than a tenth of a second.
_SEALS = 100_000


class Output(NamedTuple):
    path: Path
    source: Path
    #: A proofreader's choices are edits too, which only a run with that review may replace.
    review: Path | None

    def is_outdated_by(self, draft: Path) -> bool:
        """Raise if so, but its contents would be lost."""
        if not self.path.is_file():
            return True
        if filecmp.cmp(self.path, draft, shallow=False):
            return False
        if self.path.stat().st_mtime_ns // _MICROSECOND % _SEALS not in (_seal(self.source), self._own_seal):
            raise LowresError(
                f"{self.path} may hold edits, or come from another file. Remove it, or choose another --output."
            )
        return True

    def seal(self) -> None:
        times = self.path.stat()
        microseconds = times.st_mtime_ns // _MICROSECOND // _SEALS * _SEALS + self._own_seal
        with suppress(PermissionError):  # Only a file's owner may set its time.
            os.utime(self.path, ns=(times.st_atime_ns, microseconds * _MICROSECOND))

    @property
    def _own_seal(self) -> int:
        return _seal(self.source, self.review)


def _seal(*inputs: Path | None) -> int:
    """It is odd, as a drive that keeps coarser times gives only even ones."""
    return crc32(b"\0".join(os.fsencode(os.path.realpath(path)) for path in inputs if path)) % _SEALS | 1
