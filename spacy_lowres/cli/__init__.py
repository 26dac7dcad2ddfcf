"""The `spacy-lowres` command."""

import sys

import typer

from spacy_lowres.cli.restore import restore
from spacy_lowres.cli.serve import serve
from spacy_lowres.errors import LowresError

app = typer.Typer(
    help="Macrons, accents, morphemes, tags and case for languages that the big toolkits pass by.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (restore, serve):
    app.command()(command)


def main() -> None:
    try:
        app(prog_name="spacy-lowres")
    except LowresError as error:
        print(f"spacy-lowres: {error}", file=sys.stderr)
        sys.exit(2)
