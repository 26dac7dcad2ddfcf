"""No client holds up another. The service runs in a thread here, so that a test decides when a job ends."""

import json
import socket
from http.client import HTTPConnection
from threading import Event, Semaphore, Thread
from types import SimpleNamespace

import pytest

from spacy_lowres.pipeline.restorer import Restorer

httpx = pytest.importorskip("httpx")
uvicorn = pytest.importorskip("uvicorn")
PATIENCE = 20
HELD = "Taihoa. "


@pytest.fixture
def service(bundled, monkeypatch):
    """Work on a text that has HELD in it goes on only once `resume` is set."""
    from spacy_lowres.web.app import create_app

    state = SimpleNamespace(started=Semaphore(0), resume=Event(), blocks=0)
    review, restore, predict = Restorer.review, Restorer.restore, Restorer.predict

    def hold(text):
        if HELD in text:
            state.started.release()
            state.resume.wait(2 * PATIENCE)

    def held_review(self, texts):
        hold(texts[0])
        return review(self, texts)

    def held_restore(self, text):
        state.blocks += 1
        hold(text)
        return restore(self, text)

    monkeypatch.setattr(Restorer, "review", held_review)
    monkeypatch.setattr(Restorer, "restore", held_restore)
    monkeypatch.setattr(Restorer, "predict", lambda self, docs: hold(docs[0].text) or predict(self, docs))
    server = uvicorn.Server(uvicorn.Config(create_app({"mi": bundled("mi")}, None), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        state.port = listener.getsockname()[1]
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        with httpx.Client(base_url=f"http://127.0.0.1:{state.port}", trust_env=False, timeout=PATIENCE) as state.client:
            yield state
        state.resume.set()
        server.should_exit = server.force_exit = True
        thread.join(PATIENCE)


def send(service, path, **content):
    """Send a request, and do not wait for its answer."""
    request = service.client.build_request("POST", path, **content)
    connection = HTTPConnection("127.0.0.1", service.port, timeout=PATIENCE)
    connection.request("POST", path, request.read(), dict(request.headers))
    return connection


def test_long_jobs_do_not_hold_up_a_short_one(service):
    text = HELD + "te whanau " * 4000
    waiting = [send(service, path, json={"text": text}) for path in ["/api/analyze", "/api/restore"] * 4]
    assert all(service.started.acquire(timeout=PATIENCE) for _ in range(3))
    assert service.client.post("/api/restore", json={"text": "whanau"}).json()["text"] == "whānau"
    assert service.client.post("/api/restore-file", files={"file": ("a.csv", "te whanau")}).text.endswith("whānau")
    service.resume.set()
    assert json.load(waiting[-1].getresponse())["text"].endswith("whānau ")
    for connection in waiting:
        connection.close()


def test_dropped_uploads_give_up_their_turn(service):
    rows = "te whanau\n" * 6000
    for _ in range(3):
        dropped = send(service, "/api/restore-file", files={"file": ("a.csv", HELD + rows)})
        assert service.started.acquire(timeout=PATIENCE)
        dropped.close()
    assert service.client.post("/api/restore-file", files={"file": ("a.csv", rows)}).text.endswith("whānau\n")


def test_a_dropped_upload_is_not_worked_to_its_end(service, monkeypatch):
    from spacy_lowres.web import uploads

    restore, ended = uploads.restore, Event()

    def watched(*arguments, **options):
        try:
            return restore(*arguments, **options)
        finally:
            ended.set()

    monkeypatch.setattr(uploads, "restore", watched)
    rows = ("te whanau " * 100 + "\n") * 2000
    dropped = send(service, "/api/restore-file", files={"file": ("a.csv", HELD + rows)})
    assert service.started.acquire(timeout=PATIENCE)
    dropped.close()
    for _ in range(2):  # Once these are answered, the service has seen the client leave.
        service.client.get("/api/pipelines")
    service.resume.set()
    assert ended.wait(PATIENCE)
    assert service.blocks == 1
