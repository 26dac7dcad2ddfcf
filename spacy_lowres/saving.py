"""The one way to put a file or a folder on disk: the old one stays until the new one is whole."""

import filecmp
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from stat import S_ISREG
from threading import current_thread, main_thread
from typing import IO

from spacy_lowres.errors import LowresError

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes become the file's, if the block ends well and they differ from what is there.

    A file that was there keeps its links, owner, permissions and extended attributes.
    """
    with suppress(FileNotFoundError):
        path.stat()  # raises for a link that leads to itself
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        with path.open("wb") as device:  # a pipe or device cannot be replaced, and a read-only file raises here
            yield device
        return
    with _draft(path, path.resolve().parent) as folder:
        draft = folder / path.name
        with draft.open("wb") as stream:
            yield stream
        if path.exists() and filecmp.cmp(path, draft, shallow=False):
            return
        _flush(draft)
        with _uninterrupted():
            if not path.exists() or _stands_in(draft, path):
                draft.replace(path.resolve())
            else:
                _write_over(path, draft)


@contextmanager
def new_folder(path: Path, *, keep_others: bool = False) -> Iterator[Path]:
    """An empty folder whose contents become those of `path`, if the block ends well.

    With `keep_others`, whatever is there under other names stays.
    """
    is_new = not path.exists()
    # A folder that exists is kept itself: it may be a mount point, a link, or where someone's shell stands.
    with _draft(path, path.resolve().parent if is_new else path) as folder:
        new, old = folder / "new", folder / "old"
        new.mkdir()
        old.mkdir()
        yield new
        for file in filter(Path.is_file, new.rglob("*")):
            _flush(file)
        if is_new:
            new.rename(path.resolve())
            return
        replaced = [e for e in path.iterdir() if (new / e.name).exists() or not (keep_others or e == folder)]
        moves = [(entry, old / entry.name) for entry in replaced] + [(e, path / e.name) for e in new.iterdir()]
        with _uninterrupted(), ExitStack() as undo:
            for source, target in moves:
                source.rename(target)
                undo.callback(target.rename, source)
            undo.pop_all()


def refuse_to_overwrite(
    outputs: Iterable[Path], inputs: Iterable[Path], advice: str = "Choose another --output."
) -> None:
    """Raise if an output is an input under any name. The path "-" is standard input, or standard output."""
    taken = {_identity(path, 0) for path in inputs} - {None}
    for path in outputs:
        if _identity(path, 1) in taken:
            raise LowresError(f"{'Standard output' if str(path) == '-' else path} is one of the inputs. {advice}")


def _identity(path: Path, descriptor: int) -> tuple[int, int] | None:
    with suppress(OSError):
        if S_ISREG((status := os.fstat(descriptor) if str(path) == "-" else path.stat()).st_mode):
            return status.st_dev, status.st_ino
    return None


@contextmanager
def _draft(path: Path, parent: Path) -> Iterator[Path]:
    """A private folder to prepare `path` in, which goes however the block ends, even by `kill`."""
    folder = parent / f".{token_hex(8)}.part"
    missing = [above for above in folder.parents if not above.exists()]
    with _on_stop_signals(_stop):
        try:
            parent.mkdir(parents=True, exist_ok=True)
            folder.mkdir(0o700)
            yield folder
        except OSError as error:
            if error.errno and (error.filename is None or folder.name in str(error.filename)):
                error.filename = str(path)
            raise
        finally:
            with _uninterrupted(), suppress(OSError):
                shutil.rmtree(folder, ignore_errors=True)
                for made in missing:  # empty only after a failure
                    made.rmdir()


def _stop(number: int) -> None:
    raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)


def _stands_in(draft: Path, path: Path) -> bool:
    """Give the draft all that the file has besides its bytes. Where that cannot be done, it may not take its name."""
    status = path.stat()
    if status.st_nlink > 1 or sys.platform != "linux":
        return False
    try:
        os.chown(draft, status.st_uid, status.st_gid)
        shutil.copystat(path, draft)
    except OSError:
        return False
    draft.touch()
    return not os.path.ismount(path)


def _write_over(path: Path, draft: Path) -> None:
    """The part beyond the old end goes first, so a full disk shows while the old bytes are still whole."""
    size = path.stat().st_size
    try:
        _copy_from(size, draft, path)
    except OSError:
        os.truncate(path, size)
        raise
    try:
        _copy_from(0, draft, path)
        os.truncate(path, draft.stat().st_size)
    except OSError as error:
        kept = draft.rename(path.resolve().with_name(f"{token_hex(4)}-{path.name}"))
        raise LowresError(f"{path} is only partly written ({error.strerror}). The whole of it is in {kept}.") from None


def _copy_from(offset: int, draft: Path, path: Path) -> None:
    with draft.open("rb") as new, path.open("r+b") as file:
        new.seek(offset)
        file.seek(offset)
        shutil.copyfileobj(new, file)
    _flush(path)


def _flush(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and its like until the block has ended."""
    received: list[int] = []
    try:
        with _on_stop_signals(received.append):
            yield
    finally:
        for number in received:
            signal.raise_signal(number)


@contextmanager
def _on_stop_signals(handle: Callable[[int], None]) -> Iterator[None]:
    with ExitStack() as handlers:
        for number in _STOP_SIGNALS if current_thread() is main_thread() else ():
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                handlers.callback(signal.signal, number, signal.signal(number, lambda number, _: handle(number)))
        yield
