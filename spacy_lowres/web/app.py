"""The routes."""

from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, Form, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from spacy.language import Language
from starlette.requests import ClientDisconnect

from spacy_lowres import display
from spacy_lowres.diacritics.glossary_file import parse_glossary
from spacy_lowres.errors import LowresError
from spacy_lowres.web import languagetool, schemas, uploads
from spacy_lowres.web.feedback import FeedbackFile
from spacy_lowres.web.guard import Guard
from spacy_lowres.web.jobs import Queues
from spacy_lowres.web.service import Service

_STATIC = Path(__file__).with_name("static")
_UPLOAD = Form(media_type="multipart/form-data")
# In place of pydantic's words for these kinds of error.
_PROBLEMS = {
    "string_too_long": "The {field} is over the limit of {max_length:,} characters.",
    "string_pattern_mismatch": "The {field} is empty.",
    "missing": "The {field} is missing.",
    "extra_forbidden": "There is no field {field!r}. /docs lists them.",
}


def create_app(pipelines: Mapping[str, Language], feedback: FeedbackFile) -> FastAPI:
    """Serve these pipelines, by these names, and no others."""
    # FastAPI's own docs pages load their scripts from the internet.
    app = FastAPI(title="spacy_lowres", version=version("spacy-lowres"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard)
    app.add_exception_handler(LowresError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=400))  # nobody to tell, nothing to log
    service = Service(pipelines)
    # A pipeline analyses one text at a time, so a second long one would only get ahead of a short one.
    texts, files, analyses = Queues(at_once=2), Queues(at_once=2), Queues(at_once=1)

    def answer(work: Callable[..., BaseModel], *arguments: Any) -> Callable[[], Response]:
        """A job that also writes its JSON, which would otherwise be done where it holds up every request."""
        return lambda: Response(work(*arguments).model_dump_json(), media_type="application/json")

    @app.get("/api/pipelines")
    def list_pipelines() -> list[schemas.Pipeline]:
        """The pipelines on offer, with their licences and sources."""
        return service.pipelines()

    @app.post("/api/restore", response_model=schemas.Restored)
    async def restore(asked: schemas.RestoreRequest, request: Request) -> Response:
        """Put the macrons or accents into a text."""
        return await texts.run(answer(service.restore, asked), len(asked.text) + len(asked.glossary), request)

    @app.post("/api/analyze", response_model=schemas.Analyzed)
    async def analyze(asked: schemas.AnalyzeRequest, request: Request) -> Response:
        """Split a text into sentences and words, with their lemmas, tags, morphemes and features."""
        return await analyses.run(answer(service.analyze, asked), len(asked.text), request)

    @app.post("/api/review-file", response_model=schemas.Review)
    async def review_file(asked: Annotated[schemas.FileRequest, _UPLOAD], request: Request) -> Response:
        """List the words of a document that would change or are in doubt."""
        return await files.run(answer(uploads.review, service, asked), uploads.unpacked_size(asked), request)

    @app.post("/api/restore-file", response_class=StreamingResponse)
    async def restore_file(asked: Annotated[schemas.RestoreFileRequest, _UPLOAD], request: Request) -> Response:
        """Restore a document and return it. The headers X-Document-Type, X-Encoding and X-Output-Encoding say how it
        was read and written, and X-Notes, percent-encoded, what its user should be told."""
        return await files.run(lambda: uploads.restore(service, asked), uploads.unpacked_size(asked), request)

    @app.post("/api/anchors-of-file")
    async def list_anchors(asked: Annotated[schemas.ChosenFileRequest, _UPLOAD], request: Request) -> dict[str, str]:
        """The anchors that restoring a Markdown file's headings would change, with their new names."""
        return await files.run(lambda: uploads.anchors(service, asked), uploads.unpacked_size(asked), request)

    @app.post("/api/read-glossary", openapi_extra={"requestBody": {"content": {"*/*": {"schema": {}}}}})
    async def read_glossary(request: Request, name: str = "glossary.txt") -> list[str]:
        """The entries of a text file, CSV or custom dictionary. Send it as the body, and its name in the address."""
        data = await request.body()  # As a form's file, a large one would be put on disk.
        return await texts.run(lambda: parse_glossary(data, name), len(data), request)

    @app.post("/api/feedback", status_code=204)
    def add_feedback(asked: schemas.Feedback) -> None:
        """Leave an anonymous message for whoever runs this service."""
        feedback.add(asked.message)

    app.include_router(languagetool.routes(service, texts))
    app.get("/", include_in_schema=False)(lambda: FileResponse(_STATIC / "index.html"))
    app.get("/docs", include_in_schema=False)(lambda: FileResponse(_STATIC / "docs.html"))
    app.get("/gloss.css", include_in_schema=False)(lambda: Response(display.STYLE, media_type="text/css"))
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app


def _refuse(_: Request, error: Exception) -> Response:
    """Every refusal is one line under "detail". FastAPI's own would send the user's whole text back."""
    if not isinstance(error, RequestValidationError):
        return JSONResponse({"detail": str(error)}, 400)
    return JSONResponse({"detail": " ".join(map(_in_plain_words, error.errors()))}, 422)


def _in_plain_words(problem: Mapping[str, Any]) -> str:
    field = ".".join(part for part in problem["loc"][1:] if isinstance(part, str))[:40] or "request"
    wording = _PROBLEMS.get(problem["type"], "The {field} is not valid: {cause}.")
    return wording.format_map({**problem.get("ctx", {}), "field": field, "cause": problem["msg"]})
