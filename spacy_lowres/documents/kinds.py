"""Which kind of document a file is, and the limits on its size."""

import re
from enum import Enum
from pathlib import PurePath

from spacy_lowres.errors import LowresError

MEGABYTE = 1 << 20


class Kind(str, Enum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    CSV = "csv"
    TSV = "tsv"
    SRT = "srt"
    VTT = "vtt"
    PO = "po"
    DOCX = "docx"
    PPTX = "pptx"
    XLSX = "xlsx"
    ODT = "odt"
    ODP = "odp"
    ODS = "ods"


_SUFFIXES = {
    Kind.TEXT: ".txt .text",
    Kind.MARKDOWN: ".md .markdown .mdown .mkd",
    Kind.HTML: ".html .htm .xhtml",
    Kind.CSV: ".csv",
    Kind.TSV: ".tsv .tab",
    Kind.SRT: ".srt",
    Kind.VTT: ".vtt",
    Kind.PO: ".po",
    Kind.DOCX: ".docx .docm .dotx",
    Kind.PPTX: ".pptx .pptm .ppsx .potx",
    Kind.XLSX: ".xlsx .xlsm .xltx",
    Kind.ODT: ".odt .ott",
    Kind.ODP: ".odp .otp",
    Kind.ODS: ".ods .ots",
}
#: The kind of file that each supported suffix stands for.
SUFFIXES = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
UNSUPPORTED = {".doc", ".pdf", ".rtf", ".pages", ".fodt", ".fodp", ".fods", ".xls", ".xlsb", ".ppt", ".epub"}
# As plain text, these would have their keys, tags, labels and variables respelt.
_FOR_PROGRAMS = """
    .json .jsonl .geojson .ipynb .xml .svg .kml .gpx .rss .xliff .xlf .tmx .resx .yaml .yml .toml .ini .cfg .conf .env
    .properties .strings .arb .ftl .pot .ics .vcf .eml .ass .ssa .ttml .dfxp .smi
    .rst .rest .tex .latex .ltx .sty .cls .bib .adoc .asciidoc .asc .org .textile .wiki .mediawiki .typ .mdx .rmd .qmd
    .py .js .mjs .jsx .ts .tsx .vue .svelte .css .scss .php .rb .sh .bat .ps1 .pl .lua .java .kt .swift .dart .c .h .cpp
    .cs .go .rs .r .sql
""".split()  # noqa: SIM905
_NOT_FOR_PEOPLE = re.compile(
    r"(?i)(?:(?:dev-|test-)?requirements(?:[-_.]\w+)?|constraints|cmakelists|cmakecache|robots|ads|runtime)\.txt$"
)
_REFUSED_STARTS = {
    b"%PDF-": "PDF files cannot be edited. Restore the document that this one was made from.",
    b"{\\rtf": "RTF files are not supported. Save it as .docx or .odt.",
    b"\xd0\xcf\x11\xe0": "this is an old or encrypted Office file. Save it as .docx, .xlsx or .pptx with no password.",
}
_SUPPORTED = "Use a current Office or OpenDocument format, .csv, HTML, Markdown or plain text."
# For a file whose name says nothing, such as standard input.
_OPENINGS = {
    Kind.HTML: rb"(?i)(?:<\?xml[^>]*>\s*)?<(?:!doctype )?html",
    Kind.VTT: rb"WEBVTT\s",
    Kind.SRT: rb"\d+\s+[\d:,]+ --> ",
    Kind.PO: rb'(?:#[^\n]*\n\s*)*msgid "',
}
_JUDGED = 4000
_MARKUP_OR_DATA = re.compile(
    rb"""</[a-zA-Z][\w:.-]*> | <[a-zA-Z][\w:.-]*\s+[\w:.-]+=["'] | <[?%][\sa-z=@] | \{%-?\s*[a-z]+\s
       | \A(?:\[\s*)*\{\s*" | \A\[\s*"[^"\n]*"\s*[,\]] | \A\#!/ | ^@prefix\s         # JSON, a script, Turtle
       | \AFrom\ \S+\ .*\d:\d\d | ^MIME-Version: | ^[\d:.]{9,},[\d:.]{9,}\s         # mail, YouTube's subtitles
       | ^\d+(?:\t[^\t\n]*){9}$                                                     # CoNLL-U
    """,
    re.VERBOSE | re.MULTILINE,
)
ZIP = b"PK\x03\x04"
SIGNED = "this file is signed, and any change would void its signature. Restore a copy that is not, and sign that."


def is_document(name: str) -> bool:
    """Whether a file found in a folder is meant to be read by people, supported or not."""
    suffix = PurePath(name).suffix.lower()
    return (suffix in SUFFIXES or suffix in UNSUPPORTED) and not _NOT_FOR_PEOPLE.match(name)


def kind_of(name: str, start: bytes, chosen: Kind | None = None) -> Kind:
    """The kind that was chosen, or else the one that a file's first bytes show, or else its name."""
    suffix = PurePath(name).suffix.lower()
    for signature, problem in _REFUSED_STARTS.items():
        if start.startswith(signature):
            raise LowresError(problem)
    if chosen:
        return chosen
    if suffix in UNSUPPORTED:
        raise LowresError(f"{suffix} files are not supported. {_SUPPORTED}")
    if start.startswith(ZIP):
        return Kind.DOCX  # or another Office file, which its parts will tell
    opening = _opening(start)
    return SUFFIXES.get(suffix) or next((k for k, sign in _OPENINGS.items() if re.match(sign, opening)), Kind.TEXT)


def refuse_if_for_programs(name: str, start: bytes, kind: Kind) -> None:
    if (suffix := PurePath(name).suffix.lower()) in _FOR_PROGRAMS:
        raise LowresError(f"programs rely on the names in a {suffix} file. To go ahead, give its type as text or html.")
    if kind is Kind.TEXT and suffix not in SUFFIXES and _MARKUP_OR_DATA.search(_opening(start)[:_JUDGED]):
        raise LowresError("this looks like markup or data for programs. To go ahead, give its type as text or html.")


def _opening(start: bytes) -> bytes:
    """Without a byte-order mark, and as ASCII if it is UTF-16."""
    return start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise LowresError(f"{what} is over the limit of {limit // MEGABYTE} MB. Split it into smaller files.")
