"""`spacy-lowres convert` and `spacy-lowres evaluate`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import spacy_lowres
from spacy_lowres.cli.arguments import Encoding, FileFormat, GoldFiles, Lang, Pipeline
from spacy_lowres.cli.report import print_figures, tell
from spacy_lowres.documents import read_path
from spacy_lowres.errors import LowresError
from spacy_lowres.saving import new_file, refuse_to_overwrite


def convert(
    files: GoldFiles,
    lang: Lang,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .spacy file to write.")],
    file_format: FileFormat = None,
    encoding: Encoding = None,
) -> None:
    """Make a .spacy file for `spacy train`. Marked text is stored bare, with its marks as the gold."""
    from spacy_lowres.training.corpus_files import read_gold
    from spacy_lowres.training.custom import blank
    from spacy_lowres.training.gold import docs_as_bytes

    if output.suffix != ".spacy":
        raise LowresError(f"spaCy reads only files that end in .spacy, so {output} will not do.")
    refuse_to_overwrite([output], files)
    docs = read_gold(blank(lang), files, file_format, warn=tell, read=partial(read_path, encoding=encoding))
    with new_file(output) as target:
        target.write(docs_as_bytes(docs))
    print(f"Wrote {sum(map(len, docs)):,} tokens to {output}")


def evaluate(
    pipeline: Pipeline,
    files: GoldFiles,
    file_format: FileFormat = None,
    encoding: Encoding = None,
    statistics: Annotated[bool, typer.Option("--statistics", help="Count U, A and O words too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with scores from 0 to 1.")] = False,
) -> None:
    """Score a pipeline on labelled files, or on marked text, whose marks it is not shown."""
    from spacy_lowres.diacritics.statistics import word_statistics
    from spacy_lowres.pipeline.restored_text import get_doc_text
    from spacy_lowres.training.corpus_files import read_gold
    from spacy_lowres.training.evaluation import annotated, scores

    nlp = spacy_lowres.load(pipeline)
    docs = read_gold(nlp, files, file_format, read=partial(read_path, encoding=encoding))
    figures = scores(nlp, annotated(nlp, docs))
    if not figures and not statistics:
        raise LowresError(f"These files have no gold for any of {', '.join(nlp.pipe_names)}.")
    if statistics:
        figures["statistics"] = word_statistics(map(get_doc_text, docs))
    if as_json:
        print(json.dumps(figures, indent=2))
    else:
        print_figures(figures)
