import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, server):
    """The page on a small phone. It must raise no error, show no dialog, fit the screen and ask no other host."""
    with browser.new_context(viewport={"width": 340, "height": 700}, permissions=["clipboard-read"]) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("request", lambda request: server.url in request.url or faults.append(request))
        page.goto(server.url)
        page.wait_for_selector("#restorer option", state="attached")
        yield page
        assert not faults
        assert page.locator("main img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_typing_choosing_and_copying(page):
    page.locator("#input").press_sequentially(f"🌿 {MARKUP}\nKia ora, e te whanau")
    expect(page.locator("#result")).to_have_text(f"🌿 {MARKUP}\nKia ora, e te whānau")
    page.get_by_role("button", name="whānau").click()
    page.get_by_role("menuitemradio", name="whanau", exact=True).click()
    expect(page.get_by_role("menu")).to_be_hidden()

    page.locator("#input").press("Control+Home")
    page.locator("#input").press_sequentially("Tena koutou. ")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#counts")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"Tēnā koutou. 🌿 {MARKUP}\nKia ora, e te whanau"


def test_choosing_by_keyboard_alone(page):
    page.locator("#input").fill("Tena koutou, e te whanau")
    expect(page.locator("#result")).to_have_text("Tēnā koutou, e te whānau")
    for key in ["Tab", "Enter", "ArrowDown", "Escape", "End", "Enter", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#result")).to_have_text("Tēnā koutou, e te whanau")
    expect(page.get_by_role("button", name="whanau", exact=True)).to_be_focused()


def test_doubtful_words_are_set_apart(page):
    page.locator("#input").fill("Ko ana keke.\nHe tara, he mata, he kaka, he para.")
    expect(page.locator("#result .doubtful").first).to_have_accessible_description("doubtful")


def test_the_switch_for_existing_macrons(page):
    page.locator("#input").fill("tē whānau")
    expect(page.locator("#result")).to_have_text("tē whānau")
    page.get_by_role("switch", name="Keep existing macrons").uncheck()
    expect(page.locator("#result")).to_have_text("te whānau")


def upload(page, name, content):
    page.get_by_role("link", name="File").click()
    page.locator("#upload").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def download(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="Download").click()
    return started.value.suggested_filename, started.value.path().read_bytes().decode()


def test_uploading_overriding_and_downloading(page):
    upload(page, "pānui.txt", "“Kia ora”\n\n    te whanau\n\nte whanau".encode("cp1252"))
    assert download(page) == ("pānui-restored.txt", "\ufeff“Kia ora”\n\n    te whānau\n\nte whānau")
    expect(page.locator("#encoding option").first).to_have_text("Automatic: Windows-1252")
    expect(page.locator("#file-status")).to_contain_text("UTF-8")

    page.get_by_label("Save as").fill("new.md")
    page.locator("#type").select_option("markdown")
    assert download(page) == ("new.md", "\ufeff“Kia ora”\n\n    te whanau\n\nte whānau")
    page.locator("#encoding").select_option("utf-8")
    expect(page.get_by_role("alert")).to_contain_text("not valid utf-8")
    expect(page.locator("#download")).to_be_hidden()


def test_markup_in_a_file_name_stays_text(page):
    upload(page, f"{MARKUP}.pdf", b"%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text(f"{MARKUP}.pdf: PDF files")


def test_the_gloss(page):
    page.get_by_role("link", name="Analyse").click()
    page.locator("#analyser").select_option("el")
    page.locator("#sentence").fill(f"Είδα τον σκύλο. {MARKUP}")
    expect(page.locator("#gloss li", has_text="σκύλο")).to_contain_text("case: Acc")
    expect(page.locator("#gloss")).to_contain_text("onerror")


def test_feedback_in_the_maori_interface(page, server):
    page.get_by_role("button", name="Te reo Māori").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "mi")
    assert all(page.locator("[data-say]:not([data-say=''])").all_text_contents())
    page.get_by_role("link", name="Urupare").click()
    page.get_by_label("Tō karere").fill("Tino pai")
    page.get_by_role("button", name="Tukuna").click()
    expect(page.locator("#thanks")).to_have_text("Ngā mihi.")
    assert "Tino pai" in (server.folder / "feedback.jsonl").read_text("utf-8")


def test_about_leads_to_the_api_reference(page):
    page.get_by_role("link", name="About").click()
    expect(page.locator("#sources summary")).to_have_text(["Māori", "Ελληνικά"])
    page.get_by_role("link", name="API").click()
    expect(page.get_by_role("heading", name="POST /api/restore-file")).to_be_visible()
    expect(page.locator("main")).to_contain_text("in code points")
