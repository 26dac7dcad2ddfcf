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
    from confection import ConfigValidationError

    if not (folder := folder_of(name)):
        raise LowresError(
            f"{str(name)!r} is not a bundled pipeline ({', '.join(names())}), an installed one, or a pipeline's folder."
        )
    try:
        return spacy.load(folder if name in names() else name, **options)
    except ConfigValidationError as error:
        raise LowresError(f"{folder / 'config.cfg'}: {' '.join(str(error).split())}") from error


def folder_of(name: str | Path) -> Path | None:
    """Where a bundled, installed or saved pipeline keeps its components."""
    from spacy.util import is_package

    if isinstance(name, str) and name in names():
        return path(name)
    spec = find_spec(name) if isinstance(name, str) and name.isidentifier() and is_package(name) else None
    if spec and spec.origin and (configs := sorted(Path(spec.origin).parent.glob(f"{name}-*/config.cfg"))):
        return configs[-1].parent
    return Path(name) if is_pipeline(Path(name)) else None


def is_pipeline(folder: Path) -> bool:
    """Whether spaCy saved this folder."""
    meta_file = folder / "meta.json"
    return meta_file.is_file() and b'"spacy_version"' in meta_file.read_bytes()


def meta(name: str) -> dict[str, Any]:
    return json.loads((path(name) / "meta.json").read_bytes())
