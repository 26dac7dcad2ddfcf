import json
import re
import subprocess

import pytest

from tests.web.browser.steps import (
    DOUBTFUL,
    MARKUP,
    button,
    choose,
    clipboard,
    downloaded,
    expect,
    expect_result,
    slow,
    upload,
    visit,
)


def analyse(page, pipeline, text):
    visit(page, "Analyse")
    page.locator("#analyser").select_option(pipeline)
    page.locator("#sentence").fill(text)
    expect(page.locator("#gloss")).to_contain_text(text.split()[0])


def test_the_gloss_explains_itself_and_can_be_taken_away(page):
    analyse(page, "zu", f"Bahlala e-Afrika. {MARKUP}")
    expect(page.get_by_role("rowheader", name="morphemes").first).to_be_visible()
    for name in ("lemma", "features"):
        expect(page.get_by_role("rowheader", name=name).first).to_be_visible()
    assert "=" not in "".join(page.locator("#gloss .morph").all_inner_texts())
    expect(page.locator("#gloss dl div", has_text="VRoot").first).to_contain_text("verb root")
    button(page, "Copy").click()
    expect(page.locator("#analyse-status")).to_have_text("Copied.")
    assert clipboard(page).startswith("sentence\tword\tmorphemes\tlabels")
    page.get_by_label("Take it as").select_option("conllu")
    name, content = downloaded(button(page, "Download"))
    assert (name, b"\n2\te-Afrika\t" in content) == ("analysis.conllu", True)


def test_the_gloss_fills_the_width_of_a_phone_that_is_turned(page):
    analyse(page, "el", "Είδα τον σκύλο του φίλου μου.")
    upright, lines = page.viewport_size, page.locator("#gloss .line")
    assert lines.count() > 1
    page.set_viewport_size({"width": 1100, "height": 340})
    expect(lines).to_have_count(1)
    page.set_viewport_size(upright)


def test_the_gloss_is_always_that_of_the_text_above_it(page):
    analyse(page, "el", "Είδα τον σκύλο.")
    page.reload()
    expect(page.locator("#analyser")).to_have_value("el")
    expect(page.locator("#gloss")).to_contain_text("accusative")
    page.locator("#sentence").fill("α" * 100_001)
    expect(page.locator("#analyse-problem")).to_have_text("The text is over the limit of 100,000 characters.")
    expect(page.locator("#gloss")).to_be_empty()
    expect(button(page, "Copy")).to_be_hidden()


def test_feedback_is_saved_once_and_whole(page, server):
    visit(page, "Feedback")
    message, problem = page.get_by_label("Your message"), page.locator("#feedback-problem")
    button(page, "Send").click()
    expect(problem).to_have_text("The message is empty.")
    message.fill("a" * 10_001)
    button(page, "Send").click()
    expect(problem).to_have_text("The message is over the limit of 10,000 characters.")
    expect(message).to_have_value("a" * 10_001)

    message.fill("Tino pai.")
    with slow(page, "feedback"):
        button(page, "Send").dblclick()
        message.press("End")
        message.press_sequentially(" More")
    expect(page.locator("#thanks")).to_have_text("Thank you.")
    expect(message).to_have_value("More")
    assert (server.folder / "feedback.jsonl").read_text("utf-8").count("Tino pai.") == 1


def test_the_maori_interface_is_all_in_maori(page):
    upload(page, {"a.pdf": "%PDF-1.7", "a.json": "{}", "a.xls": "a", "a.docx": "a"})
    alerts = page.get_by_role("article").get_by_role("alert")
    expect(alerts).to_contain_text(["a.pdf", "a.json", "a.xls", "a.docx"])
    button(page, "Te reo Māori").click()
    expect(alerts).to_contain_text(["kōnae"] * 4)
    expect(alerts.locator("[lang=en]")).to_have_count(0)
    expect(button(page, "Kōwhiria he kōnae")).to_be_visible()
    page.reload()
    expect(page.locator("#sources details").first).to_contain_text("Ka tāpiri i ngā tohutō.")
    assert all(page.locator("[data-say]:not([data-say=''])").all_text_contents())


def test_the_page_works_with_storage_blocked(page):
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
             Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError") } })"""
    )
    page.reload()
    page.get_by_label("Type or paste here").first.fill("te whanau")
    choose(button(page, "whānau"), "whanau", "Always spell it so")
    expect(page.get_by_text("will not keep the glossary")).to_be_visible()
    page.locator("#input").fill("nga whanau")
    expect_result(page, "ngā whanau")


def test_about_credits_each_source_with_a_link(page):
    visit(page, "About")
    page.locator("summary", has_text="isiZulu").click()
    link = page.get_by_role("link", name="SADiLaR").first
    expect(link).to_have_attribute("href", re.compile(r"https://github\.com/[^/]+/[^/]+/tree/"))
    assert "nguni-sadilar" not in page.locator("#sources").text_content()


def test_the_api_reference_shows_examples_that_work_for_what_is_served(context, serving, tmp_path):
    (tmp_path / "report.docx").write_text("not a Word file")
    with serving(tmp_path, "ki") as server, context.new_page() as page:
        page.goto(f"{server.url}/docs")
        expect(page.locator("main")).to_contain_text("in code points")
        examples = {re.search(r"/api/([\w-]+)", code)[1]: code for code in page.locator("pre").all_text_contents()}

        def run(name):
            command = examples[name].replace("curl ", "curl --noproxy '*' ", 1)
            return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True).stdout

        assert "changes" in json.loads(run("restore"))
        assert "sentences" in json.loads(run("analyze"))
        assert "report.docx" in json.loads(run("review-file"))["detail"]
        run("restore-file")
    assert not (tmp_path / "restored.docx").exists()


def test_with_no_restorer_the_page_opens_at_analyse(page, client):
    only_greek = [pipeline for pipeline in client.get("/api/pipelines").json() if pipeline["name"] == "el"]
    page.route("**/api/pipelines", lambda route: route.fulfill(json=only_greek))
    page.reload()
    expect(page.locator("nav a")).to_have_text(["Analyse", "About", "Feedback"])
    expect(page.locator("#sentence")).to_be_visible()


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_every_view_passes_an_accessibility_check(page, colours):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()

    def check():
        found = axe.run(page)
        assert not found.violations_count, found.generate_report()

    page.emulate_media(color_scheme=colours)
    page.locator("#input").fill(f"te whanau. {DOUBTFUL}")
    choose(button(page, "whānau"), "whānau", "Always spell it so")
    page.get_by_text("Your glossary (").click()
    page.locator("#result .doubtful").first.click()
    check()
    upload(page, {"a.csv": f'name,note\nnga whānau,nga hui\nx,"{DOUBTFUL}"', "a.pdf": "%PDF-1.7"})
    expect(page.get_by_role("article")).to_contain_text(["doubtful", "PDF"])
    check()
    analyse(page, "zu", "Ngiyabathanda kakhulu abantwana.")
    check()
    if colours == "light":
        visit(page, "About")
        page.locator("#sources summary").first.click()
        check()
        visit(page, "Feedback")
        check()
