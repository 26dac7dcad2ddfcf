"""Whatever fails or interrupts, the old file or folder stays until the new one is whole."""

import os
import resource
import signal
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import pytest
import spacy

from spacy_lowres.saving import new_file, new_folder
from spacy_lowres.training.release import save


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder="."):
    return {str(path): path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


@contextmanager
def disk_that_holds(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("new", [b"new", b"new and longer"])
@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_a_file_keeps_its_links_owner_permissions_and_attributes(link, new):
    file = Path("a")
    file.write_bytes(b"older")
    file.chmod(0o640)
    owner = (1234, 1235) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(file, *owner)
    os.setxattr(file, "user.tag", b"red")
    if link:
        link("a", "b")
    with new_file(Path("b" if link else "a")) as stream:
        stream.write(new)
    assert contents() == dict.fromkeys("ab" if link else "a", new)
    assert (file.stat().st_uid, file.stat().st_gid, file.stat().st_mode & 0o777) == (*owner, 0o640)
    assert os.getxattr(file, "user.tag") == b"red"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_old_and_no_draft(number, request):
    # A job in the background starts with some of these ignored.
    request.addfinalizer(partial(signal.signal, number, signal.signal(number, signal.SIG_DFL)))
    Path("a").write_bytes(b"old")
    with pytest.raises((SystemExit, KeyboardInterrupt)), new_file(Path("a")) as stream, new_folder(Path()) as folder:
        stream.write(b"new")
        (folder / "a").write_bytes(b"new")
        signal.raise_signal(number)
    assert contents() == {"a": b"old"}


def test_a_full_disk_leaves_the_old_pipeline(bundled):
    spacy.blank("mi").to_disk("p")
    before, nlp = contents(), bundled("ki")
    with disk_that_holds(100_000), pytest.raises(OSError, match="'p'"):
        save(nlp, Path("p"))
    assert contents() == before


def test_a_full_disk_leaves_a_file_with_several_names_as_it_was():
    Path("a").write_bytes(b"old")
    os.link("a", "b")
    with pytest.raises(OSError), ExitStack() as full, new_file(Path("a")) as stream:
        stream.write(b"new" * 100)
        stream.flush()
        full.enter_context(disk_that_holds(100))
    assert contents() == {"a": b"old", "b": b"old"}


@pytest.mark.parametrize(("keep_others", "kept"), [(False, {}), (True, {"p/notes": b"mine"})])
def test_a_folder_is_replaced(keep_others, kept):
    for content in (b"old", b"new"):
        with new_folder(Path("p"), keep_others=keep_others) as folder:
            (folder / "part").mkdir()
            (folder / "part" / content.decode()).write_bytes(content)
        if content == b"old":
            Path("p/notes").write_bytes(b"mine")
    assert contents() == {"p": False, "p/part": False, "p/part/new": b"new", **kept}
