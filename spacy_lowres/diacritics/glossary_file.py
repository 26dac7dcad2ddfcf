"""A user's glossary as they keep it: a text file, a table, or a word processor's custom dictionary."""

import csv
import io
import re
from os import PathLike
from pathlib import Path, PurePath

from spacy_lowres.decoding import BYTE_ORDER_MARK, decode, detect_encoding, report_guess
from spacy_lowres.diacritics.marks import WORD
from spacy_lowres.errors import LowresError, naming

LARGEST_GLOSSARY = 20_000_000
_SEPARATORS = {".csv": ",;\t", ".tsv": "\t"}
# LibreOffice starts its dictionaries so, and Excel may name its separator. Word's "#LID" line is a comment.
_PREAMBLE = re.compile(r"(?s)OOoUserDict1\b.*?\n---|sep=.")
# What Excel leaves of a letter that its code page lacks. A question mark in a web address is not that.
_LOST_LETTER = re.compile(r"(?<![^\s,;\"-])[A-Za-z]*\?+[a-z]+")


def read_glossary(path: str | PathLike) -> list[str]:
    with naming(path), Path(path).open("rb") as file:
        data = file.read(LARGEST_GLOSSARY + 1)
    return parse_glossary(data, str(path))


def parse_glossary(data: bytes, name: str = "glossary.txt") -> list[str]:
    """The entries in a file of this name: each line, or each cell of a table. A line with # first is a comment."""
    with naming(name):
        if len(data) > LARGEST_GLOSSARY:
            raise LowresError(f"a glossary may take {LARGEST_GLOSSARY // 1_000_000} MB at most.")
        if data.startswith(b"PK\3\4"):
            raise LowresError("a glossary cannot be a Word or Excel file. Save it as plain text or as CSV UTF-8.")
        text = "".join(decode([data], encoding := detect_encoding(data))).removeprefix(BYTE_ORDER_MARK)
        if lost := _LOST_LETTER.search(text):
            raise LowresError(f"{lost[0]!r} has lost a letter. Type it again, and save the file as UTF-8.")
        preamble = _PREAMBLE.match(text)
        entries = _cells(text[preamble.end() if preamble else 0 :], _SEPARATORS.get(PurePath(name).suffix.lower()))
    report_guess(name, encoding)
    return [entry for entry in map(str.strip, entries) if WORD.search(entry) and not entry.startswith("#")]


def _cells(text: str, separators: str | None) -> list[str]:
    if separators is None:
        return re.split(r"[\t\r\n]", text)
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=max(separators, key=text.count), skipinitialspace=True)
    try:
        return [line for row in rows for cell in row for line in cell.splitlines()]
    except csv.Error:
        raise LowresError("a cell opens a quotation mark and does not close it.") from None
