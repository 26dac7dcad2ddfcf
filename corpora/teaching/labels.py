"""Where the teachers' labels are kept."""

from pathlib import Path

from corpora.recipes import standoff
from corpora.sources import CORPORA
from corpora.teaching.raw_text import raw_lines


def labels_file(source_name: str) -> Path:
    return CORPORA / "teaching" / "labels" / f"{source_name}.tsv.xz"


def taught_sentences(*source_names: str) -> list[list[standoff.Labelled]]:
    """Those of the sources that a teacher has labelled."""
    labelled = (name for name in source_names if labels_file(name).is_file())
    return [tokens for name in labelled for tokens in standoff.read(labels_file(name), raw_lines(name))]
