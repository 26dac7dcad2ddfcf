import shutil

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 340, "height": 700}


@pytest.fixture(scope="package")
def context():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def page(context, server):
    """The page on a small phone. It must raise no error, show no dialog, fit the screen and ask no other host."""
    with context.new_page() as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("request", lambda request: server.url in request.url or faults.append(request))
        page.goto(server.url)
        page.wait_for_selector("#heading:not(:empty)")
        yield page
        images, width = page.evaluate("[document.images.length, document.documentElement.scrollWidth]")
        page.evaluate("try { localStorage.clear() } catch {}")
    assert (faults, images, width) == ([], 0, PHONE["width"])
