"""The trained pipelines that ship in the package, and opening those or any other."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_lowres.errors import LowresError

if TYPE_CHECKING:
    from spacy.language import Language

FOLDER = Path(__file__).with_name("trained")


def names() -> list[str]:
    return sorted(file.parent.name for file in FOLDER.glob("*/meta.json"))


def path(name: str) -> Path:
    """The folder of a bundled pipeline, for `spacy.load` or for `source` in a config."""
    if name not in names():
        raise LowresError(f"There is no bundled pipeline {name!r}. Choose from: {', '.join(names())}.")
    return FOLDER / name


def load(name: str | Path, **options: Any) -> "Language":
    """Open a bundled pipeline, an installed one or a folder. Takes the keyword arguments of `spacy.load`."""
    import spacy

    if isinstance(name, str) and name in names():
        return spacy.load(path(name), **options)
    is_installed = isinstance(name, str) and name.isidentifier() and spacy.util.is_package(name)
    if not (is_pipeline(Path(name)) or (is_installed and _is_pipeline_package(name))):
        raise LowresError(
            f"{str(name)!r} is not a bundled pipeline ({', '.join(names())}), an installed one, or a pipeline's folder."
        )
    return spacy.load(name, **options)


def is_pipeline(folder: Path) -> bool:
    """Whether spaCy saved this folder."""
    meta_file = folder / "meta.json"
    return meta_file.is_file() and b'"spacy_version"' in meta_file.read_bytes()


def _is_pipeline_package(name: str | Path) -> bool:
    spec = find_spec(str(name))
    return bool(spec and spec.origin and is_pipeline(Path(spec.origin).parent))


def meta(name: str) -> dict[str, Any]:
    return json.loads((path(name) / "meta.json").read_bytes())
