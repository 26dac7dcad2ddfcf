"""Time the page's review of a 300-page Word file in Chromium: python -m benchmarks.review

Needs the corpora and the dev extra. Each time runs from the user's action until the result is painted. Processor
time is that of the service, the browser and its driver together.
"""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.documents import docx, paragraphs
from benchmarks.service import served

PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def processor_time() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def measure(page: Page, file: Path) -> None:
    def timed(name: str, action: Callable[[], object], shown: str) -> None:
        start, used = time.perf_counter(), processor_time()
        action()
        page.wait_for_function("selector => document.querySelector(selector)", arg=shown, polling=50)
        page.evaluate(PAINTED)
        print(f"{name}: {time.perf_counter() - start:.2f} s, {processor_time() - used:.2f} s of processor time")

    timed("The review", lambda: page.set_input_files("#upload", file), ".review li")
    print(" ", page.inner_text("[data-part=counts]"))
    page.focus(".review [tabindex='0']")
    timed("The next doubt", lambda: page.keyboard.press("n"), ".doubtful:focus")
    timed("Its menu", lambda: page.keyboard.press("Enter"), "#spellings :focus")
    timed("A choice", lambda: page.keyboard.press("Enter"), ".review :focus:not(.doubtful)")
    timed("The download", lambda: page.click("[data-part=save]"), "[data-say=downloaded]")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, served() as url, sync_playwright() as driver:
        (book := Path(folder, "book.docx")).write_bytes(docx(paragraphs(300)))
        tab = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.goto(f"{url}/#file")
        tab.wait_for_selector("#choose:not(:empty)")
        tab.wait_for_timeout(2000)  # The browser is still starting.
        measure(tab, book)
