"""Time a 300-page document of each kind: python -m benchmarks.documents

Needs the corpora. The text is Māori Hansard with its macrons taken out.
"""

import re
import time
from collections.abc import Callable
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import spacy_lowres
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


def time_documents(texts: list[str]) -> None:
    cells = (text.replace('"', '""') for text in texts)
    files = {
        "txt": "\n\n".join(texts).encode(),
        "md": "".join(f"- **{number}** {text}\n" for number, text in enumerate(texts)).encode(),
        "csv": "".join(f'{number},"{cell}"\r\n' for number, cell in enumerate(cells)).encode(),
        "html": marked_up(texts, "<p>{}</p>\n", '<span lang="mi">{}</span>').encode(),
        "odt": odt(texts),
        "docx": docx(texts),
    }
    for suffix, content in files.items():
        report(suffix, lambda document, restorer: document.restore(BytesIO(), restorer), content, suffix)
    report("docx, reviewed", lambda document, restorer: list(document.review(restorer)), files["docx"], "docx")
    report(
        "docx, tracked",
        lambda document, restorer: document.restore(BytesIO(), restorer),
        files["docx"],
        "docx",
        track_changes=True,
    )


def report(title: str, work: Callable, content: bytes, suffix: str, **options: bool) -> None:
    restorer = find_restorer(spacy_lowres.load("mi"))
    start = time.process_time()
    work(documents.load(BytesIO(content), f"a.{suffix}", documents.Options(**options)), restorer)
    print(f"300 pages of {title}: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    time_documents(paragraphs(300))
