"""`spacy-lowres analyze`."""

import gc
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from enum import Enum
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from unicodedata import normalize

import typer

import spacy_lowres
from spacy_lowres import documents
from spacy_lowres.cli.arguments import Encoding, Pipeline
from spacy_lowres.documents.jobs import STANDARD
from spacy_lowres.errors import LowresError, naming
from spacy_lowres.saving import new_file, refuse_to_overwrite

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


# Past this many distinct strings, each block's new words are forgotten once it is written, which keeps memory flat.
_MOST_STRINGS = 200_000
_LINE_END = re.compile(r"\r\n?|\n")


class Layout(str, Enum):
    CONLLU = "conllu"
    JSONL = "jsonl"
    TABLE = "table"
    TIERS = "tiers"
    TOOLBOX = "toolbox"
    FLEXTEXT = "flextext"
    LATEX = "latex"


_INTERLINEAR = (Layout.TIERS, Layout.TOOLBOX, Layout.FLEXTEXT, Layout.LATEX)
_NOT_WRITTEN = (".docx", ".doc", ".odt", ".pdf", ".xlsx", ".ods", ".csv", ".html", ".eaf", ".spacy")
_BY_SUFFIX = {".jsonl": Layout.JSONL, ".flextext": Layout.FLEXTEXT, ".tex": Layout.LATEX}


def analyze(
    pipeline: Pipeline,
    files: Annotated[
        list[Path] | None, typer.Argument(help="Text, Word, Toolbox, FLEx or ELAN files. By default, standard input.")
    ] = None,
    layout: Annotated[
        Layout | None,
        typer.Option("--format", "-f", case_sensitive=False, help="By default conllu, or as the output's name says."),
    ] = None,
    target_name: Annotated[str, typer.Option("--output", "-o", help="By default, standard output.")] = "-",
    encoding: Encoding = None,
) -> None:
    """Write each word's tags, morphemes, glosses and case, in UTF-8."""
    from spacy_lowres.pipeline import interlinear_formats, output_formats

    paths, output = files or [STANDARD], Path(target_name)
    refuse_to_overwrite([output], paths)
    if target_name.endswith(("/", "\\")) or output.is_dir() or output.suffix.lower() in _NOT_WRITTEN:
        raise LowresError(f"analyze writes one text file, so {target_name} will not do. Try a name such as out.conllu.")
    layout = layout or _BY_SUFFIX.get(output.suffix.lower(), Layout.CONLLU)
    nlp = spacy_lowres.load(pipeline)
    if layout in _INTERLINEAR and "morpheme_segmenter" not in nlp.pipe_factories.values():
        raise LowresError(f"The format {layout.value} is for morphemes and glosses, but {pipeline} has no segmenter.")
    write = getattr(interlinear_formats if layout in _INTERLINEAR else output_formats, f"as_{layout.value}")
    if layout == Layout.FLEXTEXT:
        write = partial(write, lang=nlp.meta.get("language_code", nlp.lang))
    gc.freeze()  # or each full collection walks the whole pipeline
    docs = (doc for path in paths for doc in _docs(nlp, path, encoding, layout))
    with nullcontext(sys.stdout.buffer) if output == STANDARD else new_file(output) as target:
        target.writelines(map(str.encode, write(docs)))


def _docs(nlp: "Language", path: Path, encoding: str | None, layout: Layout) -> Iterator["Doc"]:
    from spacy_lowres.diacritics.reading import text_blocks
    from spacy_lowres.training.corpus_files import transcribed_docs

    name = Path("standard input") if path == STANDARD else path
    blocks = text_blocks(_pieces(path, name, encoding))
    first = next(blocks)
    if transcribed := transcribed_docs(nlp, name, first, blocks):
        yield from nlp.pipe(transcribed)
        return
    for block in chain([first], blocks):
        # Transcriptions often have an utterance a line, with no capitals or stops to show it.
        text = _LINE_END.sub("\n\n", block) if layout in _INTERLINEAR else block
        with nlp.memory_zone() if len(nlp.vocab.strings) > _MOST_STRINGS else nullcontext():
            yield nlp(text if layout == Layout.JSONL else normalize("NFC", text))


def _pieces(path: Path, name: Path, encoding: str | None) -> Iterator[str]:
    with naming(name), nullcontext(sys.stdin.buffer) if path == STANDARD else path.open("rb") as stream:
        yield from documents.read(stream, str(name), encoding)
