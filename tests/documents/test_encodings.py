import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lowres import LowresError
from spacy_lowres.documents import read_path
from spacy_lowres.documents.text import BLOCK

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
        ("tēnei".encode() + b" caf\xe9", None, "UTF-8 with damaged"),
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


def test_a_page_that_declares_a_code_page_gets_the_mark_that_overrules_it(restore):
    assert restore(b'<meta charset="ISO-8859-1">te whanau', "a.html").startswith(codecs.BOM_UTF8)
    assert restore(b'<meta charset="UTF-8">te whanau', "a.html").startswith(b"<meta")


def test_a_page_is_read_in_the_encoding_that_it_declares_unless_it_is_utf_8(restore):
    page = '<!-- <meta charset="greek"> --><meta charset="macintosh"><p>René: “é '
    assert restore((page + PLAIN).encode("mac-roman"), "a.html") == (page + MARKED).encode("utf-8-sig")
    assert restore((page + PLAIN).encode(), "a.html") == (page + MARKED).encode()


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


@given(st.binary(max_size=60), st.sampled_from(["a.txt", "a.md", "a.csv", "a.html", "a.docx", "a.odt"]))
def test_any_bytes_are_restored_or_refused(restore, content, name):
    try:
        assert bool(restore(content, name)) == bool(content)
    except LowresError as error:
        assert "\n" not in str(error)
