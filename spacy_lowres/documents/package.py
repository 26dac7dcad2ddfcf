"""Word and OpenDocument files: zip archives in which a few XML parts hold the text."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from spacy_lowres.documents import docx, odt
from spacy_lowres.documents.kinds import MAX_DEPTH, MAX_PARTS, MAX_UNPACKED, MAX_XML, Kind, check_size
from spacy_lowres.documents.runs import Paragraph, restore_runs
from spacy_lowres.errors import LowresError

if TYPE_CHECKING:
    from spacy_lowres.pipeline.restorer import Restorer

FORMATS = {Kind.DOCX: docx, Kind.ODT: odt}
_MANIFEST = "META-INF/manifest.xml"


class Package:
    def __init__(self, source: IO[bytes], kind: Kind) -> None:
        self._source, self._kind, self._format = source, kind, FORMATS[kind]
        with self._reporting_damage():
            self._archive = ZipFile(source)
            self._check()
            names = filter(self._format.PARTS.fullmatch, self._archive.namelist())
            self._roots = {name: self._parse(name) for name in names}

    def paragraphs(self) -> Iterator[Paragraph]:
        for root in self._roots.values():
            yield from self._format.paragraphs(root)

    def restore(self, target: IO[bytes], restorer: "Restorer") -> None:
        changed = set()
        for text, (element, slot), _ in restore_runs(self.paragraphs(), restorer):
            setattr(element, slot, text)
            changed.add(element.getroottree().getroot())
        if changed:
            # Written straight to a pipe, the archive would take a form that OpenDocument forbids.
            with TemporaryFile() as saved:
                with self._reporting_damage():
                    self._save(saved, {name for name, root in self._roots.items() if root in changed})
                _copy_whole(saved, target)
        else:
            _copy_whole(self._source, target)

    def _save(self, target: IO[bytes], changed: set[str]) -> None:
        """Every part keeps its position, date and compression, and an unchanged one its bytes."""
        with ZipFile(target, "w") as archive:
            archive.comment = self._archive.comment
            for part in self._archive.infolist():
                with archive.open(copy(part), "w") as new:
                    if part.filename in changed:
                        tree = self._roots[part.filename].getroottree()
                        tree.write(
                            new, encoding="UTF-8", xml_declaration=True, standalone=tree.docinfo.standalone or None
                        )
                    else:
                        with self._archive.open(part) as old:
                            copyfileobj(old, new)

    def _check(self) -> None:
        """zipfile never unpacks more than a part's stated size, so the stated sizes can be trusted."""
        parts, names = self._archive.infolist(), self._archive.namelist()
        if len(parts) > MAX_PARTS:
            raise LowresError(f"it has over the limit of {MAX_PARTS:,} parts.")
        if any(part.header_offset < 0 or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise BadZipFile("a part has an impossible position or compression")
        check_size(sum(part.file_size for part in parts), MAX_UNPACKED, "its unpacked size")
        markup = (part for part in parts if self._format.PARTS.fullmatch(part.filename) or part.filename == _MANIFEST)
        check_size(sum(part.file_size for part in markup), MAX_XML, "its unpacked text")
        is_locked = any(part.flag_bits & 1 for part in parts)
        if is_locked or (_MANIFEST in names and b"encryption-data" in self._archive.read(_MANIFEST)):
            raise LowresError("this file is encrypted. Save a copy with no password.")
        if not any(map(self._format.MAIN_PART.fullmatch, names)):
            raise LowresError(f"this zip archive holds no {self._kind.value} document.")

    def _parse(self, name: str) -> etree._Element:
        with self._archive.open(name) as part:
            return etree.parse(part, etree.XMLParser(resolve_entities=False)).getroot()

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except LowresError:
            raise
        except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error, etree.XMLSyntaxError) as error:
            if "Excessive depth" in str(error):
                raise LowresError(f"its elements are nested over the limit of {MAX_DEPTH} levels.") from None
            raise LowresError(f"this {self._kind.value} file is damaged ({error}).") from None


def _copy_whole(source: IO[bytes], target: IO[bytes]) -> None:
    source.seek(0)
    copyfileobj(source, target)
