import os
import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def serving():
    """Runs the real command, on a free port, with one folder for its work, its temporary files and its messages."""
    pytest.importorskip("fastapi")

    @contextmanager
    def serve(folder, *pipelines):
        command = [sys.executable, "-m", "spacy_lowres", "serve", "--port", "0", *pipelines]
        environment = {**os.environ, "TMPDIR": str(folder)}
        with (
            (folder / "log").open("wb") as log,
            subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=log) as process,
        ):
            try:
                url = re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline().decode())
                yield SimpleNamespace(url=url[0], port=int(url[1]), folder=folder, process=process)
            finally:
                process.kill()

    return serve


@pytest.fixture(scope="session")
def server(serving, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("service"), "mi", "ki", "zu", "el") as server:
        yield server


@pytest.fixture
def client(server):
    with pytest.importorskip("httpx").Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client
