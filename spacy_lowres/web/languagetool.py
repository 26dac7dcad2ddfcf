"""The LanguageTool protocol, through which word processors and editors underline missing marks as you type."""

import json
import re
from bisect import bisect_left
from collections.abc import Mapping
from importlib.metadata import version
from itertools import accumulate, pairwise
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse, Response
from pydantic import BaseModel, ValidationError

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents.review import Word, words
from spacy_lowres.documents.runs import Edit, Run, text_of
from spacy_lowres.errors import LowresError
from spacy_lowres.pipeline.restorer import Restorer
from spacy_lowres.web.jobs import Queues
from spacy_lowres.web.schemas import MAX_TEXT, RestorerOptions
from spacy_lowres.web.service import Service, language_name

# Māori is mostly written inside English, and many clients offer only the languages that LanguageTool itself has.
_ENGLISH = {"en-NZ": "New Zealand", "en-AU": "Australia", "en-GB": "GB", "en-US": "US"}
# A rule's id, description and message. There are two, so that a client can switch the doubts off.
_SURE = "MISSING_MARK", "Missing macron or accent", "This word is spelled “{}”."
_DOUBTFUL = "DOUBTFUL_MARK", "Possibly missing macron or accent", "This may be “{}”, depending on what you mean."
_CATEGORY = {"id": "TYPOS", "name": "Possible typo"}
# LibreOffice 7.4 sends the text as it is, with any & or % in it.
_UNESCAPED = re.compile(r"(?s)text=(?P<text>.*)&language=(?P<language>[\w-]+)")
_SOFTWARE = {"name": "spacy_lowres", "version": version("spacy-lowres"), "apiVersion": 1}


class _Piece(BaseModel):
    text: str = ""
    markup: str = ""
    interpretAs: str = ""


class _Data(BaseModel):
    text: str = ""
    annotation: list[_Piece] = []


class _Language(NamedTuple):
    name: str
    pipeline: str


def routes(service: Service, queues: Queues) -> APIRouter:
    router = APIRouter(prefix="/v2", include_in_schema=False)
    languages = _languages(service)

    @router.get("/languages")
    def list_languages() -> list[dict[str, str]]:
        return [{"name": name, "code": code.split("-")[0], "longCode": code} for code, (name, _) in languages.items()]

    @router.api_route("/check", methods=["GET", "POST"])
    async def check(request: Request) -> Response:
        fields = {**request.query_params, **await _form(request)}
        size = len(fields.get("text", fields.get("data", "")))
        try:
            body = await queues.run(lambda: json.dumps(_check(service, languages, fields)), size, request)
        except LowresError as error:
            return PlainTextResponse(f"Error: {error}", 400)  # Clients show a refusal only if it is not JSON.
        return Response(body, media_type="application/json")

    return router


async def _form(request: Request) -> dict[str, str]:
    if request.headers.get("content-type", "").startswith("multipart/"):
        return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}
    body = (await request.body()).decode(errors="replace")
    if " " in body and (unescaped := _UNESCAPED.match(body)):
        return unescaped.groupdict()
    return dict(parse_qsl(body, keep_blank_values=True))


def _languages(service: Service) -> dict[str, _Language]:
    """By code. The first pipeline of a language checks it."""
    languages: dict[str, _Language] = {}
    for pipeline in service.pipelines():
        if pipeline.restores:
            languages.setdefault(pipeline.lang, _Language(language_name(pipeline.lang), pipeline.name))
    if maori := languages.get("mi"):
        for code, region in _ENGLISH.items():
            languages[code] = _Language(f"English ({region})", maori.pipeline)
    return languages


def _check(service: Service, languages: Mapping[str, _Language], fields: Mapping[str, str]) -> dict[str, Any]:
    sent, runs = _read(fields)
    if len(sent) > MAX_TEXT:
        raise LowresError(f"The text is over the limit of {MAX_TEXT:,} characters.")
    code = _code(fields.get("language", "auto"), text_of(runs), service, languages)
    # Offsets are in UTF-16, where each of these characters counts twice.
    doubles = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", sent)]
    matches = []
    for word in _missing_marks(runs, service.restorer(RestorerOptions(pipeline=languages[code].pipeline))):
        # A word that markup cuts up is corrected piece by piece, so that the markup stays.
        for edit in word.edits:
            if edit.text != edit.old:
                start = edit.run.place.start + edit.start
                matches.append(_match(word, edit, start + bisect_left(doubles, start)))
    language = {"name": languages[code].name, "code": code}
    return {"software": _SOFTWARE, "language": {**language, "detectedLanguage": language}, "matches": matches}


def _read(fields: Mapping[str, str]) -> tuple[str, list[Run]]:
    """All that was sent, and its prose as runs whose places are ranges in that."""
    try:
        data = _Data(text=fields["text"]) if "text" in fields else _Data.model_validate_json(fields.get("data", ""))
    except ValidationError:
        raise LowresError('Send either "text", or "data" as JSON with a list under "annotation".') from None
    pieces = data.annotation or [_Piece(text=data.text)]
    sources = [piece.text or piece.markup for piece in pieces]
    places = (range(*ends) for ends in pairwise(accumulate(map(len, sources), initial=0)))
    return "".join(sources), [
        Run(piece.text, place) if piece.text else Run(piece.interpretAs)
        for piece, place in zip(pieces, places, strict=True)
    ]


def _code(asked: str, text: str, service: Service, languages: Mapping[str, _Language]) -> str:
    """The language on offer that a code such as mi-NZ, en or auto stands for."""
    asked = asked.lower().replace("_", "-")
    if asked == "auto" and languages:
        likeliest = service.likeliest(text)
        return next((code for code in languages if languages[code].pipeline == likeliest), next(iter(languages)))
    fitting = [code for code in languages if code.lower().split("-")[0] == asked.split("-")[0]]
    if not fitting:
        raise LowresError(f"The language {asked[:40]!r} is not checked here. Choose from: {', '.join(languages)}.")
    return max(fitting, key=lambda code: code.lower() == asked)


def _missing_marks(runs: list[Run], restorer: Restorer) -> list[Word]:
    found = {word.id: word for word in words(runs, restorer) if word.choice.restored != word.choice.original}
    # A restorer trusts the bare words of a writer who uses marks, so one accepted correction would hide the next.
    if not text_of(runs).isascii():
        for word in words(runs, restorer.with_options(preserve=False)):
            if not word.is_doubtful and word.choice.original == strip_marks(word.choice.original):
                found.setdefault(word.id, word)
    return [found[start] for start in sorted(found)]


def _match(word: Word, edit: Edit, offset: int) -> dict[str, Any]:
    finding = word.finding(line=0, column=0)
    others = [other for other in finding.alternatives if other != finding.original and len(word.edits) == 1]
    sentence = finding.before + finding.original + finding.after
    rule, description, message = _DOUBTFUL if finding.is_doubtful else _SURE
    return {
        "message": message.format(finding.restored),
        "shortMessage": description,
        "offset": offset,
        "length": _units(edit.old),
        "replacements": [{"value": value} for value in (edit.text, *others)],
        "context": {"text": sentence, "offset": _units(finding.before), "length": _units(finding.original)},
        "sentence": sentence,
        "rule": {"id": rule, "description": description, "issueType": "misspelling", "category": _CATEGORY},
    }


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
