"""The arguments that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from spacy_lowres import bundled
from spacy_lowres.errors import LowresError
from spacy_lowres.training.kinds import Format


def unambiguous(name: str | None) -> str | None:
    """The name of a pipeline, unless it could mean two."""
    if name and (clash := bundled.name_clash(name)):
        raise LowresError(clash)
    return name


def _language_code(code: str) -> str:
    if not re.fullmatch(r"[a-zA-Z][a-zA-Z0-9_-]*", code):
        raise LowresError(f"{code!r} is not a language's code, such as mi, kam or pt-BR.")
    return code


Pipeline = Annotated[
    str, typer.Argument(help="A bundled name such as mi, an installed pipeline, or a folder.", callback=unambiguous)
]
Lang = Annotated[
    str, typer.Option("--lang", "-l", help="The language's code. spaCy need not know it.", callback=_language_code)
]
GoldFiles = Annotated[list[Path], typer.Argument(help="Labelled files, or plain text with its marks.")]
FileFormat = Annotated[
    Format | None, typer.Option("--format", help="The files' format, if it is not recognised.", case_sensitive=False)
]
Encoding = Annotated[str | None, typer.Option(help="Read text in this encoding, such as mac-roman.")]
