"""What the API takes and returns."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class _Request(BaseModel):
    # A misspelt option must not pass for its default.
    model_config = ConfigDict(extra="forbid")


class RestoreRequest(_Request):
    pipeline: str = Field("mi", description="A name from /api/pipelines.")
    text: str = Field(max_length=2_000_000, examples=["Kia ora, e te whanau"])
    preserve: bool = Field(True, description="Keep the marks that are there, or decide them afresh.")
    double_vowels: bool = Field(False, description="Turn Maaori into Māori.")


class Word(BaseModel):
    start: int = Field(description="Where it starts in the text that was sent, in code points.")
    end: int
    original: str
    restored: str
    confidence: float = Field(description="The probability that `restored` is right.")
    alternatives: list[str] = Field(description="Its other plausible spellings.")


class Restored(BaseModel):
    text: str
    changes: list[Word] = Field(description="The words that changed.")
    unchanged: list[Word] = Field(description="The words that did not, but have another plausible spelling.")


class AnalyzeRequest(_Request):
    pipeline: str = Field("mi", description="A name from /api/pipelines.")
    text: str = Field(max_length=100_000, examples=["Kei te haere nga tamariki."])


class Analysis(BaseModel):
    sentences: list[list[dict[str, Any]]] = Field(description="For each word: text, start, end and its annotations.")
    html: str = Field(description="The same as a gloss, to be styled by /gloss.css.")


class Pipeline(BaseModel):
    name: str
    lang: str
    restores: bool = Field(description="Whether it can restore marks, as well as analyse.")
    description: str
    license: str
    sources: list[dict[str, Any]] = Field(description="The data it learned from.")


class Feedback(_Request):
    message: str = Field(pattern=r"\S", max_length=10_000, examples=["Ka pai!"])
