"""Time a 300-page document of each kind: python -m benchmarks.documents

Needs the corpora and the dev extra. The text is Māori Hansard with its macrons taken out.
"""

import re
import time
from collections import deque
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from pptx import Presentation
from spacy.util import minibatch
from xlsxwriter import Workbook

import spacy_lowres
from benchmarks.tables import table
from corpora.recipes.mi import hansard
from spacy_lowres import documents
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.pipeline.restorer import find_restorer

WORDS_A_PAGE, WORDS_A_PARAGRAPH = 500, 60
OFFICE = "http://schemas.openxmlformats.org"


def paragraphs(pages: int) -> list[str]:
    words = strip_marks(" ".join(hansard(range(2005, 2019)))).split()[-pages * WORDS_A_PAGE :]
    assert len(words) == pages * WORDS_A_PAGE
    return [" ".join(words[start : start + WORDS_A_PARAGRAPH]) for start in range(0, len(words), WORDS_A_PARAGRAPH)]


def marked_up(texts: list[str], paragraph: str, run: str) -> str:
    """A new run every 25 characters, mostly inside a word, as in a much edited document."""
    runs = ("".join(run.format(escape(piece)) for piece in re.findall(".{1,25}", text)) for text in texts)
    return "".join(map(paragraph.format, runs))


def zipped(parts: dict[str, str]) -> bytes:
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def docx(texts: list[str]) -> bytes:
    properties = '<w:rPr><w:rFonts w:ascii="Arial"/><w:sz w:val="24"/><w:lang w:val="mi-NZ"/></w:rPr>'
    body = marked_up(texts, "<w:p>{}</w:p>", f'<w:r>{properties}<w:t xml:space="preserve">{{}}</w:t></w:r>')
    xml = f'<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": xml})


def odt(texts: list[str]) -> bytes:
    body = marked_up(texts, "<text:p>{}</text:p>", '<text:span text:style-name="T1">{}</text:span>')
    return zipped({"content.xml": f'<body xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">{body}</body>'})


def pptx(texts: list[str]) -> bytes:
    deck = Presentation()
    for page in minibatch(texts, WORDS_A_PAGE // WORDS_A_PARAGRAPH):
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = "\n".join(page)
    deck.save(stream := BytesIO())
    return stream.getvalue()


def xlsx(texts: list[str]) -> bytes:
    with Workbook(stream := BytesIO()) as book:
        sheet = book.add_worksheet()
        for row, text in enumerate(texts):
            sheet.write_row(row, 0, [row, text, f"=LEN(B{row + 1})"])
    return stream.getvalue()


def files_of(texts: list[str]) -> dict[str, bytes]:
    unquoted = list(enumerate(re.sub(r'["\\]', "", text) for text in texts))
    return {
        "txt": "\n\n".join(texts).encode(),
        "md": "".join(f"- **{number}** {text}\n" for number, text in enumerate(texts)).encode(),
        "html": marked_up(texts, "<p>{}</p>\n", '<span lang="mi">{}</span>').encode(),
        "csv": "".join(f'{number},"{text}"\r\n' for number, text in unquoted).encode(),
        "srt": "".join(f"{number}\n00:00:01,000 --> 00:00:02,000\n{text}\n\n" for number, text in unquoted).encode(),
        "po": "".join(f'msgid "{number}"\nmsgstr "{text}"\n\n' for number, text in unquoted).encode(),
        "xlsx": xlsx(texts),
        "pptx": pptx(texts),
        "odt": odt(texts),
        "docx": docx(texts),
    }


def seconds(content: bytes, suffix: str, job: str) -> str:
    if job == "Tracked changes" and suffix not in ("odt", "docx"):
        return ""
    restorer = find_restorer(spacy_lowres.load("mi"))
    start = time.process_time()
    options = documents.Options(track_changes=job == "Tracked changes")
    document = documents.load(BytesIO(content), f"a.{suffix}", options)
    if job == "Review":
        deque(document.review(restorer), 0)
    else:
        document.restore(BytesIO(), restorer)
    return f"{time.process_time() - start:.1f}"


if __name__ == "__main__":
    files = files_of(paragraphs(300))
    jobs = ("Restore", "Review", "Tracked changes")
    rows = ([job, *(seconds(content, suffix, job) for suffix, content in files.items())] for job in jobs)
    table("Seconds for 300 pages", ["Job", *files], rows)
