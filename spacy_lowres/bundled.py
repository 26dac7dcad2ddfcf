"""The trained pipelines that ship in the package, and opening those or any other."""

import json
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
    if not (Path(name, "config.cfg").is_file() or spacy.util.is_package(str(name) or ".")):
        raise LowresError(
            f"{str(name)!r} is not a bundled pipeline ({', '.join(names())}), "
            "an installed one, or a folder with a config.cfg."
        )
    return spacy.load(name, **options)


def meta(name: str) -> dict[str, Any]:
    return json.loads((path(name) / "meta.json").read_bytes())
