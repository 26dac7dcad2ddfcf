"""Speed and memory of every pipeline beside its peer: python -m benchmarks.speed [JOB...]. Linux only.

Greek is also set beside el_core_news_md, if that is installed or `--greek-peer` gives its folder. With `--text FILE`,
only the comparisons are run, on the lines of that file.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

import httpx
import spacy

from benchmarks.timings import JOBS, peer_folder
from corpora import workflow
from corpora.recipes.texts import flores
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.training.gold import read_docs

_FLORES = {"mi": "mri", "ki": "kik", "zu": "zul", "xh": "xho", "mr": "mar", "el": "ell"}
_ONE_CORE = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_REPEATS = 5
_ABOUT_TWENTY = range(18, 23)
_GREEK_PEER = "el_core_news_md"
_REQUEST_LINES = 100


def table(title: str, header: list[str], rows: Iterator[list]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def percent(share: float | None) -> str:
    return f"{100 * (share or 0):.2f}"


def _docs(name: str, part: str) -> list:
    folder = workflow.BUILD / name / "corpus"
    if not folder.is_dir():
        subprocess.run(_python("corpora.workflow", "convert", name), check=True, stdout=sys.stderr)
    return read_docs(spacy.blank("xx").vocab, min(folder.glob(f"{part}*.spacy")))


def sample(job: str, times: int, own: Path | None = None) -> tuple[Path, int]:
    """A file of unseen text, a sentence a line, and its number of words."""
    name, peers, _ = JOBS[job]
    if own:
        lines = own.read_text("utf-8").splitlines()
    else:
        lines = flores(_FLORES[name]) if name in _FLORES else [doc.text for doc in _docs(name, "test")]
    text = "\n".join(lines * times) + "\n"
    file = workflow.BUILD / "speed" / f"{job} {times}.txt"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(strip_marks(text) if "restorer" in peers else text, "utf-8")
    return file, len(text.split())


def sentence_sample(job: str, times: int, own: Path | None) -> tuple[Path, int]:
    """A file of the sample's lines that have about 20 words, and their number."""
    file, _ = sample(job, times, own)
    lines = [line for line in file.read_text("utf-8").splitlines() if len(line.split()) in _ABOUT_TWENTY]
    file = file.with_suffix(".sentences")
    file.write_text("\n".join(lines), "utf-8")
    return file, len(lines)


def ready_peers(job: str) -> None:
    name, peers, _ = JOBS[job]
    for peer in peers:
        folder = peer_folder(name, peer)
        if not any(folder.glob("*")):
            folder.mkdir(parents=True, exist_ok=True)
            import_module(f"benchmarks.peers.{peer}").train(name, _docs(name, "train"), folder)


def _python(module: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", module, *map(str, arguments)]


def timed(work: list[tuple[str, str]], file: Path, repeats: int = _REPEATS) -> list[dict[str, float]]:
    """The best run of each measure and job. They take turns, so that a slow minute of the machine falls on all."""
    commands = [_python("benchmarks.timings", measure, job, file) for measure, job in work]
    rounds = [[json.loads(subprocess.check_output(one, env=_ONE_CORE)) for one in commands] for _ in range(repeats)]
    return [min(runs, key=lambda run: run["seconds"]) for runs in zip(*rounds, strict=True)]


def resources_used(command: list[str]) -> tuple[float, float]:
    """Processor seconds and peak megabytes, start-up included. GNU time's child does not inherit our own peak."""
    report = subprocess.run(
        ["/usr/bin/time", "-f", "%U %S %M", *command], env=_ONE_CORE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    report.check_returncode()
    user, system, kilobytes = map(float, report.stderr.split()[-3:])
    return user + system, kilobytes / 1000


def _python_rows(jobs: list[str], times: int, own: Path | None) -> Iterator[list]:
    for job in jobs:
        ready_peers(job)
        file, words = sample(job, times, own)
        work = [(measure, job) for measure in ("peer", "pipe", "document", "tokenizer")]
        runs = timed(work, file, _REPEATS if times == 1 else 2)
        peer, pipe, document, tokenizer = (words / run["seconds"] / 1000 for run in runs)
        speeds = map(round, (document, tokenizer))
        yield [job, f"{words:,}", round(peer), round(pipe), f"{pipe / peer:.1f}x", *speeds]


def _milliseconds(work: list[tuple[str, str]], sentences: tuple[Path, int], repeats: int = _REPEATS) -> list[float]:
    return [1000 * run["seconds"] / sentences[1] for run in timed(work, sentences[0], repeats)]


def _sentence_rows(jobs: list[str], own: Path | None) -> Iterator[list]:
    for job in jobs:
        work = [("peer", job), ("sentences", job)]
        new = _milliseconds(work, sentence_sample(job, 1, own))
        repeated = _milliseconds(work, sentence_sample(job, 10, own), 2)
        yield [job, *(f"{milliseconds:.2f}" for milliseconds in new + repeated)]


def _greek_rows(peer: str, own: Path | None) -> Iterator[list]:
    (file, words), sentences = sample("el", 1, own), sentence_sample("el", 1, own)
    theirs, ours = (words / run["seconds"] / 1000 for run in timed([("pipe", peer), ("pipe", "el")], file))
    yield ["`nlp.pipe`, thousands of words a second", round(theirs), round(ours), f"{ours / theirs:.1f}x"]
    theirs, ours = _milliseconds([("sentences", peer), ("sentences", "el")], sentences)
    yield ["One 20-word sentence, ms", f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.1f}x"]


@contextmanager
def _service() -> Iterator[httpx.Client]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen(_python("spacy_lowres", "serve", "--port", port), env=_ONE_CORE, **quiet)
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


def _web_seconds(client: httpx.Client, action: str, name: str, file: Path) -> float:
    lines = file.read_text("utf-8").splitlines()
    client.post(f"/api/{action}", json={"pipeline": name, "text": "a"}).raise_for_status()
    start = time.perf_counter()
    for first in range(0, len(lines), _REQUEST_LINES):
        text = "\n".join(lines[first : first + _REQUEST_LINES])
        client.post(f"/api/{action}", json={"pipeline": name, "text": text}).raise_for_status()
    return time.perf_counter() - start


def _interface_rows(names: list[str]) -> Iterator[list]:
    with _service() as client:
        for name in names:
            for action in ("restore", "analyze") if "restorer" in JOBS[name][1] else ("analyze",):
                samples = [sample(name, times) for times in (1, 10)]
                commands = [resources_used(_python("spacy_lowres", action, name, file))[0] for file, _ in samples]
                web = [words / _web_seconds(client, action, name, file) / 1000 for file, words in samples]
                yield [f"`{action} {name}`", *(f"{seconds:.1f} s" for seconds in commands), *map(round, web)]


def _cost_rows(names: list[str]) -> Iterator[list]:
    for name in names:
        (load,) = timed([("load", name)], sample(name, 1)[0])
        _docs(name, "dev")
        seconds, megabytes = resources_used(_python("corpora.workflow", "train", name))
        yield [
            name,
            f"{load['seconds']:.2f} s",
            f"{load['megabytes']:.0f} MB",
            f"{seconds:.0f} s",
            f"{megabytes / 1000:.1f} GB",
        ]


def _large_file_rows() -> Iterator[list]:
    size = sample("mi", 1)[0].stat().st_size
    for megabytes in (10, 100):
        file, words = sample("mi", megabytes * 10**6 // size + 1)
        seconds, peak = resources_used(_python("spacy_lowres", "restore", "mi", file))
        file.unlink()
        yield [f"{megabytes} MB", f"{words:,}", f"{seconds:.1f} s", f"{peak:.0f} MB"]


def main(jobs: list[str], greek_peer: str | None, text: Path | None) -> None:
    header = ["Job", "Words", "crfsuite", "`nlp.pipe`", "Ratio", "One document", "Tokenizer alone"]
    table("Thousands of words a second, on new text", header, _python_rows(jobs, 1, text))
    table("The same text ten times over", header, _python_rows(jobs, 10, text))
    header = ["Job", "crfsuite", "`nlp(text)`", "crfsuite, ten times over", "`nlp(text)`, ten times over"]
    table("One 20-word sentence, in milliseconds", header, _sentence_rows(jobs, text))
    if "el" in jobs and greek_peer:
        header = ["Measure", "Without parser and entities", "`el`", "Ratio"]
        table(f"Greek beside `{_GREEK_PEER}`", header, _greek_rows(greek_peer, text))
    if text:
        return
    names = list(dict.fromkeys(JOBS[job][0] for job in jobs))
    header = ["Command", "With start-up", "Ten times the text", "Web API, thousands of words a second", "Ten times"]
    table("The command and the web API", header, _interface_rows(names))
    table("Loading and training", ["Pipeline", "Load", "Memory", "Training", "Peak memory"], _cost_rows(names))
    if "mi" in names:
        table("`restore mi` on a large file", ["Size", "Words", "Time", "Peak memory"], _large_file_rows())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(JOBS))
    parser.add_argument("--greek-peer", default=_GREEK_PEER if spacy.util.is_package(_GREEK_PEER) else None)
    parser.add_argument("--text", type=Path)
    main(**vars(parser.parse_args()))
