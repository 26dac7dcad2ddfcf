"""Which kind of document a file is, and the limits on its size."""

from enum import Enum
from pathlib import PurePath

from spacy_lowres.errors import LowresError

MEGABYTE = 1 << 20
#: For Markdown, HTML and tables, which are held in memory. Plain text is streamed, and has no limit.
MAX_MARKUP = 200 * MEGABYTE
#: For Word and OpenDocument files: everything in one, and the XML that holds its text.
MAX_UNPACKED, MAX_XML = 1000 * MEGABYTE, 100 * MEGABYTE
MAX_PARTS = 20_000
#: For elements, lists and quotations inside each other. The XML parser has this limit built in.
MAX_DEPTH = 256


class Kind(str, Enum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    CSV = "csv"
    TSV = "tsv"
    DOCX = "docx"
    ODT = "odt"


_SUFFIXES = {
    Kind.TEXT: ".txt .text .srt",
    Kind.MARKDOWN: ".md .markdown",
    Kind.HTML: ".html .htm .xhtml",
    Kind.CSV: ".csv",
    Kind.TSV: ".tsv .tab",
    Kind.DOCX: ".docx .docm .dotx",
    Kind.ODT: ".odt .ott",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_UNSUPPORTED = {".doc", ".pdf", ".rtf", ".pages", ".fodt", ".xls", ".xlsx", ".ods", ".ppt", ".pptx", ".odp", ".epub"}
# As plain text, these would have their keys, tags and variables respelt.
_FOR_PROGRAMS = """
    .json .jsonl .geojson .ipynb .xml .svg .xliff .xlf .yaml .yml .toml .ini .cfg .po
    .py .js .jsx .ts .tsx .css .php .rb .sh .java .c .h .cpp .cs .go .rs .r .sql
""".split()  # noqa: SIM905
_REFUSED_STARTS = {
    b"%PDF-": "PDF files cannot be edited. Restore the document that this one was made from.",
    b"{\\rtf": "RTF files are not supported. Save it as .docx or .odt.",
    b"\xd0\xcf\x11\xe0": "this is an old (.doc) or encrypted Office file. Save it as .docx with no password.",
}
_SUPPORTED = "Use .docx, .odt, .csv, HTML, Markdown or plain text."


def is_document(name: str) -> bool:
    """Whether a file found in a folder is meant to be read by people, supported or not."""
    suffix = PurePath(name).suffix.lower()
    return (suffix in _BY_SUFFIX or suffix in _UNSUPPORTED) and not name.startswith((".", "~$"))


def kind_of(name: str, start: bytes, chosen: Kind | None = None) -> Kind:
    """The kind that was chosen, or else the one that a file's first bytes show, or else its name."""
    suffix = PurePath(name).suffix.lower()
    for signature, problem in _REFUSED_STARTS.items():
        if start.startswith(signature):
            raise LowresError(problem)
    if chosen:
        return chosen
    if suffix in _UNSUPPORTED:
        raise LowresError(f"{suffix} files are not supported. {_SUPPORTED}")
    if start.startswith(b"PK\x03\x04"):
        is_odt = b"opendocument" in start[:100] or (_BY_SUFFIX.get(suffix) is Kind.ODT and b"word/" not in start)
        return Kind.ODT if is_odt else Kind.DOCX
    looks_like_html = start.lstrip(b"\xef\xbb\xbf \r\n").lower().startswith((b"<!doctype html", b"<html"))
    return _BY_SUFFIX.get(suffix, Kind.HTML if looks_like_html else Kind.TEXT)


def refuse_if_for_programs(name: str) -> None:
    if (suffix := PurePath(name).suffix.lower()) in _FOR_PROGRAMS:
        raise LowresError(f"programs rely on the names in a {suffix} file. To go ahead, give its type as text or html.")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise LowresError(f"{what} is over the limit of {limit // MEGABYTE} MB. Split it into smaller files.")
