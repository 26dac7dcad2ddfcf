import os
import re
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZipFile

from tests.web.browser.steps import (
    DOUBTFUL,
    GIKUYU,
    MARKUP,
    button,
    choose,
    downloaded,
    expect,
    press,
    slow,
    upload,
    visit,
)


def download(within):
    name, content = downloaded(button(within, "Download"))
    return name, content.decode("utf-8-sig")


def test_the_review_has_doubts_first_and_the_download_has_the_choices(page):
    upload(page, {"a.txt": f"Ko te whanau.\n\nMe te whanau nui.\n\nKa pai te whanau.\n\n{DOUBTFUL}"})
    review = page.get_by_role("group", name="a.txt")
    expect(review.locator("li [role=button]").first).to_have_class("doubtful")
    expect(review.locator("li", has_text="Ko te whānau.")).to_contain_text("line 1")
    button(review.locator("li", has_text="Ko te whānau."), "2 more").focus()
    press(page, "Enter", "Enter", "ArrowUp", "Enter")
    assert download(page)[1].startswith("Ko te whānau.\n\nMe te whanau nui.\n\nKa pai te whānau.")

    button(page, "Next doubt").click()
    press(page, "Enter", "ArrowDown", "Enter")
    sentence = review.locator("li:has(:focus) > span").last.inner_text()
    assert sentence in download(page)[1]


def test_a_choice_shows_in_the_sentences_of_its_neighbours(page):
    upload(page, {"a.txt": "Tena koutou, e te whanau me nga tamariki."})
    for spelling, expected in (("whanau", "e te whanau me"), ("whānau", "e te whānau me")):
        choose(page.get_by_role("button", name=re.compile("^wh.nau$")), spelling)
        for neighbour in ("Tēnā", "ngā"):
            expect(page.locator("li", has=button(page, neighbour))).to_contain_text(expected)


def test_everywhere_is_for_one_file_and_always_for_all(page):
    text = "te whanau me nga tamariki\n" * 2
    upload(page, {"a.txt": text, "b.txt": text})
    first, second = page.get_by_role("article").all()
    choose(button(first, "whānau"), "whanau", "Everywhere")
    choose(button(first, "ngā"), "nga", "Always spell it so")
    assert [download(card)[1] for card in (first, second)] == [text, text.replace("whanau", "whānau")]


def test_every_dropped_file_gets_a_card_that_says_what_happened(page):
    files = {"a.txt": "te whanau", "b.txt": "Good morning.", "c.txt": GIKUYU, f"{MARKUP}.pdf": "%PDF-1.7"}
    page.evaluate(
        """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        files,
    )
    cards = page.get_by_role("article")
    expect(cards).to_contain_text(["1 changed", "Nothing to change", "does not look like Māori", "PDF files"])
    visit(page, "About")
    expect(page.get_by_text("PDF files")).to_be_hidden()
    visit(page, "File")
    expect(page.get_by_text(f"{MARKUP}.pdf: PDF files")).to_be_visible()

    button(cards.nth(1), "Remove").click()
    names = []
    page.on("download", lambda download: names.append(download.suggested_filename))
    with page.expect_download(lambda _: len(names) == 2):
        button(page, "Download all").click()
    assert names == ["a-restored.txt", "c-restored.txt"]


def test_a_file_that_is_saved_again(page, tmp_path):
    file = tmp_path / "a.txt"
    file.write_text("Ko te whanau.")
    visit(page, "File")
    page.locator("#upload").set_input_files(file)
    choose(button(page, "whānau"), "whanau")
    file.write_text("Me te whanau nui. Ko te whanau.")
    os.utime(file, (0, 1e9))
    page.get_by_role("switch", name="double vowels").check()
    assert download(page)[1] == "Ko te whanau."
    expect(page.get_by_role("article")).to_contain_text("saved again")

    page.locator("#upload").set_input_files(file)
    expect(page.get_by_role("article")).to_contain_text("Me te whānau nui.")
    assert download(page)[1] == "Me te whānau nui. Ko te whanau."


def test_headers_are_offered_and_download_waits_for_them(page):
    upload(page, {"a.csv": 'id,"name, full"\nte whanau,te whanau me nga tamariki\n'})
    choose(button(page, "ngā"), "nga")
    with page.expect_download() as started, slow(page, "review-file"):
        page.get_by_label("name, full").check()
        button(page, "Download").click()
    assert started.value.path().read_text("utf-8-sig").endswith("\nte whanau,te whānau me nga tamariki\n")


def test_the_encoding_type_and_name_can_be_put_right(page):
    upload(page, {"pānui.txt": "“Kia ora” José\n\n    te whanau\n\nte whanau".encode("cp1252")})
    encoding = page.get_by_label("Your file's encoding")
    expect(encoding.locator("option").first).to_have_text("Automatic: Windows-1252")
    assert download(page) == ("pānui-restored.txt", "“Kia ora” José\n\n    te whānau\n\nte whānau")
    expect(page.get_by_role("article")).to_contain_text(re.compile("pānui.txt: .*UTF-8"))

    page.get_by_role("combobox", name="Type").select_option("markdown")
    for typed in ("new", "new.txt"):
        page.get_by_label("Save as").fill(typed)
        assert download(page) == ("new.txt", "“Kia ora” José\n\n    te whanau\n\nte whānau")
    encoding.select_option("mac-roman")
    expect(page.locator("q")).to_contain_text("JosÈ")
    encoding.select_option("utf-8")
    expect(page.get_by_role("article").get_by_role("alert")).to_contain_text("not valid utf-8")
    expect(button(page, "Download")).to_be_hidden()


def test_choices_outlast_a_lost_connection_and_a_change_of_language(page):
    upload(page, {"a.txt": "te whanau me nga tamariki"})
    choose(button(page, "whānau"), "whanau")
    page.locator("#restorer").select_option("ki")
    expect(button(page, "Download")).to_be_visible()
    expect(page.locator(".chosen")).to_have_count(0)
    page.route("**/api/review-file", lambda route: route.abort(), times=1)
    page.locator("#restorer").select_option("mi")
    button(page, "Try again").click()
    assert download(page)[1] == "te whanau me ngā tamariki"


def test_a_word_file_comes_back_with_tracked_changes(page):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = "<w:body><w:p><w:r><w:t>te whanau</w:t></w:r></w:p></w:body>"
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}">{body}</w:document>')
    upload(page, {"a.docx": file.getvalue()})
    page.get_by_label("As tracked changes").check()
    expect(page.get_by_label("Your file's encoding")).to_be_hidden()
    assert b"<w:ins " in ZipFile(BytesIO(downloaded(button(page, "Download"))[1])).read("word/document.xml")


def test_links_between_markdown_files_follow_their_headings(page):
    upload(page, {"a.md": "[See](b.md#nga-whanau)", "b.md": "# Nga whanau"})
    first, second = page.get_by_role("article").all()
    choose(button(second, "whānau"), "whanau")
    assert [unquote(download(card)[1]) for card in (first, second)] == ["[See](b.md#ngā-whanau)", "# Ngā whanau"]
