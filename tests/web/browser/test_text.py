from tests.web.browser.steps import (
    DOUBTFUL,
    GIKUYU,
    MARKUP,
    button,
    choose,
    clipboard,
    downloaded,
    edit,
    expect,
    expect_result,
    press,
    slow,
)


def type_and_keep_bare(page, text, number=0):
    """Type a text, and turn down the macron of one whānau in it."""
    page.locator("#input").fill(text)
    choose(button(page, "whānau").nth(number), "whanau")
    edit(page)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(page, "Control+v")


def test_typing_choosing_and_copying(page):
    type_and_keep_bare(page, f"🌿 {MARKUP}\n\n\tKia ora, e te whanau")
    expect(page.get_by_role("menu")).to_be_hidden()
    press(page, "Control+Home")
    page.keyboard.type("Tena koutou. ")
    button(page, "Copy").click()
    expect(page.locator("#text-status")).to_have_text("Copied.")
    assert clipboard(page) == f"Tēnā koutou. 🌿 {MARKUP}\n\n\tKia ora, e te whanau"


def test_a_choice_outlasts_the_service_losing_interest_in_its_word(page):
    page.locator("#input").fill("Kia ora Hone, ")
    choose(page.locator("#result [role=button]").last, "Hōne")
    edit(page)
    press(page, "Control+End")
    page.keyboard.insert_text("thanks for coming to the meeting with all of us on the weekend.")
    expect_result(page, "Kia ora Hōne, thanks for coming to the meeting with all of us on the weekend.")


def test_a_choice_follows_its_word_through_edits_undo_and_reload(page):
    type_and_keep_bare(page, "te whanau\nte whanau", 1)
    with slow(page, "restore"):
        press(page, "Control+Home")
        page.keyboard.type("te whanau\n")
        press(page, "Control+End")
        page.keyboard.type(" me te whanau")
    expect_result(page, "te whānau\nte whānau\nte whanau me te whānau")

    press(page, "Shift+Home", "Control+x", "Backspace", "Control+Home", "Control+v", "Enter")
    moved = "te whanau me te whānau\nte whānau\nte whānau"
    expect_result(page, moved)
    page.reload()
    expect_result(page, moved)

    edit(page)
    press(page, "Control+a", "Delete")
    expect_result(page, "")
    press(page, "Control+z")
    expect_result(page, moved)


def test_a_choice_never_passes_to_another_word(page):
    type_and_keep_bare(page, "te whanau me te whanau")
    press(page, "Control+Home", *["Shift+ArrowRight"] * len("te whanau me "), "Delete")
    expect_result(page, "te whānau")

    choose(button(page, "whānau"), "whanau")
    edit(page)
    press(page, "Control+End")
    page.keyboard.type("ngatanga")
    expect(page.locator("#result")).to_contain_text("ngatanga")
    expect(page.locator("#result .chosen")).to_have_count(0)
    press(page, "Control+a")
    paste(page, "te whanau\r\n\r\nnui")
    expect_result(page, "te whānau\n\nnui")


def test_each_language_has_its_own_choices_labels_and_switches(page):
    type_and_keep_bare(page, "te whanau, mundu mwega")
    with slow(page, "restore"):
        page.locator("#restorer").select_option("ki")
        button(page, "Copy").click()
    expect(page.locator("#text-status")).to_have_text("Copied.")
    assert "mũndũ" in clipboard(page)
    expect(page.locator("#result .chosen")).to_have_count(0)
    assert "macron" not in page.locator("main").inner_text()
    expect(page.get_by_role("switch")).to_have_count(1)

    page.reload()
    expect(page.locator("#restorer")).to_have_value("ki")
    page.locator("#restorer").select_option("mi")
    expect_result(page, "te whanau, mundu mwega")


def test_the_switches(page):
    page.locator("#input").fill("tē whānau Maaori")
    expect_result(page, "tē whānau Maaori")
    page.get_by_role("switch", name="Keep existing macrons").uncheck()
    page.get_by_role("switch", name="double vowels").check()
    expect_result(page, "te whānau Māori")


def test_text_in_another_language_gets_a_hint(page):
    page.locator("#input").fill(GIKUYU)
    button(page, "Switch to Gĩkũyũ").click()
    expect(page.locator("#result")).to_contain_text("Mũndũ")
    expect(page.locator("#text-hint")).to_be_empty()


def test_copy_claims_only_what_happened(page):
    status = page.locator("#text-status")
    button(page, "Copy").click()
    expect(status).to_have_text("There is nothing to copy yet.")
    page.locator("#input").fill("te whanau")
    button(page, "Copy").click()
    expect(status).to_have_text("Copied.")

    page.route("**/api/restore", lambda route: route.abort())
    page.locator("#input").fill("nga tamariki")
    button(page, "Copy").click()
    expect(page.locator("#text-problem")).to_contain_text("did not answer")
    expect(status).to_be_empty()
    expect(page.locator("#result")).to_be_empty()

    page.unroute("**/api/restore")
    page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    button(page, "Copy").click()
    expect(status).to_have_text("Copied.")
    page.locator("#input").press("Control+v")
    expect(page.locator("#input")).to_contain_text("ngā tamariki")


def test_the_keyboard_reaches_every_doubt_and_every_word_with_an_alternative(page, client):
    answer = client.post("/api/restore", json={"text": DOUBTFUL}).json()
    words = sorted(answer["changes"] + answer["unchanged"], key=lambda word: word["start"])
    page.locator("#input").fill(DOUBTFUL)
    expect(page.locator("#result [role=button]")).to_have_text([word["restored"] for word in words])
    doubts = page.locator("#result .doubtful")
    expect(doubts.first).to_have_accessible_description("doubtful")

    press(page, "Tab", "End", "n")
    expect(doubts.first).to_be_focused()
    press(page, "n", "Enter", "ArrowDown", "Escape")
    expect(doubts.nth(1)).to_be_focused()
    for _ in range(doubts.count()):
        press(page, "n", "Enter", "ArrowDown", "Enter")
    expect(page.locator("#counts")).to_contain_text("0 doubtful")
    press(page, "Tab", "Tab", "Enter")
    expect(page.locator("#text-status")).to_have_text("No doubtful word is left.")


def test_an_answer_keeps_the_focus_the_menu_and_the_scroll_position(page):
    result, menu = page.locator("#result"), page.get_by_role("menu")
    page.locator("#input").fill("Kia ora, e te whanau.\n" * 60)
    word = button(result, "whānau").nth(30)
    word.scroll_into_view_if_needed()
    with slow(page, "restore"):
        edit(page)
        for key in ("Control+End", "Control+Home"):
            press(page, key)
            page.keyboard.insert_text("Tena koutou.\n")
        word.click()
        top = word.bounding_box()["y"]
    expect(result).to_contain_text("Tēnā")
    expect(page.get_by_role("menuitemradio", checked=True)).to_be_focused()
    assert abs(word.bounding_box()["y"] - top) < 2
    press(page, "ArrowUp", "Enter")
    expect(result.locator("div").nth(31)).to_have_text("Kia ora, e te whanau.")

    press(page, "Enter")
    expect(menu).to_be_visible()
    result.evaluate("box => box.scrollTo(0, 0)")
    expect(menu).to_be_hidden()


def test_everywhere_keeps_each_words_case(page):
    page.locator("#input").fill("Te whanau. Whanau ora. TE WHANAU.")
    choose(button(page, "whānau"), "whanau", "Everywhere")
    expect_result(page, "Te whanau. Whanau ora. TE WHANAU.")
    choose(button(page, "Whanau"), "Whānau", "Everywhere")
    expect_result(page, "Te whānau. Whānau ora. TE WHĀNAU.")


def test_everywhere_reaches_the_places_that_were_not_underlined(page):
    text = "te whanau\nWe wrote to whanau@example.org about the whanau."

    def list_only_the_first_unless_asked(route):
        answer = route.fetch().json()
        if not route.request.post_data_json["glossary"]:
            answer |= {"changes": answer["changes"][:1], "unchanged": []}
        route.fulfill(json=answer)

    page.route("**/api/restore", list_only_the_first_unless_asked)
    page.locator("#input").fill(text)
    choose(button(page, "whānau"), "whānau", "Everywhere")
    button(page, "Copy").click()
    expect(page.locator("#text-status")).to_have_text("Copied.")
    assert clipboard(page) == "te whānau\nWe wrote to whanau@example.org about the whānau."


def test_the_glossary_is_kept_exported_and_imported(page):
    page.locator("#input").fill("te whanau")
    choose(button(page, "whānau"), "whanau", "Always spell it so")
    page.reload()
    page.get_by_text("Your glossary (1)").click()
    page.get_by_label("Word or phrase").fill("Hōne Kākā")
    press(page, "Enter")
    expect(page.locator("#glossary li")).to_have_count(2)
    page.locator("#input").fill("Ko Hone Kaka me nga whanau")
    expect_result(page, "Ko Hōne Kākā me ngā whanau")

    name, content = downloaded(button(page, "Export"))
    assert content.decode("utf-8-sig").splitlines() == ["whanau", "Hōne Kākā"]
    button(page, "Remove: whanau").click()
    expect_result(page, "Ko Hōne Kākā me ngā whānau")
    page.locator("#glossary-upload").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect_result(page, "Ko Hōne Kākā me ngā whanau")
    expect(page.locator("#glossary li")).to_have_count(2)
