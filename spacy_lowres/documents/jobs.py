"""Several files in one run: which goes where, and the links between them."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

from spacy_lowres.documents.document import Document, Options, Outcome
from spacy_lowres.documents.files import load
from spacy_lowres.documents.kinds import SUFFIXES, Kind, is_document
from spacy_lowres.documents.review import Choices, Restorer
from spacy_lowres.errors import LowresError, inform
from spacy_lowres.saving import refuse_to_overwrite

#: Standard input or output.
STANDARD = Path("-")
_INSTALLED = ("node_modules", "site-packages", "venv")
_USE_IN_PLACE = "To overwrite inputs, use --in-place."


class Job(NamedTuple):
    source: Path
    target: Path


class Batch:
    """Files that are restored together, so that the links between them keep working."""

    def __init__(
        self, paths: Sequence[Path], restorer: Restorer, options: Options, choices: Mapping[Path, Choices]
    ) -> None:
        self.restorer, self._paths, self._options, self._choices = restorer, paths, options, choices

    def load(self, path: Path, source: IO[bytes]) -> Document:
        return load(source, _full_name(path), self._options)

    def restore(self, path: Path, source: IO[bytes], target: IO[bytes]) -> Outcome:
        # MkDocs drops the marks from its anchors, so they stay as they were.
        is_mkdocs = any((up / "mkdocs.yml").exists() for up in path.absolute().parents)
        anchors = self._anchors if self._is_markdown(path) else self._anchors_for_pages
        options = replace(self._options, anchors=None if is_mkdocs else anchors)
        return load(source, _full_name(path), options).restore(target, self.restorer, self._choices.get(path))

    @cached_property
    def _anchors(self) -> dict[str, dict[str, str]]:
        """Found before the first file is written. One that cannot be read is reported in its turn."""
        anchors, pages = {}, [path for path in self._paths if self._is_markdown(path) and path.is_file()]
        for path in pages if len(self._paths) > 1 else ():
            with suppress(LowresError, OSError), path.open("rb") as source:
                document = self.load(path, source)
                anchors[_full_name(path)] = document.renamed_anchors(self.restorer, self._choices.get(path))
        return anchors

    @cached_property
    def _anchors_for_pages(self) -> dict[str, dict[str, str]]:
        """A page that was made from a Markdown file earlier keeps the old anchors."""
        return {name: new for name, new in self._anchors.items() if not Path(name).with_suffix(".html").exists()}

    def _is_markdown(self, path: Path) -> bool:
        return (self._options.kind or SUFFIXES.get(path.suffix.lower())) is Kind.MARKDOWN


def _full_name(path: Path) -> str:
    return path.absolute().as_posix()


def plan(
    paths: Sequence[Path],
    output: Path,
    *,
    to_folder: bool = False,
    in_place: bool = False,
    kinds: Collection[Kind] = (),
) -> list[Job]:
    """A job for each file, and for each document in a folder. Several go into `output` under their own names.

    With `kinds`, only those are taken from a folder.
    """
    found = {source: name for path in paths for source, name in _documents(path, output, kinds)}
    if in_place and STANDARD in found:
        raise LowresError("Standard input cannot be changed in place. Name the files, or use --output.")
    if in_place:
        return [Job(source, source) for source in found]
    if output == STANDARD:
        refuse_to_overwrite([output], found, _USE_IN_PLACE)
        return [Job(source, STANDARD) for source in found]
    is_several, to_folder = len(paths) > 1 or paths[0].is_dir(), to_folder or output.is_dir()
    if is_several and (output.is_file() or (not to_folder and output.suffix.lower() in SUFFIXES)):
        raise LowresError(
            f"Several files need a folder, but {output} is a file's name. Give --output one such as out/."
        )
    to_folder |= is_several
    if to_folder and STANDARD in found:
        raise LowresError("Standard input has no name to take in a folder. Give --output a file.")
    jobs = [Job(source, output / name if to_folder else output) for source, name in found.items()]
    refuse_to_overwrite((job.target for job in jobs), found, _USE_IN_PLACE)
    targets: dict[Path, Path] = {}
    for source, target in jobs:
        if targets.setdefault(target, source) != source:
            raise LowresError(f"{targets[target]} and {source} would both be written to {target}.")
    return jobs


def _documents(path: Path, output: Path, kinds: Collection[Kind]) -> Iterator[tuple[Path, Path]]:
    """Each document with its name inside the folder. Hidden folders, programs and earlier output are passed over."""
    if not path.is_dir():
        yield path, Path(path.name)
        return
    others = 0
    for folder, subfolders, names in os.walk(path, onerror=_cannot_list):
        subfolders[:] = sorted(
            name
            for name in subfolders
            if not (name.startswith(".") or name in _INSTALLED or _real(Path(folder, name)) == _real(output))
        )
        for file in (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$"))):
            is_wanted = is_document(file.name) and (not kinds or SUFFIXES.get(file.suffix.lower()) in kinds)
            if is_wanted and _real(file).is_relative_to(_real(path)):
                yield file, file.relative_to(path)
            else:
                others += 1
    if others and output != STANDARD:
        inform(f"{path}: other files are not copied to {output} ({others} of them).")


def _real(path: Path) -> Path:
    """Unlike `resolve`, this bears a link that leads to itself."""
    return Path(os.path.realpath(path))


def _cannot_list(error: OSError) -> None:
    raise LowresError(f"{error.filename}: {error.strerror}.")
