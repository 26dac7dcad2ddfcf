"""Speed and memory of every pipeline beside its peer: python -m benchmarks.speed [PIPELINE...]. Linux only.

Greek is also set beside el_core_news_md, if that is installed or `--greek-peer` gives its folder. With `--text FILE`,
only the comparisons are run, on the lines of that file.
"""

import argparse
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

import httpx
import spacy
from spacy.tokens import Doc

import spacy_lowres
from benchmarks.peers import stock
from benchmarks.samples import Sample, corpus_docs, familiar_lines, new_lines, sample, sentences_of
from benchmarks.tables import percent, table
from benchmarks.timings import JOBS, SPACY_JOBS, Job, crfsuite, peer_folder, timed
from spacy_lowres import bundled

_REPEATS = 5
_GREEK_PEER = "el_core_news_md"
_REQUEST_LINES = 100
_FAMILIAR_WORDS, _LARGE_WORDS = 50_000, 250_000
_LAYOUTS = ("conllu", "jsonl", "table")
_PEER_TESTS = {"mi tags": "eagles", "zu": "sadilar", "xh": "sadilar", "mr tags": "cmupan"}

#: For each kind of text, what gives a pipeline's lines.
Texts = dict[str, Callable[[str], list[str]]]


def _words_for(name: str, words: int) -> int:
    """A Nguni word is a phrase, and takes as long as several of the other languages'."""
    return words // 4 if name in ("zu", "xh", "nr", "ss") else words


def _ready_peers(job: Job) -> None:
    name = job.pipeline
    for peer in job.peers:
        if any((folder := peer_folder(name, peer)).glob("*")):
            continue
        folder.mkdir(parents=True, exist_ok=True)
        if job in SPACY_JOBS.values():
            taught = spacy_lowres.load(name, exclude=job.exclude).pipe(familiar_lines(name, _FAMILIAR_WORDS))
            stock.train(peer, name, list(taught), folder)
        else:
            import_module(f"benchmarks.peers.{peer}").train(name, corpus_docs(name, "train"), folder)


def _python(module: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", module, *map(str, arguments)]


def resources_used(command: list[str]) -> tuple[float, float]:
    """Processor seconds and peak megabytes, start-up included. GNU time's child does not inherit our own peak."""
    report = subprocess.run(
        ["/usr/bin/time", "-f", "%U %S %M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
    )
    user, system, kilobytes = map(float, report.stderr.split()[-3:])
    return user + system, kilobytes / 1000


def _speeds(work: list[tuple[str, str]], text: Sample, repeats: int = _REPEATS) -> list[float]:
    """In thousands of words a second."""
    return [text.words / cost.seconds / 1000 for cost in timed(work, text.file, repeats)]


def _compared(theirs: float, ours: float) -> list:
    return [round(theirs), round(ours), f"{ours / theirs:.1f}x"]


def _pipe_rows(jobs: dict[str, Job], texts: Texts, repeats: int = _REPEATS) -> Iterator[list]:
    for job, (name, *_) in jobs.items():
        for kind, lines in texts.items():
            text = sample(job, lines(name))
            theirs, ours, tokenizer = _speeds([("peer", job), ("pipe", job), ("tokenizer", job)], text, repeats)
            yield [job, kind, f"{text.words:,}", *_compared(theirs, ours), round(tokenizer)]


def _sentence_rows(jobs: dict[str, Job], texts: Texts) -> Iterator[list]:
    for job, (name, *_) in jobs.items():
        row = [job]
        for lines in texts.values():
            text = sample(job, sentences_of(lines(name)))
            costs = timed([("peer", job), ("sentences", job)], text.file, _REPEATS)
            theirs, ours = (1000 * cost.seconds / text.lines for cost in costs)
            row += [f"{theirs:.2f}", f"{ours:.2f}", f"{ours / theirs:.1f}"]
        yield row


def _greek_rows(peer: str, texts: Texts) -> Iterator[list]:
    for kind, lines in texts.items():
        yield [kind, *_compared(*_speeds([("pipe", peer), ("pipe", "el")], sample("el", lines("el")), 3))]


def _peer_accuracy_rows(jobs: dict[str, Job]) -> Iterator[list]:
    for job in filter(jobs.__contains__, _PEER_TESTS):
        annotate, golds = crfsuite(*jobs[job][:2]), corpus_docs(jobs[job].pipeline, f"test-{_PEER_TESTS[job]}")
        found = (annotate(Doc(gold.vocab, [token.text for token in gold])) for gold in golds)
        pairs = (pair for docs in zip(golds, found, strict=True) for pair in zip(*docs, strict=True))
        right = [gold.tag == token.tag for gold, token in pairs if gold.tag]
        yield [job, _PEER_TESTS[job], percent(sum(right) / len(right))]


def _analyze_rows(names: list[str]) -> Iterator[list]:
    for name in names:
        text = sample(name, familiar_lines(name, _words_for(name, _LARGE_WORDS)))
        pipe, *commands = _speeds([("load pipe", name), *((f"analyze {one}", name) for one in _LAYOUTS)], text, 2)
        yield [name, f"{text.words:,}", round(pipe), *(f"{pipe / command:.2f}" for command in commands)]


@contextmanager
def _service() -> Iterator[httpx.Client]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen(_python("spacy_lowres", "serve", "--port", port), **quiet)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client:
            for _ in range(300):
                with suppress(httpx.ConnectError):
                    client.get("/")
                    break
                time.sleep(0.1)
            yield client
    finally:
        server.terminate()
        server.wait()


def _web_speed(client: httpx.Client, action: str, name: str, text: Sample) -> int:
    lines = text.file.read_text("utf-8").splitlines()
    client.post(f"/api/{action}", json={"pipeline": name, "text": "a"}).raise_for_status()
    start = time.perf_counter()
    for first in range(0, len(lines), _REQUEST_LINES):
        part = "\n".join(lines[first : first + _REQUEST_LINES])
        client.post(f"/api/{action}", json={"pipeline": name, "text": part}).raise_for_status()
    return round(text.words / (time.perf_counter() - start) / 1000)


def _interface_rows(names: list[str]) -> Iterator[list]:
    with _service() as client:
        for name in names:
            text = sample(name, new_lines(name))
            speeds = _speeds([(measure, name) for measure in ("pipe", "document", "sentences")], text, 2)
            restoring = _web_speed(client, "restore", name, text) if name in ("mi", "ki") else ""
            yield [name, *map(round, speeds), _web_speed(client, "analyze", name, text), restoring]


def _cost_rows(names: list[str]) -> Iterator[list]:
    for name in names:
        file = sample(name, new_lines(name)[:1]).file
        (load,), (command, _) = (
            timed([("load", name)], file, _REPEATS),
            resources_used(_python("spacy_lowres", "analyze", name, file)),
        )
        if not Path("build", name, "corpus").is_dir():
            resources_used(_python("corpora.workflow", "convert", name))
        seconds, megabytes = resources_used(_python("corpora.workflow", "train", name))
        loading = f"{load.seconds:.2f} s", f"{load.megabytes:.0f} MB", f"{command:.1f} s"
        yield [name, *loading, f"{seconds:.0f} s", f"{megabytes / 1000:.1f} GB"]


def _large_file_rows() -> Iterator[list]:
    lines = familiar_lines("mi", sys.maxsize)
    lines_a_megabyte = 10**6 * len(lines) / sample("mi", lines).file.stat().st_size
    for megabytes in (10, 100):
        count = round(megabytes * lines_a_megabyte)
        text = sample("mi", (lines * (count // len(lines) + 1))[:count])
        seconds, peak = resources_used(_python("spacy_lowres", "restore", "mi", text.file))
        text.file.unlink()
        yield [f"{megabytes} MB", f"{text.words:,}", f"{seconds:.1f} s", f"{peak:.0f} MB"]


def main(names: list[str], greek_peer: str | None, text: Path | None) -> None:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    jobs, spacy_jobs = ({key: job for key, job in some.items() if job.pipeline in names} for some in (JOBS, SPACY_JOBS))
    for job in (jobs | spacy_jobs).values():
        _ready_peers(job)
    texts: Texts = {"new": new_lines, "familiar": lambda name: familiar_lines(name, _words_for(name, _FAMILIAR_WORDS))}
    if text:
        texts = {text.name: lambda _: text.read_text("utf-8").splitlines()}
    header = ["Job", "Text", "Words", "Peer", "Ours", "Ratio", "Tokenizer alone"]
    table("`nlp.pipe` beside crfsuite", header, _pipe_rows(jobs, texts))
    table("Lemmas and entities beside spaCy's", header, _pipe_rows(spacy_jobs, texts, 2))
    if "el" in names and greek_peer:
        table(f"Greek beside `{_GREEK_PEER}`", ["Text", "Peer", "`el`", "Ratio"], _greek_rows(greek_peer, texts))
    header = ["Job", *(column for kind in texts for column in (f"Peer, {kind}", "Ours", "Times as long"))]
    table("One sentence, in milliseconds", header, _sentence_rows(jobs, texts))
    if text:
        return
    table("The peers' tags", ["Job", "Test", "Accuracy"], _peer_accuracy_rows(jobs))
    table(
        "`analyze`: times as long as `nlp.pipe`", ["Pipeline", "Words", "`nlp.pipe`", *_LAYOUTS], _analyze_rows(names)
    )
    header = ["Pipeline", "`nlp.pipe`", "One document", "A call a sentence", "`/api/analyze`", "`/api/restore`"]
    table("Whole pipelines", header, _interface_rows(names))
    if "mi" in names:
        table("`restore mi` on a large file", ["Size", "Words", "Time", "Peak memory"], _large_file_rows())
    header = ["Pipeline", "Load", "Memory", "A command on one line", "Training", "Peak memory"]
    table("Loading and training", header, _cost_rows(names))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=bundled.names())
    parser.add_argument("--greek-peer", default=_GREEK_PEER if spacy.util.is_package(_GREEK_PEER) else None)
    parser.add_argument("--text", type=Path)
    main(**vars(parser.parse_args()))
