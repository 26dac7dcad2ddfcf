"""The work behind the endpoints for files."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import PureWindowsPath
from tempfile import TemporaryFile
from typing import IO, Any, cast
from urllib.parse import quote
from zipfile import BadZipFile, ZipFile

from fastapi.responses import Response, StreamingResponse

from spacy_lowres import documents
from spacy_lowres.errors import naming
from spacy_lowres.web.jobs import stoppable
from spacy_lowres.web.schemas import ChosenFileRequest, FileRequest, Finding, RestoreFileRequest, Review
from spacy_lowres.web.service import Service

_BLOCK = 1 << 20
_NOT_ASCII = re.compile(r"[^\0-\x7f\ufeff]")
_AROUND_SAMPLE = 40


def review(service: Service, asked: FileRequest) -> Review:
    restorer = stoppable(service.restorer(asked))
    with naming(_name(asked)):
        document = _load(asked)
        findings = [cast(Finding, finding._asdict()) for finding in document.review(restorer)]
        return Review(
            type=document.kind,
            encoding=document.encoding,
            sample=_sample(_source(asked), document.encoding) if document.encoding else "",
            headers=document.headers(),
            tracks_changes=document.tracks_changes,
            notes=document.notes,
            other_language=service.other_language(document.opening, asked.pipeline),
            findings=findings,
        )


def restore(service: Service, asked: RestoreFileRequest) -> Response:
    restorer = stoppable(service.restorer(asked))
    with naming(_name(asked)):
        restored = TemporaryFile()  # noqa: SIM115 - closed once it is sent
        document = _load(asked, track_changes=asked.track_changes, anchors=asked.anchors or {})
        outcome = document.restore(restored, restorer, asked.choices)
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(_name(asked), safe='')}",
        "Content-Length": str(restored.seek(0, 2)),
        "X-Document-Type": outcome.kind.value,
        "X-Encoding": outcome.encoding or "",
        "X-Output-Encoding": outcome.output_encoding or "",
        "X-Notes": quote("\n".join(outcome.notes_on_file)),
    }
    return StreamingResponse(_send_and_close(restored), headers=headers, media_type="application/octet-stream")


def anchors(service: Service, asked: ChosenFileRequest) -> dict[str, str]:
    restorer = stoppable(service.restorer(asked))
    with naming(_name(asked)):
        return _load(asked).renamed_anchors(restorer, asked.choices)


def unpacked_size(asked: FileRequest) -> int:
    """A small Word file can hold a great deal of text."""
    try:
        return sum(part.file_size for part in ZipFile(_source(asked)).infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        return asked.file.size or 0


def _name(asked: FileRequest) -> str:
    return PureWindowsPath(asked.file.filename or "").name or "document"


def _source(asked: FileRequest) -> IO[bytes]:
    source = asked.file.file._file  # type: ignore[attr-defined]  # its wrapper lacks seekable() in Python 3.10
    source.seek(0)
    return source


def _load(asked: FileRequest, **more: Any) -> documents.Document:
    options = documents.Options(kind=asked.type, encoding=asked.encoding, columns=asked.column, **more)
    return documents.load(_source(asked), _name(asked), options)


def _sample(source: IO[bytes], encoding: str) -> str:
    text = source.read(_BLOCK).decode(encoding, "ignore")
    if not (letter := _NOT_ASCII.search(text)):
        return ""
    before = text[max(letter.start() - _AROUND_SAMPLE, 0) : letter.start()].rpartition("\n")[2]
    after = text[letter.start() : letter.end() + _AROUND_SAMPLE].partition("\n")[0]
    return " ".join((before + after).split())


def _send_and_close(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _BLOCK), b"")
