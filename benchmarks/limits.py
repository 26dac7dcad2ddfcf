"""The time and peak memory of `restore` on files at its limits, of the forms that take most memory.

python benchmarks/limits.py [SHARE [NAME...]], where SHARE is the part of each limit to fill.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from spacy_lowres.documents import html, markdown, po, subtitles, table, text
from spacy_lowres.documents.office.package import MAX_NODES, MAX_XML, nodes_in
from spacy_lowres.documents.office.revisions import NODES_A_WORD

PROSE = "Ko te whanau tenei o nga tangata. "
# One emoji makes Python keep all of a text at four bytes a character.
START = "🌿 te whanau\n\n"
TEXTS = {
    "review.txt": (text.PlainText, "", PROSE.ljust(500)),
    "headings.md": (markdown.Markdown, "[a](#te-whanau)\n", "# Te whanau\n\n- a\n- te\n\n"),
    "emphasis.md": (markdown.Markdown, "", "*a*_"),
    "brackets.md": (markdown.Markdown, "", "["),
    "quotations.md": (markdown.Markdown, "", ">"),
    "tags.html": (html.Page, "", "te whanau<br>"),
    "cells.csv": (table.Table, "", f"1,{PROSE:500},2.5\n"),
    "cues.srt": (subtitles.Subtitles, "", f"1\n00:00:01,000 --> 00:00:02,000\n<i>{PROSE:200}</i>\n\n"),
    "entries.po": (po.Catalogue, "", f'msgid "a"\nmsgstr "{PROSE:200}"\n'),
}
_SHEET = {
    "xl/workbook.xml": '<b xmlns:r="a/relationships"><sheet name="A" r:id="1"/></b>',
    "xl/_rels/workbook.xml.rels": '<r><r Id="1" Target="worksheets/a.xml"/></r>',
}
ARCHIVES = {
    "runs.docx": ({}, "word/document.xml", "<d><p>{}</p></d>", "<r><t>te whanau </t></r>"),
    "tracked.docx": ({}, "word/document.xml", "<d>{}</d>", "<p><r><t>te whanau.</t></r></p>"),
    "spaces.odt": ({}, "content.xml", "<d><p>{}</p></d>", "whanau<s/>"),
    "cells.xlsx": (
        _SHEET,
        "xl/worksheets/a.xml",
        "<w><sheetData><row>{}</row></sheetData></w>",
        '<c t="str"><v>te whanau</v></c>',
    ),
}
OPTIONS = {"review.txt": ["--review"], "tracked.docx": ["--track-changes", "--in-place"]}


def write(file: Path, share: float) -> None:
    if file.name in TEXTS:
        kind, start, unit = TEXTS[file.name]
        with file.open("w", encoding="utf-8") as stream:
            stream.write(START + start)
            stream.writelines(unit * 100 for _ in range(int(share * kind.limit / len(unit) / 100) - 1))
        return
    others, name, frame, unit = ARCHIVES[file.name]
    nodes = nodes_in(unit.encode() * 2) - nodes_in(unit.encode())
    if "--track-changes" in OPTIONS.get(file.name, ()):
        nodes += NODES_A_WORD
    copies = int(share * min(MAX_XML / len(unit), MAX_NODES / nodes)) - 100
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for part, xml in {**others, name: frame.format(unit * copies)}.items():
            archive.writestr(part, xml)


def measure(name: str, share: float) -> None:
    with TemporaryDirectory() as folder:
        write(file := Path(folder, name), share)
        command = [sys.executable, "-m", "spacy_lowres", "restore", "mi", file, *OPTIONS.get(name, ["--in-place"])]
        _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss >> 10
    print(f"{name}: exit {os.waitstatus_to_exitcode(status)}, {seconds:.0f} s, {megabytes} MB", flush=True)


if __name__ == "__main__":
    for case in sys.argv[2:] or [*TEXTS, *ARCHIVES]:
        measure(case, float(sys.argv[1]) if sys.argv[1:] else 1)
