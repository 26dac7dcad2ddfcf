import re
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pptx
import pytest
import xlsxwriter
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from spacy_lowres import LowresError, documents


def slides():
    deck = pptx.Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    title = first.shapes.title.text_frame.paragraphs[0]
    title.add_run().text, title.add_run().text = "Te wh", "anau 1"
    first.notes_slide.notes_text_frame.text = "Te whanau 2"
    first.shapes.add_table(1, 1, 0, 0, 10**6, 10**6).table.cell(0, 0).text = "Te whanau 3"
    data = CategoryChartData()
    data.categories = ["Te whanau 4"]
    data.add_series("Te whanau 5", [1])
    chart = second.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, 0, 10**6, 10**6, data).chart
    chart.chart_title.text_frame.text = "Te whanau 6"
    deck.save(saved := BytesIO())
    return saved.getvalue()


def workbook(rows, more=lambda book, sheet: None, **options):
    with xlsxwriter.Workbook(saved := BytesIO(), options) as book:
        sheet = book.add_worksheet("Whanau")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        more(book, sheet)
    return saved.getvalue()


def values(content):
    return [list(row) for row in openpyxl.load_workbook(BytesIO(content), data_only=True).active.values]


def families(content):
    """The numbered phrases anywhere in an archive's XML."""
    with ZipFile(BytesIO(content)) as archive:
        xml = "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith(".xml"))
    return set(re.findall(r"Te wh.nau \d", re.sub("<.*?>", "", xml)))


def test_slides_with_their_notes_and_charts(restore, review):
    restored = restore(slides(), "a.pptx")
    assert families(restored) == {f"Te whānau {number}" for number in range(1, 7)}
    chart = pptx.Presentation(BytesIO(restored)).slides[1].shapes[-1].chart
    assert values(chart.part.chart_workbook.xlsx_part.blob) == [[None, "Te whānau 5"], ["Te whānau 4", 1]]
    parts = [finding.part for finding in review(slides(), "a.pptx") if finding.restored == "whānau"]
    assert parts == ["slide 1", "slide 1", "slide 1 notes", *["slide 2 chart"] * 3]


def test_a_run_in_another_language_is_left_on_a_slide(restore):
    deck = pptx.Presentation(BytesIO(slides()))
    deck.slides[0].notes_slide.notes_text_frame.paragraphs[0].runs[0].font._rPr.set("lang", "sm-WS")
    deck.save(saved := BytesIO())
    assert {"Te whānau 1", "Te whanau 2"} < families(restore(saved.getvalue(), "a.pptx"))


def with_everything(book, sheet):
    sheet.write_rich_string("A4", "Te wh", book.add_format({"bold": True}), "anau 3")
    sheet.write_comment("A1", "Te whanau 4")
    sheet.insert_textbox("E1", "Te whanau 5")
    sheet.write_formula("C2", '=A2&"!"', value="Te whanau 2!")
    sheet.add_table("A1:B3", {"columns": [{"header": "Te whanau 1"}, {"header": "Tau"}]})
    chart = book.add_chart({"type": "bar"})
    chart.add_series({"categories": "=Whanau!A2:A3", "values": "=Whanau!B2:B3"})
    chart.set_title({"name": "Te whanau 6"})
    sheet.insert_chart("E20", chart)


EVERYTHING = workbook([[], ["Te whanau 2", 1], ["Te whanau 2", 2]], with_everything)


def test_a_workbook_with_its_notes_shapes_tables_and_charts(restore):
    restored = restore(EVERYTHING, "a.xlsx")
    assert families(restored) == {f"Te whānau {number}" for number in range(1, 7)}
    sheet = openpyxl.load_workbook(BytesIO(restored))["Whanau"]
    assert sheet.tables["Table1"].column_names[0] == sheet["A1"].value == "Te whānau 1"


@pytest.mark.parametrize("has_inline_text", [False, True])
def test_named_columns_alone_are_restored(restore, review, has_inline_text):
    rows = [["Te whanau"], ["Key", "Kōrero"], ["te whanau", "te whanau"], [1, "te whanau"]]
    content = workbook(rows, constant_memory=has_inline_text)
    restored = values(restore(content, "a.xlsx", columns=["korero"]))
    assert restored == [["Te whanau", None], rows[1], ["te whanau", "te whānau"], [1, "te whānau"]]
    assert [(word.part, word.line) for word in review(content, "a.xlsx", columns=["korero"])] == [("Whanau!B3", 3)]
    assert documents.load(BytesIO(content)).headers() == rows[1]
    with pytest.raises(LowresError, match=r"txet.*Key, Kōrero"):
        restore(content, "a.xlsx", columns=["txet"])


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_identifiers_are_left_unless_their_column_is_named(restorer, name):
    def row(**options):
        content = workbook([["slug", "name"], ["whanau"] * 2]) if name == "a.xlsx" else b"slug,name\nwhanau,whanau"
        outcome = documents.restore(BytesIO(content), saved := BytesIO(), restorer, name, documents.Options(**options))
        return re.findall(r"wh\w+", "".join(documents.read(BytesIO(saved.getvalue()), name))), "".join(outcome.notes)

    cells, note = row()
    assert cells == ["whanau", "whānau"] and "identifies its row" in note
    assert row(columns=["slug"]) == (["whānau", "whanau"], "")


def test_a_saved_result_follows_its_cell_in_any_case(restore):
    content = workbook([["te whanau"]], lambda book, sheet: sheet.write_formula("B1", "=UPPER(A1)", value="TE WHANAU"))
    assert values(restore(content, "a.xlsx")) == [["te whānau", "TE WHĀNAU"]]


def test_a_sheet_is_read_as_a_grid():
    content = workbook([[1, None, "a\tb"], [], [None, "c"]], lambda book, sheet: sheet.write_comment("A1", "note"))
    assert "".join(documents.read(BytesIO(content), "a.xlsx")) == "1\t\ta b\n\n\tc\n"


FORMULAS = [
    '=COUNTIF(A2:A9,"TAUPO")',
    '=COUNTIF(A2:A9,"<>Otaki")',
    '=COUNTIF(A2:A9,"*tangata*")',
    '=SEARCH("korero",A5)',
    "=VLOOKUP(C2,A2:B9,2,FALSE)",
    "=COUNTIF(A2:A9,C3)",
    "=SEARCH(C4,A8)",
    '=INDIRECT(A9&"!B2")',
    '=MATCH("Ota",F1:F3,1)',
]
PLACES = ["Taupo", "Otaki", "nga tangata", "he korero", "Whangarei", "Maori", "te hapu", "Whanau", "tenei ra"]


def with_formulas(book, sheet):
    sheet.write_column("C2", ["Whangarei", "Māori", "hapu"])
    sheet.write_column("F1", ["Napier", "Opotiki", "Paeroa"])
    for row, formula in enumerate(FORMULAS):
        sheet.write_formula(row, 3, formula, value="")


@pytest.mark.parametrize(
    "add",
    [
        lambda book, sheet: sheet.data_validation("A1", {"validate": "list", "source": ["Taupo", "Tauranga"]}),
        lambda book, sheet: sheet.conditional_format("A1", {"type": "text", "criteria": "containing", "value": "aupo"}),
        lambda book, sheet: sheet.write_column("C1", ['=A1&" District"', '=COUNTIF(C1,"Taupo District")']),
        lambda book, sheet: sheet.write("C1", "=VLOOKUP(A1,'[1]Sheet1'!A:B,2,FALSE)"),
        lambda book, sheet: (sheet.autofilter("A1:A2"), sheet.filter_column_list("A", ["Taupo"])),
        lambda book, sheet: (
            sheet.add_table("C1:C2", {"columns": [{"header": "Taupo"}]}),
            sheet.write("E1", "=SUM(Table1[Taupo])"),
        ),
    ],
)
def test_what_a_rule_names_is_left_and_told(restorer, add):
    outcome = documents.restore(BytesIO(workbook([["Taupo", "te whanau"]], add)), target := BytesIO(), restorer)
    assert values(target.getvalue())[0][:2] == ["Taupo", "te whānau"]
    assert "'Taupo'" in outcome.notes[0]


def test_opendocument_files_and_formulas_in_libreoffice(restore, libreoffice, tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    [deck] = libreoffice.convert("odp", tmp_path, save("deck.pptx", slides()))
    assert families(restore(deck.read_bytes(), "")) == {f"Te whānau {number}" for number in range(1, 7)}

    rows = [["Name", "Number"], *([place, number] for number, place in enumerate(PLACES, 1))]
    books = [save("formulas.xlsx", workbook(rows, with_formulas)), save("everything.xlsx", EVERYTHING)]
    formulas, everything = libreoffice.convert("ods", tmp_path, *books)
    assert families(restore(everything.read_bytes(), "")) == {f"Te whānau {number}" for number in range(1, 7)}

    assert documents.read_path(everything).splitlines()[2] == "Te whanau 2\t2"

    restored = [
        save(
            f"{file.suffix[1:]}{len(columns)}{file.suffix}",
            without_results(restore(file.read_bytes(), "", columns=columns)),
        )
        for file in (books[0], formulas)
        for columns in ([], ["Name"])
    ]
    for table in libreoffice.convert("xlsx", tmp_path / "calculated", *restored):
        names, _, keys, results, _, places = zip(*values(table.read_bytes()), strict=True)
        assert results[: len(FORMULAS)] == (1, 7, 1, 4, 5, 0, 4, 1, 2)
        assert places[1] == ("Ōpōtiki" if table.stem.endswith("0") else "Opotiki")
        assert (names[5], names[9]) == (keys[1], "tēnei rā")
        assert keys[1] == ("Whangārei" if table.stem.endswith("0") else "Whangarei")


def without_results(content):
    """So that LibreOffice has to work them out."""
    with ZipFile(BytesIO(content)) as old, ZipFile(saved := BytesIO(), "w") as new:
        for part in old.infolist():
            cell = rb'(<table:table-cell [^>]*?table:formula="[^"]*")[^>]*(?<!/)>.*?</table:table-cell>'
            new.writestr(part, re.sub(cell, rb"\1/>", old.read(part)))
    return saved.getvalue()
