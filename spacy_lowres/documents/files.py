"""One way in for every kind of file."""

from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from itertools import chain, zip_longest
from pathlib import Path
from typing import IO

from spacy_lowres.decoding import BYTE_ORDER_MARK, report_guess
from spacy_lowres.documents import html, markdown, po, streams, subtitles, table, text
from spacy_lowres.documents.document import Document, Options, Outcome
from spacy_lowres.documents.kinds import SUFFIXES, UNSUPPORTED, Kind, check_size, kind_of, refuse_if_for_programs
from spacy_lowres.documents.office import docx, odf, ods, opendocument, pptx, xlsx
from spacy_lowres.documents.office.document import OfficeDocument
from spacy_lowres.documents.office.package import MAX_UNPACKED, Package
from spacy_lowres.documents.review import Restorer
from spacy_lowres.errors import LowresError, naming

_TEXT: dict[Kind, type[text.TextDocument]] = {
    Kind.TEXT: text.PlainText,
    Kind.MARKDOWN: markdown.Markdown,
    Kind.HTML: html.Page,
    Kind.CSV: table.Table,
    Kind.TSV: table.Table,
    Kind.SRT: subtitles.Subtitles,
    Kind.VTT: subtitles.Subtitles,
    Kind.PO: po.Catalogue,
}
_WITH_MARKUP = (Kind.MARKDOWN, Kind.HTML, Kind.SRT, Kind.VTT, Kind.PO)
# Each with the part that every such file has.
_OFFICE: dict[Kind, tuple[type[OfficeDocument], str]] = {
    Kind.DOCX: (docx.WordDocument, docx.MAIN_PART),
    Kind.PPTX: (pptx.Presentation, pptx.MAIN_PART),
    Kind.XLSX: (xlsx.Workbook, xlsx.MAIN_PART),
    Kind.ODT: (opendocument.OpenText, odf.CONTENT),
    Kind.ODP: (opendocument.OpenDocument, odf.CONTENT),
    Kind.ODS: (ods.OpenSpreadsheet, odf.CONTENT),
}
_OPENDOCUMENT_TYPES = {b"text": Kind.ODT, b"presentation": Kind.ODP, b"spreadsheet": Kind.ODS}


def load(source: IO[bytes], name: str = "", options: Options | None = None) -> Document:
    """Open a buffered binary stream, which has to stay open while the document is in use."""
    options = options or Options()
    start = source.read(streams.BLOCK)
    kind = kind_of(name, start, options.kind)
    if not options.kind:
        refuse_if_for_programs(name, start, kind)
    if kind in _TEXT:
        return _TEXT[kind](start, source, kind, name, options)
    return _load_office(start, source, name, options)


def _load_office(start: bytes, rest: IO[bytes], name: str, options: Options) -> OfficeDocument:
    """What an archive holds tells its kind better than its name does."""
    archive = rest if rest.seekable() else BytesIO(start + rest.read(MAX_UNPACKED))
    check_size(archive.seek(0, 2), MAX_UNPACKED, "the file")
    package = Package(archive)
    kind = next((kind for kind, (_, main) in _OFFICE.items() if package.matching(main)), None)
    if kind is Kind.ODT and "mimetype" in package.names:
        kind = _OPENDOCUMENT_TYPES.get(package.read("mimetype").strip().rpartition(b".")[2].partition(b"-")[0])
    if not kind:
        raise LowresError("this zip archive holds no text document, presentation or spreadsheet.")
    return _OFFICE[kind][0](package, kind, name, options)


def restore(
    source: IO[bytes], target: IO[bytes], restorer: Restorer, name: str = "", options: Options | None = None
) -> Outcome:
    """Restore one buffered binary stream into another. With nothing to change, the bytes are the same."""
    return load(source, name, options).restore(target, restorer)


def refuse_to_convert(kind: Kind, source: Path, target: Path) -> None:
    """Raise if the target's name stands for another kind. Plain text passes for any text, and any for it."""
    named = SUFFIXES.get(suffix := target.suffix.lower(), kind)
    is_alike = named is kind or (Kind.TEXT in (named, kind) and named in _TEXT and kind in _TEXT)
    if suffix != source.suffix.lower() and (suffix in UNSUPPORTED or not is_alike):
        raise LowresError(
            f"this is {kind.value}, and restore does not convert it to {suffix}. Give --output another name."
        )


def read(source: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """In pieces: the prose of a file with markup, or the contents of any other."""
    start = source.read(streams.BLOCK)
    if (kind := kind_of(name, start)) not in _WITH_MARKUP:
        return _contents(start, source, name, encoding)
    document = _TEXT[kind](start, source, kind, name, Options(encoding=encoding))
    if document.is_guessed:
        report_guess(name, document.encoding)
    return iter([document.prose() + "\n"])


def _contents(start: bytes, source: IO[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """In pieces: the paragraphs and rows of an Office file, or all of any other, without a byte-order mark."""
    if kind_of(name, start) in _OFFICE:
        return _load_office(start, source, name, Options()).rows()
    pieces, codec = streams.read(start, source, encoding)
    if not encoding:
        report_guess(name, codec)
    return chain([next(pieces, "").removeprefix(BYTE_ORDER_MARK)], pieces)


def read_path(path: Path, encoding: str | None = None) -> str:
    with naming(path), path.open("rb") as source:
        return "".join(read(source, str(path), encoding))


def lines(stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    """A file's lines or, if it has no encoding, the paragraphs or rows of an Office file."""
    stream.seek(0)
    if not encoding:
        yield from _load_office(b"", stream, "", Options()).lines()
        return
    reader = TextIOWrapper(stream, encoding, newline="\n")  # type: ignore[type-var]
    try:
        yield from reader
    finally:
        reader.detach()


def diff(source: IO[bytes], restored: IO[bytes], outcome: Outcome, name: str) -> Iterator[str]:
    """The lines of a unified diff. Restoring never adds a line."""
    before, after = lines(source, outcome.encoding), lines(restored, outcome.output_encoding)
    header = [f"--- {name}\n", f"+++ {name}\n"]
    for number, (old, new) in enumerate(zip_longest(before, after, fillvalue="\n"), 1):
        if old != new:
            yield from header
            header = []
            yield f"@@ -{number} +{number} @@\n"
            for line in (f"-{old}", f"+{new}"):
                yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
