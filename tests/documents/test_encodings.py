from xml.etree import ElementTree

import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres import LowresError
from spacy_lowres.documents import read_path
from spacy_lowres.documents.streams import BLOCK

PLAIN, MARKED = "“Kia ora, e te whanau”\r\n", "“Kia ora, e te whānau”\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Mäori", "cp1252"),
        ("tënä koe", "cp1252"),
        ("a façade", "cp1252"),
        ("Gîkûyû nî mûtî", "cp1252"),
        ("Our whanau went from Taupo to Nîmes.", "cp1252"),
        ("Άλλος άνθρωπος ήρθε", "iso-8859-7"),
        ("TĒNĀ KOE", "cp1257"),
        ("και το σπίτι", "cp1253"),
        ("ΚΑΛΗΜΕΡΑ", "cp1253"),
        ("Gĩkũyũ", "utf-8"),
        ("मराठी", "utf-8-sig"),
        ("whānau\r\n", "utf-16"),
        ("", "utf-8"),
    ],
)
def test_short_files_are_read_correctly(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_path(tmp_path / "a.txt") == text


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [
        (None, None, "No such file"),
        (b"\x89PNG\0\0\0\rIHDR", None, "not text"),
        (b"M\xe4ori", "utf-8", "not valid utf-8"),
        ("tēnei".encode() + b" caf\xe9", None, "not valid utf-8 at line 1"),
        (b"ae", "rot13", "not a text encoding"),
        (b"ae", "idna", "not a text encoding"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, encoding, cause):
    if content:
        (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(LowresError, match=rf"a\.txt: .*{cause}"):
        read_path(tmp_path / "a.txt", encoding)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv", "a.html"])
@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "utf-8"), *(("\ufeff", f"utf-{e}") for e in ("8", "16-le", "16-be"))]
)
def test_unicode_is_written_as_it_came(restore, name, mark, encoding):
    assert restore((mark + PLAIN).encode(encoding), name) == (mark + MARKED).encode(encoding)


def test_a_code_page_is_kept_if_it_holds_the_marks(restore):
    start = "Kei te pēhea koe? Tēnā koutou katoa, ngā mihi ki a Pūtiki.\n"
    before, after = start + "Ko te whanau me nga tamariki.", start + "Ko te whānau me ngā tamariki."
    assert restore(before.encode("cp1257"), "a.txt") == after.encode("cp1257")
    assert restore("“Hello”".encode("cp1252"), "a.txt") == "“Hello”".encode("cp1252")


def test_a_code_page_that_cannot_hold_the_marks_becomes_marked_utf_8(restore):
    assert restore(PLAIN.encode("cp1252"), "a.txt") == MARKED.encode("utf-8-sig")
    assert restore(b"te whanau", "a.csv", encoding="ascii") == "te whānau".encode("utf-8-sig")


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ("", "ascii"),
        ("<p>René", "cp1252"),
        ("<p>René", "utf-8-sig"),
        ('<meta charset="UTF-8">', "ascii"),
        ('<meta charset="ISO-8859-1">', "ascii"),
        ('<meta charset="nonsense">', "ascii"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=latin1">“René”', "cp1252"),
        ('<!-- <meta charset="greek"> --><meta charset="x-mac-roman">“José”', "mac-roman"),
        ('<meta charset="x-cp1257">Taupō', "cp1257"),
    ],
)
def test_a_browser_reads_a_page_as_it_did_but_for_the_marks(restore, head, encoding):
    before = f"{head}<p>Ko te whanau".encode(encoding)
    texts = ["".join(html5lib.parse(page, useChardet=False).itertext()) for page in (before, restore(before, "a.html"))]
    assert texts[1] == texts[0].replace("whanau", "whānau")


def test_xhtml_declares_the_encoding_that_it_is_written_in(restore):
    page = '<?xml version="1.0" encoding="ISO-8859-1"?><html><p>René me te whanau</p></html>'
    assert ElementTree.fromstring(restore(page.encode("latin-1"), "a.xhtml"))[0].text == "René me te whānau"


@pytest.mark.parametrize("start", ["é", "---\nlayout: a\n---\n", "{% extends 'a' %}"])
def test_a_template_and_a_page_that_is_already_utf_8_get_no_mark(restore, start):
    assert restore(f"{start}<p>te whanau".encode(), "a.html") == f"{start}<p>te whānau".encode()


@pytest.mark.parametrize(
    ("start", "read", "written"),
    [
        ("", "ascii", "utf-8-sig"),
        ("é\n", "utf-8", "utf-8"),
        ("sep=;\n", "ascii", "utf-16"),
        ("sep=;\n", "utf-8-sig", "utf-16"),
    ],
)
def test_a_table_is_written_for_excel(restore, start, read, written):
    assert restore(f"{start}1;te whanau".encode(read), "a.csv") == f"{start}1;te whānau".encode(written)
    assert restore(f"{start}1;2".encode(read), "a.csv") == f"{start}1;2".encode(read)


def test_a_guess_is_reported(tmp_path, caplog):
    (tmp_path / "a.txt").write_bytes("José and the whanau".encode("mac-roman"))
    assert read_path(tmp_path / "a.txt", "mac-roman").startswith("José")
    assert not caplog.text
    read_path(tmp_path / "a.txt")
    assert "a.txt: its encoding was guessed to be cp1252" in caplog.text


def test_western_text_is_not_taken_for_baltic(restore):
    restored = restore("Our whanau went from Taupo to Nîmes.".encode("cp1252"), "a.txt")
    assert restored == "Our whānau went from Taupō to Nîmes.".encode("utf-8-sig")


@pytest.mark.parametrize(("read", "written"), [("mac-roman", "utf-8-sig"), ("utf-16-le",) * 2, ("utf-32",) * 2])
def test_a_named_encoding_overrides(restore, read, written):
    assert restore(PLAIN.encode(read), "a.txt", encoding=read) == MARKED.encode(written)


def test_a_code_page_shows_only_late_in_a_long_file(restore):
    start = "1234567\n" * (BLOCK // 3)
    assert restore((start + PLAIN).encode("cp1252"), "a.txt") == (start + MARKED).encode("utf-8-sig")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_inside_a_character(restore, encoding, shift):
    content = (" " * shift + "🌿 €" * (BLOCK // 3)).encode(encoding)
    assert restore(content, "a.txt") == content


@given(st.binary(max_size=60), st.sampled_from(["a.txt", "a.md", "a.csv", "a.html", "a.srt", "a.po", "a.docx"]))
def test_any_bytes_are_restored_or_refused(restore, content, name):
    try:
        assert bool(restore(content, name)) == bool(content)
    except LowresError as error:
        assert "\n" not in str(error)
