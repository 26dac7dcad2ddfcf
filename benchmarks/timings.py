"""The jobs that `benchmarks.speed` times, each in a process of its own, so that every cache starts cold."""

import gc
import multiprocessing
import resource
import time
from collections import deque
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language

import spacy_lowres
from spacy_lowres.cli import app


class Job(NamedTuple):
    pipeline: str
    #: The modules in `benchmarks.peers` that together do it.
    peers: tuple[str, ...]
    #: The components that it does not need.
    exclude: tuple[str, ...] = ()


class Cost(NamedTuple):
    seconds: float
    megabytes: float


_LEMMATIZER = "lowres_lemmatizer"
JOBS = {
    "mi macrons": Job("mi", ("restorer",), ("lowres_sentencizer", "eagles_tagger", _LEMMATIZER)),
    "mi tags": Job("mi", ("tagger",), ("macron_restorer", _LEMMATIZER)),
    "mi both": Job("mi", ("restorer", "tagger"), (_LEMMATIZER,)),
    "ki": Job("ki", ("restorer",), ("lowres_sentencizer",)),
    **{name: Job(name, ("nguni",)) for name in ("zu", "xh", "nr", "ss")},
    "mr tags": Job("mr", ("tagger",), (_LEMMATIZER,)),
    "el case": Job("el", ("tagger",), (_LEMMATIZER,)),
}
#: Those whose peer is spaCy's own. A lemmatizer of ours needs the components before it, so they are timed with it.
SPACY_JOBS = {
    **{f"{name} lemmas": Job(name, ("trainable_lemmatizer",)) for name in ("mi", "mr", "el")},
    **{f"{name} entities": Job(name, ("ner",), ("morpheme_segmenter", "lowres_tagger")) for name in ("zu", "xh")},
}

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__])


def peer_folder(name: str, peer: str) -> Path:
    return Path("build", name, "peers", peer)


def stock_pipeline(pipeline: str) -> Language:
    """One of spaCy's own pipelines, without its parser and entities."""
    return spacy.load(pipeline, exclude=["parser", "senter", "ner"])


def crfsuite(name: str, peers: tuple[str, ...]) -> Callable[[Any], Any]:
    """Takes text or a Doc."""
    blank = spacy.blank(name if name in ("mr", "el") else "xx")
    annotators = [import_module(f"benchmarks.peers.{peer}").annotator(name, peer_folder(name, peer)) for peer in peers]

    def run(text: Any) -> Any:
        doc = blank.tokenizer(text) if isinstance(text, str) else text
        for annotate in annotators:
            annotate(doc)
        return doc

    return run


def _pipeline(job: str) -> Language:
    """`job` may also be one of our pipelines, or of spaCy's."""
    if found := (JOBS | SPACY_JOBS).get(job):
        return spacy_lowres.load(found.pipeline, exclude=found.exclude)
    return spacy_lowres.load(job) if len(job) == 2 else stock_pipeline(job)


def work_of(measure: str, job: str, file: Path) -> Callable[[], Any]:
    lines = file.read_text("utf-8").splitlines()
    match measure.split():
        case ["load"]:  # Until the first sentence is done, as some tables are built on first use.
            return lambda: (nlp := _pipeline(job), nlp(lines[0]))
        case ["load", "pipe"]:
            return lambda: deque(_pipeline(job).pipe(lines), 0)
        case ["analyze", layout]:
            output = str(file.with_suffix(".out"))
            return lambda: app(["analyze", job, str(file), "-f", layout, "-o", output], standalone_mode=False)
        case ["peer"] if job in JOBS:
            results = map(crfsuite(*JOBS[job][:2]), lines)
        case ["peer"]:
            results = spacy.load(peer_folder(SPACY_JOBS[job].pipeline, *SPACY_JOBS[job].peers)).pipe(lines)
        case ["tokenizer"]:
            results = map(_pipeline(job).tokenizer, lines)
        case ["sentences"]:
            results = map(_pipeline(job), lines)
        case ["document"]:
            results = map(_pipeline(job), ["\n".join(lines)])
        case _:
            results = _pipeline(job).pipe(lines)
    return lambda: deque(results, 0)


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def _cost(measure: str, job: str, file: Path) -> Cost:
    work = work_of(measure, job, file)
    gc.collect()  # The one full collection that importing spaCy leaves due belongs to neither side.
    memory, start = megabytes(), time.process_time()
    _kept = work()
    return Cost(time.process_time() - start, megabytes() - memory)


def timed(work: list[tuple[str, str]], file: Path, repeats: int) -> list[Cost]:
    """The best run of each measure and job. They take turns, so that a slow minute of the machine falls on all."""
    with _PROCESSES.Pool(1, maxtasksperchild=1) as pool:
        rounds = [[pool.apply(_cost, (measure, job, file)) for measure, job in work] for _ in range(repeats)]
    return list(map(min, zip(*rounds, strict=True)))
