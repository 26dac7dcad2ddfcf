import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real command, on a free port, with one folder for its work, its temporary files and its messages."""
    pytest.importorskip("fastapi")
    folder = tmp_path_factory.mktemp("service")
    command = [sys.executable, "-m", "spacy_lowres", "serve", "--port", "0", "mi", "el"]
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, "TMPDIR": str(folder)},
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        ) as process,
    ):
        try:
            yield SimpleNamespace(
                url=re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0], folder=folder
            )
        finally:
            process.terminate()
