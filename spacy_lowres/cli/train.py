"""`spacy-lowres train`."""

import json
import os
import shutil
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_lowres import bundled
from spacy_lowres.cli.arguments import Encoding, FileFormat, Lang, unambiguous
from spacy_lowres.cli.report import print_figures, tell
from spacy_lowres.documents import read_path
from spacy_lowres.errors import LowresError
from spacy_lowres.saving import new_folder
from spacy_lowres.training.kinds import Task

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_ERRORS_SHOWN = 10


def train(
    task: Annotated[Task, typer.Argument(help="What to train.", case_sensitive=False)],
    lang: Lang,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the new pipeline.")],
    files: Annotated[list[Path] | None, typer.Argument(help="Marked text for a restorer; else labelled files.")] = None,
    start: Annotated[str | None, typer.Option("--from", help="Go on from this pipeline.", callback=unambiguous)] = None,
    unlabelled: Annotated[list[Path] | None, typer.Option(help="Adapt to this raw text. Repeatable.")] = None,
    dev: Annotated[list[Path] | None, typer.Option(help="Score on this file instead of a held-out tenth.")] = None,
    file_format: FileFormat = None,
    encoding: Encoding = None,
) -> None:
    """Train a pipeline on your own files, report how well it does, and save it."""
    from spacy_lowres.training import custom
    from spacy_lowres.training.corpus_files import Wanted, read_gold, read_unlabelled
    from spacy_lowres.training.corrections import language_is_same

    _check_request(task, output, bool(files), bool(start), bool(unlabelled))
    wanted = Wanted.TEXT if task == Task.RESTORER else Wanted.LABELS
    read = partial(read_path, encoding=encoding)
    gold_in = partial(read_gold, custom.blank(lang, task), file_format=file_format, wanted=wanted, read=read)
    docs = gold_in(files or [], warn=tell)
    raw = read_unlabelled(unlabelled or [], read)
    earlier = _components(output)
    if start and not raw and language_is_same(start, custom.blank(lang, task)):
        _correct(start, task, docs, gold_in(dev) if dev else [], output)
    else:
        _fit(lang, task, start, docs, gold_in(dev) if dev else [], raw, output)
    for lost in sorted(earlier - _components(output)):
        shutil.rmtree(output / lost, ignore_errors=True)
        tell(f"The pipeline that was in {output} is replaced, and the new one has no {lost}.")
    name = f"./{output}" if bundled.name_clash(str(output)) else output
    print(f"Saved to {name}. Its config.cfg also works with `spacy train`.")


def _components(folder: Path) -> set[str]:
    """Those of the pipeline there that have weights."""
    try:
        names = json.loads((folder / "meta.json").read_bytes())["components"]
    except (OSError, ValueError, KeyError):
        return set()
    return {entry.name for entry in folder.iterdir() if entry.name in names}


def _correct(start: str, task: Task, docs: list["Doc"], dev: list["Doc"], output: Path) -> None:
    from spacy_lowres.training.corrections import corrected
    from spacy_lowres.training.evaluation import annotated, scores

    tell(f"Teaching {start} {sum(map(len, docs)):,} tokens ...")
    nlp = corrected(start, docs, task)
    if dev:
        nlp.meta["test_scores"] = {"held_out": _report(nlp, task, docs, dev)}
    else:
        print("On what it was taught:")
        figures = scores(nlp, annotated(nlp, docs))
        print_figures({name: score for name, score in figures.items() if "unknown" not in name})
    with new_folder(output, keep_others=True) as draft:
        nlp.to_disk(draft)


def _fit(
    lang: str, task: Task, start: str | None, docs: list["Doc"], dev: list["Doc"], raw: list[str], output: Path
) -> None:
    from spacy_lowres.training import custom
    from spacy_lowres.training.release import save

    kept, held_out = (docs, dev) if dev else custom.hold_out(docs)
    nlp = custom.assemble(lang, task, docs, start)
    figures = {}
    if held_out:
        tell(f"Learning from {sum(map(len, kept)):,} tokens, to score on {sum(map(len, held_out)):,} others ...")
        custom.fit(nlp, kept, raw)
        figures = _report(nlp, task, kept, held_out)
        if start:
            tell(f"If {start} has already learned from this text, these scores are too high.")
    elif docs:
        tell("There is too little text to hold any out, so there are no scores.")
    if not (held_out and dev):
        tell(f"Learning from all {sum(map(len, docs)):,} tokens ..." if docs else "Adapting to the raw text ...")
        nlp = custom.assemble(lang, task, docs, start)
        custom.fit(nlp, docs, raw)
    save(nlp, output, keep_others=True, test_scores={"held_out": figures} if figures else {})


def _check_request(task: Task, output: Path, has_files: bool, has_start: bool, has_raw: bool) -> None:
    if has_raw and task not in (Task.TAGGER, Task.SEGMENTER):
        raise LowresError("--unlabelled is for a tagger or a segmenter.")
    if not has_files and not (has_start and has_raw):
        raise LowresError("Name the files to learn from, or give both --from and --unlabelled.")
    if bundled.FOLDER in output.resolve().parents:
        raise LowresError(f"{output} is inside the installed package. Choose another folder.")
    place = next(filter(Path.exists, (output.resolve(), *output.resolve().parents)))
    if not os.access(place, os.W_OK) or not (place.is_dir() or output.exists()):
        raise LowresError(f"{output} cannot be made, as {place} is not a folder that you may write to.")
    if output.exists() and not (output.is_dir() and (bundled.is_pipeline(output) or not any(output.iterdir()))):
        raise LowresError(f"{output} already exists, and is not a pipeline. Choose a new folder.")


def _report(nlp: "Language", task: Task, kept: list["Doc"], held_out: list["Doc"]) -> dict[str, Any]:
    from spacy_lowres.diacritics.accuracy import accuracy
    from spacy_lowres.diacritics.statistics import most_frequent_spelling
    from spacy_lowres.pipeline.restored_text import get_doc_text
    from spacy_lowres.pipeline.restorer import find_restorer
    from spacy_lowres.training.evaluation import annotated, scores

    examples = annotated(nlp, held_out)
    figures = scores(nlp, examples)
    if task != Task.RESTORER:
        print_figures(figures)
        return figures
    baseline = most_frequent_spelling(map(get_doc_text, kept), map(get_doc_text, held_out))
    print_figures(
        {
            "Word accuracy": figures["restored_acc"],
            "  on unknown words": figures.get("restored_unknown_acc"),
            "  on ambiguous words": figures.get("restored_ambiguous_acc"),
            "Baseline (most frequent spelling)": accuracy(baseline),
        }
    )
    confusions = find_restorer(nlp).confusions(examples)
    errors = [(pair, count) for pair, count in confusions.most_common() if pair[0] != pair[1]]
    print("Commonest errors:" if errors else "No errors.")
    for (gold, found), count in errors[:_ERRORS_SHOWN]:
        print(f"{count:>6}  {found} for {gold}")
    return figures
