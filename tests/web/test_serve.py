"""Starting and stopping the command."""

import signal
import socket
import sys

import pytest
import spacy

from spacy_lowres import LowresError
from spacy_lowres.cli.serve import serve

httpx = pytest.importorskip("httpx")


def test_a_busy_port_is_named(server):
    with pytest.raises(LowresError, match="another --port"):
        serve(port=server.port)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(LowresError, match='"web" extra'):
        serve()


@pytest.mark.parametrize("file", ["nodir/x", "."])
def test_a_feedback_file_that_cannot_be_written_is_refused_at_the_start(server, tmp_path, file):
    with pytest.raises(LowresError, match="Feedback cannot be saved"):
        serve(port=server.port, feedback=tmp_path / file)


def test_each_pipeline_gets_a_name_of_its_own(serving, tmp_path):
    here = tmp_path / "here"
    for folder, lang in {".": "xh", "a/model-best": "zu", "b/model-best": "ss", "c/ki": "nr"}.items():
        (here / folder).mkdir(parents=True)
        spacy.blank(lang).to_disk(here / folder)
    with serving(here, ".", "a/model-best", "b/model-best/", "./a/model-best", "c/ki", "ki") as server:
        pipelines = httpx.get(f"{server.url}/api/pipelines", trust_env=False).json()
    assert [(pipeline["name"], pipeline["lang"]) for pipeline in pipelines] == [
        ("here", "xh"),
        ("a/model-best", "zu"),
        ("b/model-best", "ss"),
        ("c/ki", "nr"),
        ("ki", "ki"),
    ]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_a_stalled_client_does_not_keep_the_service_alive(serving, tmp_path, stop):
    with serving(tmp_path, "el") as server, socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(b"POST /api/analyze HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
        assert b"100 Continue" in stalled.recv(100)
        server.process.send_signal(stop)
        server.process.wait(30)
    assert (tmp_path / "log").read_text("utf-8") == ""
