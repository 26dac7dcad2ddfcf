"""Which file goes where, and writing so that no file is lost or left half done."""

import filecmp
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from stat import S_ISREG
from typing import IO, NamedTuple

from spacy_lowres.documents.kinds import is_document
from spacy_lowres.errors import LowresError

#: Standard input or output.
STANDARD = Path("-")


class Job(NamedTuple):
    source: Path
    target: Path


def plan(paths: Sequence[Path], output: Path, *, to_folder: bool = False, in_place: bool = False) -> list[Job]:
    """A job for each file, and for each document in a folder. Several go into `output` under their own names."""
    found = {source: name for path in paths for source, name in _documents(path, output)}
    if in_place:
        return [Job(source, source) for source in found]
    inputs = {_identity(0 if source == STANDARD else source) for source in found} - {None}
    if output == STANDARD:
        if _identity(1) in inputs:
            raise LowresError("Standard output leads into an input. To overwrite inputs, use --in-place.")
        return [Job(source, STANDARD) for source in found]
    to_folder = to_folder or len(paths) > 1 or paths[0].is_dir() or output.is_dir()
    if to_folder and STANDARD in found:
        raise LowresError("Standard input has no name to take in a folder. Give --output a file.")
    jobs = [Job(source, output / name if to_folder else output) for source, name in found.items()]
    targets: dict[Path, Path] = {}
    for source, target in jobs:
        if _identity(target) in inputs:
            raise LowresError(f"{target} is an input. To overwrite inputs, use --in-place.")
        if targets.setdefault(target, source) != source:
            raise LowresError(f"{targets[target]} and {source} would both be written to {target}.")
    return jobs


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes take the file's place all at once, if all goes well and they differ from it."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        with path.open("wb") as device:  # a pipe or device cannot be replaced, and a read-only file raises here
            yield device
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{token_hex(8)}.part")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if not (path.exists() and filecmp.cmp(path, draft, shallow=False)):
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _documents(path: Path, output: Path) -> Iterator[tuple[Path, Path]]:
    """Each document with its name inside the folder. Hidden folders and earlier output are passed over."""
    if not path.is_dir():
        yield path, Path(path.name)
        return
    for folder, subfolders, names in os.walk(path, onerror=_cannot_list):
        subfolders[:] = sorted(
            name for name in subfolders if not name.startswith(".") and Path(folder, name).resolve() != output.resolve()
        )
        for name in sorted(filter(is_document, names)):
            yield Path(folder, name), Path(folder, name).relative_to(path)


def _cannot_list(error: OSError) -> None:
    raise LowresError(f"{error.filename}: {error.strerror}.")


def _identity(file: Path | int) -> tuple[int, int] | None:
    """The same for every name, link and descriptor of one regular file."""
    with suppress(OSError):
        if S_ISREG((status := os.stat(file)).st_mode):  # noqa: PTH116
            return status.st_dev, status.st_ino
    return None
