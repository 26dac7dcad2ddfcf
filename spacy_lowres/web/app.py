"""The routes."""

from collections.abc import Iterator, Mapping
from functools import partial
from importlib.metadata import version
from inspect import signature
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryFile
from typing import IO, Annotated
from urllib.parse import quote
from zipfile import BadZipFile, ZipFile

from fastapi import FastAPI, Form, Request, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response, StreamingResponse
from fastapi.staticfiles import StaticFiles
from spacy.language import Language

from spacy_lowres import display, documents
from spacy_lowres.errors import LowresError
from spacy_lowres.web.feedback import FeedbackFile
from spacy_lowres.web.guard import FILE_ENDPOINT, Guard
from spacy_lowres.web.jobs import Queues, stoppable
from spacy_lowres.web.schemas import Analysis, AnalyzeRequest, Feedback, Pipeline, Restored, RestoreRequest
from spacy_lowres.web.service import Service

_STATIC = Path(__file__).with_name("static")


def create_app(pipelines: Mapping[str, Language], feedback: FeedbackFile) -> FastAPI:
    """Serve these pipelines, by these names, and no others."""
    # FastAPI's own docs pages load their scripts from the internet.
    app = FastAPI(title="spacy_lowres", version=version("spacy-lowres"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard)
    app.add_exception_handler(LowresError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    service = Service(pipelines)
    # A pipeline analyses one text at a time, so a second long one would only get ahead of a short one.
    texts, files, analyses = Queues(at_once=2), Queues(at_once=2), Queues(at_once=1)

    @app.get("/api/pipelines")
    def list_pipelines() -> list[Pipeline]:
        """The pipelines on offer, with their licences and sources."""
        return service.pipelines()

    @app.post("/api/restore", response_model=Restored)
    async def restore(asked: RestoreRequest, request: Request) -> Response:
        """Put the macrons or accents into a text."""
        body = await texts.run(lambda: service.restore(asked).model_dump_json(), len(asked.text), request)
        return Response(body, media_type="application/json")

    @app.post("/api/analyze", response_model=Analysis)
    async def analyze(asked: AnalyzeRequest, request: Request) -> Response:
        """Split a text into sentences and words, with their tags, morphemes and case."""
        body = await analyses.run(lambda: service.analyze(asked).model_dump_json(), len(asked.text), request)
        return Response(body, media_type="application/json")

    @app.post(FILE_ENDPOINT, response_class=StreamingResponse)
    async def restore_file(
        request: Request,
        file: UploadFile,
        pipeline: Annotated[str, Form(description="A name from /api/pipelines.")] = "mi",
        type: Annotated[documents.Kind | None, Form(description="By default, detected.")] = None,
        encoding: Annotated[str | None, Form(description="By default, detected.")] = None,
        column: Annotated[
            list[str] | None, Form(description="Restore only this column of a table. Repeatable.")
        ] = None,
        preserve: Annotated[bool, Form()] = True,
        double_vowels: Annotated[bool, Form()] = False,
    ) -> Response:
        """Restore a document and return it. The headers X-Document-Type, X-Encoding and X-Output-Encoding say how it
        was read and written."""
        # A misspelt option must not pass for its default.
        if unknown := (await request.form()).keys() - signature(restore_file).parameters.keys():
            raise LowresError(f"There is no field {min(unknown)[:40]!r}. /docs lists them.")
        restorer = service.restorer(pipeline, preserve=preserve, double_vowels=double_vowels)
        name = PureWindowsPath(file.filename or "").name or "document"
        options = documents.Options(kind=type, encoding=encoding, columns=column or ())
        source = file.file._file  # type: ignore[attr-defined]  # its wrapper lacks seekable() in Python 3.10
        restored = TemporaryFile()  # noqa: SIM115 - closed once it is sent
        try:
            job = partial(documents.restore, source, restored, stoppable(restorer), name, options)
            outcome = await files.run(job, _unpacked_size(source), request)
        except LowresError as error:
            restored.close()
            raise LowresError(f"{name}: {error}") from None
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
            "Content-Length": str(restored.seek(0, 2)),
            "X-Document-Type": outcome.kind.value,
            "X-Encoding": outcome.encoding or "",
            "X-Output-Encoding": outcome.output_encoding or "",
        }
        return StreamingResponse(_send_and_close(restored), headers=headers, media_type="application/octet-stream")

    @app.post("/api/feedback", status_code=204)
    def add_feedback(request: Feedback) -> None:
        """Leave an anonymous message for whoever runs this service."""
        feedback.add(request.message)

    app.get("/", include_in_schema=False)(lambda: FileResponse(_STATIC / "index.html"))
    app.get("/docs", include_in_schema=False)(lambda: FileResponse(_STATIC / "docs.html"))
    app.get("/gloss.css", include_in_schema=False)(lambda: Response(display.STYLE, media_type="text/css"))
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app


def _refuse(_: Request, error: Exception) -> Response:
    """Every refusal is one line under "detail". FastAPI's own would send the user's whole text back."""
    if not isinstance(error, RequestValidationError):
        return JSONResponse({"detail": str(error)}, 400)
    problems = (f"{'.'.join(map(str, problem['loc'][1:])) or 'body'}: {problem['msg']}." for problem in error.errors())
    return JSONResponse({"detail": " ".join(problems)}, 422)


def _unpacked_size(file: IO[bytes]) -> int:
    """A small Word file can hold a great deal of text."""
    try:
        return sum(part.file_size for part in ZipFile(file).infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        return file.seek(0, 2)
    finally:
        file.seek(0)


def _send_and_close(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 1 << 20), b"")
