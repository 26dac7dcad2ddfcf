"""Which file goes where."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_lowres.documents.kinds import is_document
from spacy_lowres.errors import LowresError
from spacy_lowres.saving import refuse_to_overwrite

#: Standard input or output.
STANDARD = Path("-")
_USE_IN_PLACE = "To overwrite inputs, use --in-place."


class Job(NamedTuple):
    source: Path
    target: Path


def plan(paths: Sequence[Path], output: Path, *, to_folder: bool = False, in_place: bool = False) -> list[Job]:
    """A job for each file, and for each document in a folder. Several go into `output` under their own names."""
    found = {source: name for path in paths for source, name in _documents(path, output)}
    if in_place:
        return [Job(source, source) for source in found]
    if output == STANDARD:
        refuse_to_overwrite([output], found, _USE_IN_PLACE)
        return [Job(source, STANDARD) for source in found]
    to_folder = to_folder or len(paths) > 1 or paths[0].is_dir() or output.is_dir()
    if to_folder and STANDARD in found:
        raise LowresError("Standard input has no name to take in a folder. Give --output a file.")
    jobs = [Job(source, output / name if to_folder else output) for source, name in found.items()]
    refuse_to_overwrite((job.target for job in jobs), found, _USE_IN_PLACE)
    targets: dict[Path, Path] = {}
    for source, target in jobs:
        if targets.setdefault(target, source) != source:
            raise LowresError(f"{targets[target]} and {source} would both be written to {target}.")
    return jobs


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
