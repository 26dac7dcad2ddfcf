"""`spacy-lowres restore`."""

import gc
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

import spacy_lowres
from spacy_lowres import documents
from spacy_lowres.cli.arguments import Encoding, Pipeline
from spacy_lowres.cli.report import tell
from spacy_lowres.cli.review import ListFinding, listing, read_choices
from spacy_lowres.decoding import BYTE_ORDER_MARK
from spacy_lowres.diacritics.glossary_file import read_glossary
from spacy_lowres.documents.earlier_output import Output
from spacy_lowres.documents.files import refuse_to_convert
from spacy_lowres.documents.jobs import STANDARD, Batch, Job, plan
from spacy_lowres.errors import LowresError
from spacy_lowres.saving import new_file, refuse_to_overwrite

Restore = Callable[[IO[bytes], IO[bytes]], documents.Outcome]
Opened = AbstractContextManager[IO[bytes]]


def restore(
    pipeline: Pipeline,
    files: Annotated[list[Path] | None, typer.Argument(help="Files or folders. By default, standard input.")] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", help="A file, or a folder for several. By default, standard output.")
    ] = "-",
    in_place: Annotated[bool, typer.Option("--in-place", help="Overwrite the files themselves.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show the changes, and write no file.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 if anything would change; write no file.")
    ] = False,
    review: Annotated[
        bool, typer.Option("--review", help="List each changed or doubtful word with its place, and write no file.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Give the review as JSON.")] = False,
    choices: Annotated[
        Path | None, typer.Option(help="Use the spellings in this JSON review, which you may have edited.")
    ] = None,
    track_changes: Annotated[
        bool, typer.Option("--track-changes", help="Write Word or OpenDocument revisions, with doubts as comments.")
    ] = False,
    column: Annotated[
        list[str] | None, typer.Option(help="Restore only this column of a table or sheet. Repeatable.")
    ] = None,
    kind: Annotated[
        documents.Kind | None, typer.Option("--type", metavar="TYPE", help=f"One of: {', '.join(documents.Kind)}.")
    ] = None,
    encoding: Encoding = None,
    preserve: Annotated[bool, typer.Option(help="Keep the marks that are there, or decide them afresh.")] = True,
    double_vowels: Annotated[bool, typer.Option("--double-vowels", help="Turn Maaori into Māori.")] = False,
    glossary: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Words and phrases as they should be written. Repeatable."),
    ] = None,
) -> None:
    """Put the macrons or accents into text, Markdown, HTML, CSV, subtitle, .po, Office and OpenDocument files."""
    from spacy_lowres.pipeline.restorer import find_restorer

    paths, only_looks = files or [STANDARD], diff or check or review
    destinations = sum([output != "-", in_place, only_looks])
    if destinations > 1 or (diff and review):
        raise LowresError("Choose one of --output, --in-place, --diff and --review. --check goes with the last two.")
    if (as_json and not review) or (choices and review) or (track_changes and only_looks):
        raise LowresError("--json is for --review, and --choices and --track-changes are for writing files.")
    if not destinations and any(path.is_dir() for path in paths):
        raise LowresError("A folder needs --output FOLDER, --in-place, --review, --diff or --check.")
    kinds = (documents.Kind.DOCX, documents.Kind.ODT) if track_changes else ()
    jobs = plan(paths, Path(output), to_folder=output.endswith(("/", "\\")), in_place=in_place, kinds=kinds)
    if not jobs:
        raise LowresError("Found no documents there.")
    refuse_to_overwrite((job.target for job in jobs), [*([choices] if choices else []), *(glossary or [])])
    entries = [entry for path in glossary or [] for entry in read_glossary(path)]
    restorer = find_restorer(spacy_lowres.load(pipeline))
    restorer = restorer.with_options(preserve=preserve and None, double_vowels=double_vowels or None, glossary=entries)
    options = documents.Options(kind=kind, encoding=encoding, columns=column or (), track_changes=track_changes)
    sources = [job.source for job in jobs]
    batch = Batch(sources, restorer, options, read_choices(choices, sources) if choices else {})

    gc.freeze()  # or each full collection walks the whole pipeline
    status, is_printing = 0, sys.stdout.isatty() and (diff or review or not destinations)
    with _progress(is_hidden=is_printing) as progress, listing(as_json=as_json) as list_finding:
        for source, target in progress.track(jobs, description="Files") if len(jobs) > 1 else jobs:
            name = "standard input" if source == STANDARD else str(source)
            try:
                opened, would_change = _open(source, progress), False
                if review:
                    would_change = _review(batch, source, opened, list_finding)
                elif only_looks:
                    would_change = _compare(partial(batch.restore, source), opened, name, show=diff)
                elif target in (source, Path(output)):
                    _write(partial(batch.restore, source), opened, Job(source, target), name, is_alone=len(jobs) == 1)
                else:
                    _write_into_folder(partial(batch.restore, source), opened, Output(target, source, choices), name)
                if would_change and check:
                    tell(f"{name}: would change.")
                    status = max(status, 1)
            except BrokenPipeError:
                raise
            except (LowresError, OSError) as error:
                tell(f"{name}: {_cause(error, name)}")
                status = 2
    raise typer.Exit(status)


def _write(run: Restore, opened: Opened, job: Job, name: str, *, is_alone: bool) -> None:
    if job.target != STANDARD:
        with new_file(job.target) as target, opened as source:  # Windows cannot replace a file that is still open
            outcome = run(source, target)
            refuse_to_convert(outcome.kind, *job)
    elif is_alone and not sys.stdout.isatty():
        with opened as source:
            outcome = run(source, sys.stdout.buffer)
    else:  # on a screen, or one after another, files have to share an encoding
        with opened as source, TemporaryFile() as restored:
            outcome = run(source, restored)
            if not outcome.encoding:
                raise LowresError(f"a {outcome.kind.value} file cannot be shown. Use --output, --in-place or --review.")
            lines = documents.lines(restored, outcome.output_encoding)
            sys.stdout.buffer.writelines(line.removeprefix(BYTE_ORDER_MARK).encode() for line in lines)
        _tell_notes(name, outcome.notes)
        return
    _tell_notes(name, outcome.notes_on_file)


def _write_into_folder(run: Restore, opened: Opened, output: Output, name: str) -> None:
    """The user has not named the file, and may have forgotten that it is there."""
    with new_file(output.path) as draft, opened as source:
        outcome = run(source, draft)
        draft.flush()
        is_written = output.is_outdated_by(Path(draft.name))
    if is_written:
        output.seal()
    _tell_notes(name, outcome.notes_on_file)


def _compare(run: Restore, opened: Opened, name: str, *, show: bool) -> bool:
    """Whether anything would change."""
    with opened as source, TemporaryFile() as original, TemporaryFile() as restored:
        shutil.copyfileobj(source, original)
        original.seek(0)
        outcome, has_changes = run(original, restored), False
        for line in documents.diff(original, restored, outcome, name):
            has_changes = True
            if show:
                sys.stdout.buffer.write(line.encode(errors="surrogateescape"))
    _tell_notes(name, outcome.notes)
    return has_changes


def _review(batch: Batch, path: Path, opened: Opened, list_finding: ListFinding) -> bool:
    """Whether anything would change."""
    has_changes = False
    with opened as source:
        document = batch.load(path, source)
        for finding in document.review(batch.restorer):
            list_finding(path, finding)
            has_changes |= finding.restored != finding.original
    _tell_notes(str(path), document.notes)
    return has_changes


def _tell_notes(name: str, notes: Iterable[str]) -> None:
    for note in notes:
        tell(f"{name}: {note}")


@contextmanager
def _open(path: Path, progress: Progress) -> Iterator[IO[bytes]]:
    if path == STANDARD:
        yield sys.stdin.buffer
        return
    with path.open("rb") as stream:
        task = progress.add_task(path.name, total=path.stat().st_size)
        try:
            yield progress.wrap_file(stream, task_id=task) if stream.seekable() else stream
        finally:
            progress.remove_task(task)


def _progress(*, is_hidden: bool) -> Progress:
    console = Console(stderr=True, soft_wrap=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    disable = is_hidden or not sys.stderr.isatty()
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=disable)


def _cause(error: Exception, name: str) -> str:
    if not isinstance(error, OSError):
        return str(error)
    return f"{error.strerror}." if error.filename in (None, name) else f"{error.strerror}: {error.filename}."
