"""What the API takes and returns."""

from typing import Annotated, Any, Literal

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field, Json
from typing_extensions import TypedDict

from spacy_lowres.documents import SURE, Kind

MAX_TEXT = 2_000_000


class _Request(BaseModel):
    # A misspelt option must not pass for its default.
    model_config = ConfigDict(extra="forbid")


class _PipelineRequest(_Request):
    pipeline: str = Field(default="mi", description="A name from /api/pipelines.")


class RestorerOptions(_PipelineRequest):
    preserve: bool = Field(default=True, description="Keep the marks that are there, or decide them afresh.")
    double_vowels: bool = Field(default=False, description="Turn Maaori into Māori.")
    glossary: str = Field(
        default="", max_length=500_000, description="Words and phrases to spell just so, one on each line."
    )


class RestoreRequest(RestorerOptions):
    text: str = Field(max_length=MAX_TEXT, examples=["Kia ora, e te whanau"])


class FileRequest(RestorerOptions):
    file: UploadFile
    type: Kind | None = Field(None, description="By default, detected.")
    encoding: str | None = Field(None, description="The encoding that the file is in. By default, detected.")
    column: list[str] = Field([], description="Restore only this column of a table or sheet. Repeatable.")


class ChosenFileRequest(FileRequest):
    choices: Json[dict[int, str]] | None = Field(
        None, description='Spellings by the ids of a review with the same type, encoding and columns: {"8": "Hōne"}.'
    )


class RestoreFileRequest(ChosenFileRequest):
    track_changes: bool = Field(False, description="Write the changes as revisions, and the doubts as comments.")
    anchors: Json[dict[str, dict[str, str]]] | None = Field(
        None, description="By the name of each Markdown file that this one links to, its /api/anchors-of-file."
    )


# A book has tens of thousands of these, and dictionaries are made three times as fast as models.
class _Spelling(TypedDict):
    original: str
    restored: str
    confidence: Annotated[float, Field(description="The probability that `restored` is right.")]
    is_doubtful: Annotated[bool, Field(description=f"Whether that is below {SURE}.")]
    alternatives: Annotated[list[str], Field(description="Its other plausible spellings.")]


class Word(_Spelling):
    start: Annotated[int, Field(description="Where it starts in the text that was sent, in code points.")]
    end: int


class Finding(_Spelling):
    id: Annotated[int, Field(description="Its key in `choices`.")]
    part: Annotated[str, Field(description='Such as "header", "slide 3" or "Sheet1!B4"; empty for the body.')]
    line: Annotated[int, Field(description="From 1. In an Office file, a line is a paragraph.")]
    column: int
    before: Annotated[str, Field(description="Its sentence up to it, as restored.")]
    after: str


class OtherLanguage(BaseModel):
    pipeline: str | None = Field(description="The pipeline on offer that suits it, if any does.")


_LooksLike = Annotated[OtherLanguage | None, Field(description="Set if the text looks like another language.")]


class Restored(BaseModel):
    text: str
    changes: list[Word] = Field(description="The words that changed.")
    unchanged: list[Word] = Field(description="The words that did not, but have another plausible spelling.")
    other_language: _LooksLike


class Review(BaseModel):
    type: Kind
    encoding: str | None = Field(description="How the file was read. Office files have none.")
    sample: str = Field(description="A piece of it that a wrong encoding would spoil, if there is one.")
    headers: list[str] = Field(description="The names of its columns.")
    tracks_changes: bool = Field(description="Whether it can take `track_changes`.")
    notes: list[str] = Field(description="What its user should be told.")
    other_language: _LooksLike
    findings: list[Finding] = Field(description="Each word that would change or is in doubt, in order.")


class AnalyzeRequest(_PipelineRequest):
    text: str = Field(max_length=100_000, examples=["Kei te haere nga tamariki."])
    format: Literal["table", "conllu", "gloss"] | None = Field(None, description="The form of `formatted`.")
    width: int = Field(90, description="About how many characters fit on a line of `html`.")


class Analyzed(BaseModel):
    sentences: list[list[dict[str, Any]]] = Field(description="For each word: text, start, end and its annotations.")
    html: str = Field(description="The same as a gloss, to be styled by /gloss.css.")
    formatted: str | None = Field(description="The same as a tab-separated table, CoNLL-U or a gloss in plain text.")


class Pipeline(BaseModel):
    name: str
    lang: str
    label: str = Field(description="What the page calls it.")
    restores: bool = Field(description="Whether it can restore marks, as well as analyse.")
    double_vowels: bool = Field(description="Whether that option does anything in its language.")
    factories: list[str] = Field(description="The kinds of its components.")
    description: str
    license: str
    sources: list[dict[str, Any]] = Field(description="The data it learned from.")


class Feedback(_Request):
    message: str = Field(pattern=r"\S", max_length=10_000, examples=["Ka pai!"])
