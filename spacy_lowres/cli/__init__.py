"""The `spacy-lowres` command."""

import sys
from io import TextIOWrapper

import typer

from spacy_lowres.cli.analyze import analyze
from spacy_lowres.cli.corpus import convert, evaluate
from spacy_lowres.cli.info import info
from spacy_lowres.cli.report import tell
from spacy_lowres.cli.restore import restore
from spacy_lowres.cli.serve import serve
from spacy_lowres.cli.train import train
from spacy_lowres.errors import LowresError

app = typer.Typer(
    help="Macrons, accents, morphemes, tags and case for languages that the big toolkits pass by.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (restore, analyze, train, evaluate, convert, serve, info):
    app.command()(command)


def main() -> None:
    # Redirected on Windows, output would be in a code page that has no macrons.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="spacy-lowres")
    except LowresError as error:
        tell(f"spacy-lowres: {error}")
        sys.exit(2)
    except OSError as error:
        tell(f"spacy-lowres: {error.filename}: {error.strerror}." if error.filename else f"spacy-lowres: {error}")
        sys.exit(2)
