"""Time the service alone, with 20 clients, and beside a large upload: python -m benchmarks.service

Needs the corpora and the dev extra. Every answer is checked against the library's.
"""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, takewhile
from statistics import median, quantiles

import httpx

import spacy_lowres
from benchmarks.documents import docx, paragraphs


def report(name: str, seconds: list[float]) -> None:
    figures = (median(seconds), quantiles(seconds, n=20)[-1], max(seconds))
    print(
        "{}: {} right answers; median {:.0f} ms, 95% {:.0f} ms, slowest {:.0f} ms".format(
            name, len(seconds), *(1000 * figure for figure in figures)
        )
    )


def measure(client: httpx.Client) -> None:
    book = paragraphs(300)
    expected = {text: spacy_lowres.restore(text) for text in book[:1200]}
    texts = list(expected)

    def ask(text: str) -> float:
        start = time.perf_counter()
        answer = client.post("/api/restore", json={"pipeline": "mi", "text": text})
        assert answer.json()["text"] == expected[text]
        return time.perf_counter() - start

    ask(texts[0])
    report("One client", list(map(ask, texts[1:201])))
    with ThreadPoolExecutor(20) as pool:
        start = time.perf_counter()
        report("20 clients at once", list(pool.map(ask, texts[201:])))
        print(f"  {len(texts[201:]) / (time.perf_counter() - start):.0f} requests a second")

        files = {"file": ("book.docx", docx(book * 10))}
        start = time.perf_counter()
        upload = pool.submit(client.post, "/api/restore-file", files=files)
        report(
            "One client beside a 3,000-page upload",
            list(map(ask, takewhile(lambda _: not upload.done(), cycle(texts)))),
        )
        upload.result().raise_for_status()
        print(f"  the upload took {time.perf_counter() - start:.1f} s")


@contextmanager
def served() -> Iterator[str]:
    """Run the service, and give its address."""
    command = [sys.executable, "-m", "spacy_lowres", "serve", "mi", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            [url] = re.findall(r"http://\S+", server.stdout.readline())
            yield url
        finally:
            server.terminate()


if __name__ == "__main__":
    with served() as address, httpx.Client(base_url=address, trust_env=False, timeout=600) as connection:
        measure(connection)
