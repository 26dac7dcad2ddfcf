"""The file that the feedback form adds to."""

import json
from datetime import datetime, timezone
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock

from spacy_lowres.errors import LowresError

MAX_FEEDBACK = 50 << 20


class FeedbackFile:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()

    def check(self) -> None:
        """Raise if nothing could be saved. The file is not made before there is a message for it."""
        try:
            with self._path.open("ab") if self._path.exists() else TemporaryFile(dir=self._path.parent):
                pass
        except OSError as error:
            raise LowresError(
                f"Feedback cannot be saved in {self._path}: {error.strerror}. Name another file with --feedback."
            ) from None

    def add(self, message: str) -> None:
        entry = {"date": datetime.now(timezone.utc).date().isoformat(), "message": message}
        try:
            with self._lock, self._path.open("a", encoding="utf-8") as file:
                if file.tell() > MAX_FEEDBACK:
                    raise LowresError("The feedback file is full. Please tell whoever runs this service.")
                file.write(json.dumps(entry, ensure_ascii=False) + "\n")
        except OSError as error:
            raise LowresError(f"The feedback could not be saved: {error.strerror}.") from None
