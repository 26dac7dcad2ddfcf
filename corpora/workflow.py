"""The steps of `project.yml` that spaCy has no command for. Each works in `build/NAME`."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import spacy
import srsly
import typer
from spacy.language import Language

from corpora.recipes import recipe
from corpora.sources import source
from spacy_lowres import bundled
from spacy_lowres.errors import LowresError
from spacy_lowres.saving import new_file, new_folder
from spacy_lowres.training.evaluation import annotated, scores
from spacy_lowres.training.gold import docs_as_bytes, read_docs
from spacy_lowres.training.release import save

BUILD = Path("build")
CONFIGS = Path("configs")
DIST = Path("dist")
_LARGEST_BUNDLE = 9_000_000

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def fetch(name: str) -> None:
    """Download the pipeline's corpora, or copy them from the mirror."""
    for source_name in (*recipe(name).sources, *recipe(name).test_sources):
        print(f"{source_name}: {len(source(source_name).paths())} files checked")


@app.command()
def convert(name: str) -> None:
    """Write the training, development and test Docs, and the learners' resources."""
    settings = spacy.util.load_config(_config(name))["nlp"]
    corpus = recipe(name).convert(spacy.blank(settings["lang"], config={"nlp": {"tokenizer": settings["tokenizer"]}}))
    parts = {"train": corpus.train, "dev": corpus.dev} | {f"test-{key}": docs for key, docs in corpus.tests.items()}
    with new_folder(BUILD / name / "corpus") as folder:
        for part, docs in parts.items():
            (folder / f"{part}.spacy").write_bytes(docs_as_bytes(docs))
            print(f"{part}: {sum(map(len, docs)):,} tokens")
        srsly.write_json(folder / "resources.json", corpus.resources)


@app.command()
def train(name: str) -> None:
    """The project's `train` step, for a pipeline that is only scored or timed, or that can use a GPU."""
    corpus = _made_by("convert", BUILD / name / "corpus")
    paths = {"train": "train.spacy", "dev": "dev.spacy", "resources": "resources.json"}
    overrides = [f"--paths.{key}={corpus / file}" for key, file in paths.items()]
    if name.endswith("_trf") and spacy.prefer_gpu():
        overrides.append("--gpu-id=0")
    with new_folder(BUILD / name / "training") as folder:
        _spacy("train", _config(name), "--output", folder, *overrides)


@app.command()
def evaluate(name: str) -> None:
    """Score the trained pipeline, and write it to build/NAME/pipeline with its scores and credits."""
    plan, nlp = recipe(name), _trained(name)
    if plan.scored_as:
        convert(plan.scored_as)
        train(plan.scored_as)
    test_scores = _test_scores(plan.scored_as or name)
    print(srsly.json_dumps(test_scores, indent=2))
    save(
        nlp,
        BUILD / name / "pipeline",
        name="lowres" + name.removeprefix(nlp.lang or ""),
        version=version("spacy-lowres"),
        requirements=[f"spacy-lowres>={version('spacy-lowres')}"],
        description=plan.description,
        author="The spacy_lowres contributors",
        license=plan.licence,
        notes=plan.notes,
        sources=[
            {"name": used.name, "url": used.base_url, "license": used.licence, "author": used.credit}
            for used in map(source, plan.sources)
        ],
        test_scores=test_scores,
    )


@app.command()
def collect(name: str) -> None:
    """Put the wheel that `spacy package` made in dist/, where pip finds all of them."""
    for wheel in (BUILD / name).glob("*/dist/*.whl"):
        with new_file(DIST / wheel.name) as target:
            target.write(wheel.read_bytes())
        print(f"Packaged {DIST / wheel.name}")


@app.command()
def bundle(name: str) -> None:
    """Copy the evaluated pipeline into the package."""
    if barred := [used for used in recipe(name).sources if source(used).use != "train"]:
        raise LowresError(f"{name} learns from {', '.join(barred)}, which may not be bundled.")
    pipeline = _made_by("evaluate", BUILD / name / "pipeline")
    size = sum(file.stat().st_size for file in pipeline.rglob("*") if file.is_file())
    if size > _LARGEST_BUNDLE:
        raise LowresError(f"{name} takes {size:,} bytes; a bundled pipeline may take {_LARGEST_BUNDLE:,}.")
    with new_folder(bundled.FOLDER / name) as folder:
        shutil.copytree(pipeline, folder, dirs_exist_ok=True)
    print(f"Bundled {name}: {size / 1e6:.1f} MB")


def _spacy(*arguments: object) -> None:
    if subprocess.call([sys.executable, "-m", "spacy", *map(str, arguments)]):
        raise LowresError(f"spacy {arguments[0]} failed.")


def _made_by(step: str, folder: Path) -> Path:
    if not folder.is_dir():
        raise LowresError(f"There is no {folder} yet. Run the {step} step first.")
    return folder


def _config(name: str) -> Path:
    recipe(name)  # An unknown name is reported with the known ones.
    return CONFIGS / f"{name.removesuffix('_heldout')}.cfg"


def _trained(name: str) -> Language:
    return spacy.load(_made_by("train", BUILD / name / "training" / "model-last"))


def _test_scores(name: str) -> dict[str, Any]:
    nlp = _trained(name)
    return {
        path.stem.removeprefix("test-"): _rounded(scores(nlp, annotated(nlp, read_docs(nlp.vocab, path))))
        for path in sorted((BUILD / name / "corpus").glob("test-*.spacy"))
    }


def _rounded(score: Any) -> Any:
    return {key: _rounded(value) for key, value in score.items()} if isinstance(score, dict) else round(score, 4)


if __name__ == "__main__":
    try:
        app()
    except LowresError as error:
        sys.exit(str(error))
