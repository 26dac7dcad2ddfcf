"""Reviewing and restoring whole files, so that only their letters change."""

from spacy_lowres.diacritics.choices import SURE
from spacy_lowres.documents.document import Document, Options, Outcome
from spacy_lowres.documents.files import diff, lines, load, read, read_path, restore
from spacy_lowres.documents.kinds import Kind
from spacy_lowres.documents.review import Finding
from spacy_lowres.documents.text import review_text

__all__ = [
    "SURE",
    "Document",
    "Finding",
    "Kind",
    "Options",
    "Outcome",
    "diff",
    "lines",
    "load",
    "read",
    "read_path",
    "restore",
    "review_text",
]
