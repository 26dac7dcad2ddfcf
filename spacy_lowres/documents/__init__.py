"""Restoring whole files, so that only their letters change."""

from spacy_lowres.documents.files import Options, Outcome, diff, lines, read, read_path, restore
from spacy_lowres.documents.kinds import Kind

__all__ = ["Kind", "Options", "Outcome", "diff", "lines", "read", "read_path", "restore"]
