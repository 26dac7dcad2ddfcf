import re
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import canonicalize
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_lowres
from spacy_lowres import LowresError, documents
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.documents.office import package

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n"


def archive(parts):
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return stream.getvalue()


def parts_of(content):
    with ZipFile(BytesIO(content)) as file:
        return {name: file.read(name) for name in file.namelist()}


def word_xml(body, namespace=WORD):
    return f'{DECLARATION}<w:document xmlns:w="{namespace}"><w:p>{body}</w:p></w:document>'


def run(text, properties=""):
    return f"<w:r>{properties}<w:t>{text}</w:t></w:r>"


def field(instruction, shown):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(shown)}{end}"


def control(properties, text):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize("namespace", [WORD, "http://purl.oclc.org/ooxml/wordprocessingml/main"])
@pytest.mark.parametrize(
    "body",
    [
        run("te wh")
        + '<w:proofErr/><w:bookmarkStart w:name="whanau"/>'
        + run("ā", "<w:rPr><w:b/></w:rPr>")
        + run("nau"),
        "<w:r><w:t>te whānau</w:t><w:tab/><w:t>te whānau</w:t><w:br/><w:t>te whānau</w:t></w:r>",
        "<w:r><w:t>te whā</w:t><w:softHyphen/><w:t>nau</w:t></w:r>",
        run("te wh") + "<w:del><w:r><w:delText>te whanau</w:delText></w:r></w:del><w:ins>" + run("ānau") + "</w:ins>",
        field(" MERGEFIELD whanau ", "te whanau") + run(" ") + field('HYPERLINK \\l "te whanau"', "te whānau"),
        f'<w:fldSimple w:instr="TITLE">{run("te whanau")}</w:fldSimple>' + run("te whānau"),
        run("te whanau", '<w:rPr><w:rStyle w:val="VerbatimChar"/></w:rPr>') + run("te whānau"),
        run("te whānau") + run("1", '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'),
        run("te whānau") + run("a", '<w:rPr><w:position w:val="8"/></w:rPr>') + run(" o te whare"),
        run("te whānau") + f"<w:r><w:pict><w:txbxContent><w:p>{run('te whānau')}</w:p></w:txbxContent></w:pict></w:r>",
        '<w:pPr><w:pStyle w:val="CodeofConductBody"/></w:pPr>' + run("te whānau"),
        '<w:pPr><w:pStyle w:val="CodeBlock2"/></w:pPr>' + run("te whanau"),
        control("<w:dropDownList/>", "te whanau") + control("<w:text/>", " te whānau"),
        control('<w:dataBinding w:xpath="/order/name" w:storeItemID="{0}"/>', "te whanau"),
        run("te whanau ", '<w:rPr><w:lang w:val="sm-WS"/></w:rPr>')
        + run("te whānau", '<w:rPr><w:lang w:val="fi-FI"/></w:rPr>'),
        run("te whānau {{ wha") + run("nau }}"),
        run("https://example.org/") + run("whanau") + run(" te whānau &amp; &lt;b&gt;"),
    ],
)
def test_only_the_prose_of_word_xml_changes(restore, body, namespace):
    parts = {"word/document.xml": word_xml(body, namespace), "customXml/item1.xml": word_xml(run("te whanau"))}
    restored = restore(archive({name: strip_marks(xml) for name, xml in parts.items()}), "a.docx")
    assert parts_of(restored) == {name: xml.encode() for name, xml in parts.items()}


def test_a_raised_note_mark_in_opendocument_is_no_part_of_its_word(restore):
    names = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("text", "style"))
    style = '<style:style style:name="T"><style:text-properties style:text-position="33% 80%"/></style:style>'
    xml = f'{DECLARATION}<d {names}>{style}<text:p>te whānau<text:span text:style-name="T">2</text:span></text:p></d>'
    assert parts_of(restore(archive({"content.xml": strip_marks(xml)}), "a.odt")) == {"content.xml": xml.encode()}


def test_a_comment_that_starts_inside_a_word_does_not_part_it(restore):
    comment = "<annotation><creator>Mere</creator><p>Ko te whānau?</p></annotation>"
    xml = f"{DECLARATION}<d><p>te wh{comment}ānau</p></d>"
    assert parts_of(restore(archive({"content.xml": strip_marks(xml)}), "a.odt")) == {"content.xml": xml.encode()}


def test_the_review_of_a_signed_file_says_that_it_cannot_be_saved(restorer):
    content = archive({"word/document.xml": word_xml(run("te whanau")), "_xmlsignatures/sig1.xml": "<a/>"})
    document = documents.load(BytesIO(content))
    assert [finding.restored for finding in document.review(restorer)] == ["whānau"]
    assert "signed" in document.notes[0]


def test_a_bound_title_and_its_property_change_together(restore):
    store = "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"
    binding = f'<w:dataBinding w:xpath="/ns1:coreProperties[1]/ns0:title[1]" w:storeItemID="{store}"/>'
    core = "<coreProperties><title>Te  whānau</title><subject>Te whanau</subject></coreProperties>"
    parts = {"word/document.xml": word_xml(control(binding, "Te whānau")), "docProps/core.xml": DECLARATION + core}
    restored = restore(archive({name: strip_marks(xml) for name, xml in parts.items()}), "a.docx")
    assert parts_of(restored) == {name: xml.encode() for name, xml in parts.items()}


def test_a_text_box_is_reviewed_once_and_changed_in_both_versions(restore, review):
    box = f"<w:txbxContent><w:p>{run('te whānau')}</w:p></w:txbxContent>"
    xml = word_xml(f"<AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>")
    content = archive({"word/document.xml": strip_marks(xml)})
    assert [finding.restored for finding in review(content, "a.docx")] == ["whānau"]
    assert parts_of(restore(content, "a.docx")) == {"word/document.xml": xml.encode()}


def test_a_link_to_an_opendocument_heading_follows_it(restore):
    links = "".join(f'<a x:href="#{start}Te whānau|outline"/>' for start in ("", "1.2."))
    xml = f'{DECLARATION}<d xmlns:x="http://www.w3.org/1999/xlink"><h>Te whānau</h>{links}</d>'
    assert parts_of(restore(archive({"content.xml": strip_marks(xml)}), "a.odt")) == {"content.xml": xml.encode()}


def test_the_text_of_charts_and_diagrams(restore):
    drawing = "http://schemas.openxmlformats.org/drawingml/2006"
    text = f'<a:p xmlns:a="{drawing}/main"><a:r><a:t>te whānau</a:t></a:r></a:p>'
    parts = {
        "word/document.xml": word_xml(""),
        "word/diagrams/data1.xml": f'{DECLARATION}<t xmlns="{drawing}/diagram">{text}</t>',
        "word/charts/chart1.xml": f'{DECLARATION}<tx xmlns="{drawing}/chart">{text}<v>te whanau</v></tx>',
    }
    restored = restore(archive({name: strip_marks(xml) for name, xml in parts.items()}), "a.docx")
    assert parts_of(restored) == {name: xml.encode() for name, xml in parts.items()}


SENTENCE = "Ko tenei te korero a nga tangata Maaori mo to ratou whaanau."


@given(st.sets(st.integers(1, len(SENTENCE) - 1)), st.booleans())
def test_however_a_sentence_is_split_it_is_restored_as_one(restore, cuts, double_vowels):
    edges = sorted({0, *cuts})
    body = "".join(run(SENTENCE[start:end]) for start, end in zip(edges, [*edges[1:], None], strict=True))
    [xml] = parts_of(restore(archive({"word/document.xml": word_xml(body)}), "a.docx", double_vowels)).values()
    assert re.sub("<.*?>|\n", "", xml.decode()) == spacy_lowres.restore(SENTENCE, double_vowels=double_vowels)
    assert xml.count(b"<w:r>") == len(edges)


def test_a_correct_document_keeps_its_bytes(restore):
    content = archive({"word/document.xml": word_xml(run("Kia ora, e te whānau"))})
    assert restore(content, "a.docx") == content


GOOD = archive({"word/document.xml": word_xml(run("te whanau")), "word/media/image1.png": bytes(range(256))})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", GOOD[:-30], "damaged"),
        ("a.docx", b"", "damaged"),
        ("a.docx", archive({"word/document.xml": "<w:p>"}), "damaged"),
        ("a.docx", archive({"notes.txt": "te whanau"}), "holds no"),
        ("a.docx", archive({"word/document.xml": word_xml("<w:p>" * 300 + "</w:p>" * 300)}), "nested"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "encrypted"),
        ("a.odt", archive({"content.xml": "?", "META-INF/manifest.xml": "<m:encryption-data/>"}), "encrypted"),
        ("a.docx", archive({"word/document.xml": word_xml(""), "_xmlsignatures/sig1.xml": "<a/>"}), "signed"),
        ("a.odt", archive({"content.xml": "<a/>", "META-INF/documentsignatures.xml": "<a><Signature/></a>"}), "signed"),
        ("a.txt", b"-----BEGIN PGP SIGNED MESSAGE-----", "signed"),
        ("a.txt", b"%PDF-1.7 te whanau", "PDF"),
        ("a.txt", b"{\\rtf1 te whanau}", "RTF"),
        ("a.xlsb", GOOD, "not supported"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_done_is_refused_with_the_cause(restore, name, content, cause):
    with pytest.raises(LowresError, match=cause):
        restore(content, name)


@pytest.mark.parametrize("limit", ["MAX_UNPACKED", "MAX_XML", "MAX_NODES", "MAX_PARTS"])
def test_limits_on_what_is_unpacked(restore, monkeypatch, limit):
    monkeypatch.setattr(package, limit, 1)
    with pytest.raises(LowresError, match="over the limit"):
        restore(GOOD, "a.docx")


def test_damage_anywhere_is_refused_or_harmless(restore):
    refused = 0
    for position in range(len(GOOD)):
        try:
            restore(GOOD[:position] + bytes([GOOD[position] ^ 0xFF]) + GOOD[position + 1 :], "a.docx")
        except LowresError:
            refused += 1
    assert refused > len(GOOD) / 2


def test_an_entity_never_brings_in_another_file(restore, tmp_path):
    (tmp_path / "private").write_text("secret")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    xml = word_xml(run("te whanau &e;")).replace(DECLARATION, doctype)
    [restored] = parts_of(restore(archive({"word/document.xml": xml}), "a.docx")).values()
    assert "te whānau &e;" in restored.decode()


def test_files_that_libreoffice_makes_and_reopens(restore, libreoffice, reports, tmp_path):
    expected = Path(__file__).with_name("report.fodt").read_text("utf-8")
    for kind, report in reports.items():
        original = report.read_bytes()
        (tmp_path / f"{kind}.{kind}").write_bytes(restored := restore(original, ""))
        before, after = parts_of(original), parts_of(restored)
        assert list(before) == list(after)
        for name in (name for name in before if before[name] != after[name]):
            assert strip_marks(canonicalize(after[name])) == canonicalize(before[name])

    libreoffice.convert("fodt", tmp_path / "reopened", tmp_path / "docx.docx", tmp_path / "odt.odt")
    for kind in ("docx", "odt"):
        reopened = (tmp_path / "reopened" / f"{kind}.fodt").read_text("utf-8")
        assert phrases(reopened) == phrases(expected)
        assert "https://example.org/whanau" in reopened
        assert "<office:binary-data>" in reopened


def phrases(xml):
    return set(re.findall(r"te wh.nau \d+", re.sub("<.*?>", "", xml)))


def test_a_table_is_read_as_rows_of_cells():
    rows = [("Ka", "", "PART"), ("", "", ""), ("haere", "go", "VERB")]

    def table(row, cell):
        return "".join(row.format("".join(map(cell.format, cells))) for cells in rows)

    word = "<d><p><t>A</t></p><tbl>" + table("<tr>{}</tr>", "<tc><p><t>{}</t></p></tc>") + "</tbl></d>"
    opendocument = "<d><p>A</p>" + table("<table-row>{}</table-row>", "<table-cell><p>{}</p></table-cell>") + "</d>"
    for parts in ({"word/document.xml": word}, {"content.xml": opendocument}):
        assert "".join(documents.read(BytesIO(archive(parts)), "")) == "A\nKa\t\tPART\n\nhaere\tgo\tVERB\n"
