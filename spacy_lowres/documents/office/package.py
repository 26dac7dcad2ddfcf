"""The zip archive of an Office file. Its XML parts are parsed on demand, and saved again if they have changed."""

import posixpath
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from hashlib import sha256
from io import BytesIO
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from spacy_lowres.documents.kinds import MEGABYTE, check_size
from spacy_lowres.errors import LowresError

#: For everything in a file, and for the XML that holds its text.
MAX_UNPACKED, MAX_XML = 1000 * MEGABYTE, 100 * MEGABYTE
#: Elements, attributes and stretches of text, which is what the memory of parsed XML goes by.
MAX_NODES = 10_000_000
MAX_PARTS = 20_000
_MANIFEST = "META-INF/manifest.xml"


class Relationship(NamedTuple):
    #: The last word of its type, such as "notesSlide".
    kind: str
    target: str


class Package:
    def __init__(self, source: IO[bytes], outer: "Package | None" = None) -> None:
        """A package that is embedded in another shares that one's limits."""
        self._source = source
        self._spent: Counter[str] = outer._spent if outer else Counter()
        self._roots: dict[str, etree._Element] = {}
        self._digests: dict[str, bytes] = {}
        self._replaced: dict[str, bytes] = {}
        with _reporting_damage():
            self._archive = ZipFile(source)
        self.names = dict.fromkeys(self._archive.namelist()).keys()
        self._check()

    def matching(self, pattern: str) -> list[str]:
        return [name for name in self.names if re.fullmatch(pattern, name)]

    def read(self, name: str) -> bytes:
        self._spent["bytes"] += self._archive.getinfo(name).file_size
        check_size(self._spent["bytes"], MAX_XML, "its unpacked text")
        with _reporting_damage():
            return self._archive.read(name)

    def xml(self, name: str) -> etree._Element:
        if name not in self._roots:
            data = self.read(name)
            self.count_nodes(nodes_in(data))
            with _reporting_damage():
                self._roots[name] = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
            self._digests[name] = sha256(_serialised(self._roots[name])).digest()
        return self._roots[name]

    def roots(self, pattern: str) -> Iterator[etree._Element]:
        return map(self.xml, self.matching(pattern))

    def count_nodes(self, number: int) -> None:
        self._spent["nodes"] += number
        if self._spent["nodes"] > MAX_NODES:
            raise LowresError(f"its XML is over the limit of {MAX_NODES:,} elements, attributes and texts. Split it.")

    def xml_or_new(self, name: str, empty: str) -> etree._Element:
        if name not in self.names and name not in self._roots:
            self._roots[name] = etree.fromstring(empty)
        return self.xml(name)

    def replace(self, name: str, data: bytes) -> None:
        self._replaced[name] = data

    def relationships(self, name: str) -> dict[str, Relationship]:
        """The parts that a part of a Microsoft Office file refers to, by their ids."""
        found = {}
        for link in self.xml(listing) if (listing := relationships_of(name)) in self.names else ():
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), link.get("Target", ""))).lstrip("/")
            if target in self.names:
                found[link.get("Id")] = Relationship(link.get("Type", "").rpartition("/")[2], target)
        return found

    @property
    def is_signed(self) -> bool:
        signatures = self.matching(r"_xmlsignatures/[^/]*\.xml|META-INF/documentsignatures\.xml")
        # LibreOffice leaves an empty list behind when the last signature is removed.
        return any(name.startswith("_") or re.search(rb"[<:]Signature", self.read(name)) for name in signatures)

    def save(self, target: IO[bytes]) -> None:
        """Every part keeps its position, date and compression, and an unchanged one its bytes."""
        changed = dict(self._replaced)
        for name, root in self._roots.items():
            if sha256(data := _serialised(root)).digest() != self._digests.get(name):
                changed[name] = data
        # Written straight to a pipe, the archive would take a form that OpenDocument forbids.
        with TemporaryFile() as saved:
            with _reporting_damage(), ZipFile(saved, "w", ZIP_DEFLATED) as archive:
                archive.comment = self._archive.comment
                for part in self._archive.infolist():
                    old = BytesIO(changed[part.filename]) if part.filename in changed else self._archive.open(part)
                    with old, archive.open(copy(part), "w") as new:
                        copyfileobj(old, new)
                for name in sorted(changed.keys() - self.names):
                    archive.writestr(name, changed[name])
            _copy_whole(saved, target)

    def copy(self, target: IO[bytes]) -> None:
        _copy_whole(self._source, target)

    def _check(self) -> None:
        """zipfile never unpacks more than a part's stated size, so the stated sizes can be trusted."""
        parts = self._archive.infolist()
        self._spent.update(parts=len(parts), unpacked=sum(part.file_size for part in parts))
        if self._spent["parts"] > MAX_PARTS:
            raise LowresError(f"it has over the limit of {MAX_PARTS:,} parts.")
        if any(part.header_offset < 0 or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise damaged("a part has an impossible position or compression")
        check_size(self._spent["unpacked"], MAX_UNPACKED, "its unpacked size")
        is_locked = any(part.flag_bits & 1 for part in parts)
        if is_locked or (_MANIFEST in self.names and b"encryption-data" in self.read(_MANIFEST)):
            raise LowresError("this file is encrypted. Save a copy with no password.")


def nodes_in(xml: bytes) -> int:
    """Closely enough, and before it is parsed."""
    return (xml.count(b"<") - xml.count(b"</")) + xml.count(b"=") + (xml.count(b">") - xml.count(b"><"))


def relationships_of(name: str) -> str:
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def damaged(cause: object) -> LowresError:
    return LowresError(f"this file is damaged ({cause}).")


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error, etree.XMLSyntaxError) as error:
        if "Excessive depth" in str(error):
            raise LowresError("its elements are nested over the limit of 256 levels.") from None
        raise damaged(error) from None


def _serialised(root: etree._Element) -> bytes:
    tree = root.getroottree()
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=tree.docinfo.standalone or None)


def _copy_whole(source: IO[bytes], target: IO[bytes]) -> None:
    source.seek(0)
    copyfileobj(source, target)
