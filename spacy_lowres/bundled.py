"""The trained pipelines that ship in the package."""

import json
from pathlib import Path
from typing import Any

from spacy_lowres.errors import LowresError

FOLDER = Path(__file__).with_name("trained")


def names() -> list[str]:
    return sorted(file.parent.name for file in FOLDER.glob("*/meta.json"))


def path(name: str) -> Path:
    """The folder of a bundled pipeline, for `spacy.load` or for `source` in a config."""
    if name not in names():
        raise LowresError(f"There is no bundled pipeline {name!r}. Choose from: {', '.join(names())}.")
    return FOLDER / name


def meta(name: str) -> dict[str, Any]:
    return json.loads((path(name) / "meta.json").read_bytes())
