"""What a user does on the page."""

from contextlib import contextmanager

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"
# Any restorer must doubt several of these, as nothing in the text tells their spellings apart.
DOUBTFUL = "Ko ana keke.\nHe tara, he mata, he kaka, he para.\nKo o koutou take, ko ta raua papa, ko tau tipuna."
GIKUYU = "Mundu mwega ni wendete andu othe na ciana ciake."


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def visit(page, view):
    page.get_by_role("link", name=view, exact=True).click()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key, delay=30)  # The editor hears of a moved cursor a moment later.


def edit(page):
    page.locator("#input").focus()
    page.wait_for_timeout(250)  # Until then, the editor takes a jump of the cursor for the browser's doing.


def choose(word, spelling, scope=None):
    word.click()
    role, name = ("menuitem", f"{spelling}: {scope}") if scope else ("menuitemradio", spelling)
    word.page.get_by_role(role, name=name, exact=True).click()


def expect_result(page, text):
    expect(page.locator("#result > div")).to_have_text(text.split("\n"))


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(control):
    with control.page.expect_download() as started:
        control.click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def upload(page, files):
    visit(page, "File")
    contents = {name: content.encode() if isinstance(content, str) else content for name, content in files.items()}
    page.locator("#upload").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in contents.items()]
    )


@contextmanager
def slow(page, path):
    """The requests to this endpoint get no answer until the block ends."""
    waiting = []
    page.route(f"**/api/{path}", lambda route: waiting.append(route))
    yield waiting
    for route in waiting:
        route.continue_()
    page.unroute(f"**/api/{path}")
