"""One timing in a process of its own, so that every cache starts cold. `benchmarks.speed` runs these."""

import gc
import json
import resource
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

import spacy_lowres

#: For each job: its pipeline, the peers that together do it, and the components that it does not need.
JOBS = {
    "mi macrons": ("mi", ["restorer"], ["lowres_sentencizer", "eagles_tagger", "lowres_lemmatizer"]),
    "mi tags": ("mi", ["tagger"], ["macron_restorer", "lowres_lemmatizer"]),
    "mi": ("mi", ["restorer", "tagger"], []),
    "ki": ("ki", ["restorer"], ["lowres_sentencizer"]),
    **{name: (name, ["nguni"], []) for name in ("zu", "xh", "nr", "ss")},
    "mr tags": ("mr", ["tagger"], ["lowres_lemmatizer"]),
    "mr": ("mr", ["tagger"], []),
    "el case": ("el", ["tagger"], ["lowres_lemmatizer"]),
    "el": ("el", ["tagger"], []),
}


def peer_folder(name: str, peer: str) -> Path:
    return Path("build", name, "peers", peer)


def stock_pipeline(pipeline: str) -> Language:
    """One of spaCy's own pipelines, without its parser and entities."""
    return spacy.load(pipeline, exclude=["parser", "senter", "ner"])


def _peer(job: str) -> Callable[[str], Any]:
    name, peers, _ = JOBS[job]
    tokenizer = spacy.blank(name if name in ("mr", "el") else "xx").tokenizer
    annotators = [import_module(f"benchmarks.peers.{peer}").annotator(name, peer_folder(name, peer)) for peer in peers]

    def run(text: str) -> None:
        doc = tokenizer(text)
        for annotate in annotators:
            annotate(doc)

    return run


def _each(run: Callable[[str], Any], lines: list[str]) -> Callable[[], None]:
    def work() -> None:
        for line in lines:
            run(line)

    return work


def _work(measure: str, job: str, lines: list[str]) -> Callable[[], Any]:
    """`job` may also be one of spaCy's pipelines."""
    if measure == "peer":
        return _each(_peer(job), lines)
    nlp = spacy_lowres.load(JOBS[job][0], exclude=JOBS[job][2]) if job in JOBS else stock_pipeline(job)
    if measure == "tokenizer":
        return _each(nlp.tokenizer, lines)
    if measure == "sentences":
        return _each(nlp, lines)
    if measure == "document":
        nlp.max_length = sys.maxsize
        return lambda: nlp("\n".join(lines))
    return lambda: sum(map(len, nlp.pipe(lines)))


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def main(measure: str, job: str, file: str) -> None:
    lines = Path(file).read_text("utf-8").splitlines()
    # Loading counts until the first sentence is done, as some tables are built on first use.
    work = (lambda: spacy_lowres.load(JOBS[job][0])(lines[0])) if measure == "load" else _work(measure, job, lines)
    gc.collect()  # The one full collection that importing spaCy leaves due belongs to neither side.
    memory, start = megabytes(), time.process_time()
    result = work()
    print(json.dumps({"seconds": time.process_time() - start, "megabytes": megabytes() - memory}))
    del result


if __name__ == "__main__":
    main(*sys.argv[1:])
