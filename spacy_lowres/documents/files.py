"""One way in for every kind of file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from spacy_lowres.decoding import BYTE_ORDER_MARK, detect_encoding, report_guess
from spacy_lowres.documents import html, markdown, table, text
from spacy_lowres.documents.kinds import MAX_MARKUP, MAX_UNPACKED, Kind, check_size, kind_of, refuse_if_for_programs
from spacy_lowres.documents.package import FORMATS, Package
from spacy_lowres.documents.runs import Paragraph, restore_runs, splice
from spacy_lowres.errors import LowresError, naming

if TYPE_CHECKING:
    from spacy_lowres.pipeline.restorer import Restorer


@dataclass(frozen=True, kw_only=True)
class Options:
    """What is left out is worked out from the file."""

    kind: Kind | None = None
    encoding: str | None = None
    #: The only columns of a table to restore.
    columns: Sequence[str] = ()


class Outcome(NamedTuple):
    kind: Kind
    #: How the file was read and how it was written. Word and OpenDocument files have no encoding to choose.
    encoding: str | None = None
    output_encoding: str | None = None


def restore(
    source: IO[bytes], target: IO[bytes], restorer: "Restorer", name: str = "", options: Options | None = None
) -> Outcome:
    """Restore one buffered binary stream into another. With nothing to change, the bytes are the same."""
    options = options or Options()
    start = source.read(text.BLOCK)
    kind = kind_of(name, start, options.kind)
    if not options.kind:
        refuse_if_for_programs(name)
    if options.columns and kind not in (Kind.CSV, Kind.TSV):
        raise LowresError(f"columns were named, but this is read as {kind.value}. Give its type as csv or tsv.")
    if kind in FORMATS:
        Package(_whole_archive(start, source), kind).restore(target, restorer)
        return Outcome(kind)
    if kind is Kind.TEXT:
        pieces, encoding = text.read(start, source, options.encoding)
        return Outcome(kind, encoding, text.write(restorer.restore_stream(pieces), target, encoding))

    whole = start + source.read(MAX_MARKUP)
    check_size(len(whole), MAX_MARKUP, "the file")
    rest = BytesIO(whole)
    declared = html.declared_code_page(start) if kind is Kind.HTML else None
    # A page is often saved as Unicode with its old declaration left in.
    if declared and not whole.isascii() and detect_encoding(whole).startswith("utf"):
        declared = None
    pieces, encoding = text.read(rest.read(text.BLOCK), rest, options.encoding or declared)
    content = "".join(pieces)
    mark, content = (BYTE_ORDER_MARK, content[1:]) if content.startswith(BYTE_ORDER_MARK) else ("", content)
    restored = splice(content, restore_runs(_paragraphs(content, kind, options.columns), restorer))
    return Outcome(kind, encoding, text.write([mark + "".join(restored)], target, encoding))


def read(source: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """In pieces: the paragraphs of a Word or OpenDocument file, or all of any other, without a byte-order mark."""
    start = source.read(text.BLOCK)
    if (kind := kind_of(name, start)) in FORMATS:
        return lines(_whole_archive(start, source), kind, None)
    pieces, codec = text.read(start, source, encoding)
    if not encoding:
        report_guess(name, codec)
    return chain([next(pieces, "").removeprefix(BYTE_ORDER_MARK)], pieces)


def read_path(path: Path, encoding: str | None = None) -> str:
    with naming(path), path.open("rb") as source:
        return "".join(read(source, path.name, encoding))


def _whole_archive(start: bytes, rest: IO[bytes]) -> IO[bytes]:
    archive = rest if rest.seekable() else BytesIO(start + rest.read(MAX_UNPACKED))
    check_size(archive.seek(0, 2), MAX_UNPACKED, "the file")
    return archive


def diff(source: IO[bytes], restored: IO[bytes], outcome: Outcome, name: str) -> Iterator[str]:
    """The lines of a unified diff; for Word and OpenDocument, of their paragraphs. Restoring never adds a line."""
    before, after = (
        lines(source, outcome.kind, outcome.encoding),
        lines(restored, outcome.kind, outcome.output_encoding),
    )
    header = [f"--- {name}\n", f"+++ {name}\n"]
    for number, (old, new) in enumerate(zip(before, after, strict=True), 1):
        if old != new:
            yield from header
            header = []
            yield f"@@ -{number} +{number} @@\n"
            for line in (f"-{old}", f"+{new}"):
                yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _paragraphs(content: str, kind: Kind, columns: Sequence[str]) -> Iterable[Paragraph]:
    if kind is Kind.MARKDOWN:
        return markdown.paragraphs(content)
    if kind is Kind.HTML:
        return html.paragraphs(content)
    return table.paragraphs(content, "\t;,|" if kind is Kind.TSV else ";,\t|", columns)


def lines(stream: IO[bytes], kind: Kind, encoding: str | None) -> Iterator[str]:
    """A file's lines, or the paragraphs of a Word or OpenDocument file."""
    stream.seek(0)
    if kind in FORMATS:
        for paragraph in Package(stream, kind).paragraphs():
            yield "".join(run.hidden or run.text for run in paragraph).replace("\n", " ") + "\n"
    else:
        reader = TextIOWrapper(stream, encoding, newline="\n")  # type: ignore[type-var]
        try:
            yield from reader
        finally:
            reader.detach()
