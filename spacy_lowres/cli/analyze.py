"""`spacy-lowres analyze`."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import spacy_lowres
from spacy_lowres import documents
from spacy_lowres.cli.arguments import Encoding, Pipeline
from spacy_lowres.documents.jobs import STANDARD
from spacy_lowres.errors import naming
from spacy_lowres.saving import new_file, refuse_to_overwrite

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


class Layout(str, Enum):
    CONLLU = "conllu"
    JSONL = "jsonl"
    TABLE = "table"


def analyze(
    pipeline: Pipeline,
    files: Annotated[list[Path] | None, typer.Argument(help="Text or Word files. By default, standard input.")] = None,
    layout: Annotated[Layout, typer.Option("--format", "-f", case_sensitive=False)] = Layout.CONLLU,
    output: Annotated[Path, typer.Option("--output", "-o", help="By default, standard output.")] = STANDARD,
    encoding: Encoding = None,
) -> None:
    """Write each word's tags, morphemes and case, in UTF-8."""
    from spacy_lowres.pipeline.output_formats import as_conllu, as_jsonl, as_table

    paths = files or [STANDARD]
    refuse_to_overwrite([output], paths)
    nlp = spacy_lowres.load(pipeline)
    write = {Layout.CONLLU: as_conllu, Layout.JSONL: as_jsonl, Layout.TABLE: as_table}[layout]
    with nullcontext(sys.stdout.buffer) if output == STANDARD else new_file(output) as target:
        target.writelines(map(str.encode, write(doc for path in paths for doc in _docs(nlp, path, encoding))))


def _docs(nlp: "Language", path: Path, encoding: str | None) -> Iterator["Doc"]:
    from spacy_lowres.diacritics.reading import text_blocks

    name = "standard input" if path == STANDARD else path
    with naming(name), nullcontext(sys.stdin.buffer) if path == STANDARD else path.open("rb") as stream:
        for block in text_blocks(documents.read(stream, path.name, encoding)):
            # Each block's words are forgotten once it is written, which keeps memory flat.
            with nlp.memory_zone():
                yield nlp(block)
