"""The trained pipelines that ship in the package, and opening those or any other."""

import json
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_lowres.errors import LowresError, inform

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
    if clash := name_clash(name):
        inform(clash)
    try:
        return spacy.load(folder if name in names() else name, **options)
    except Exception as error:
        if damaged := _damaged_file(folder):
            raise LowresError(f"{damaged} is damaged or missing. Copy or train this pipeline again.") from error
        if isinstance(error, ConfigValidationError):
            raise LowresError(f"{folder / 'config.cfg'}: {' '.join(str(error).split())}") from error
        raise


def folder_of(name: str | Path) -> Path | None:
    """Where a bundled, installed or saved pipeline keeps its components."""
    from spacy.util import is_package

    if isinstance(name, str) and name in names():
        return path(name)
    spec = find_spec(name) if isinstance(name, str) and name.isidentifier() and is_package(name) else None
    if spec and spec.origin and (configs := sorted(Path(spec.origin).parent.glob(f"{name}-*/config.cfg"))):
        return configs[-1].parent
    return Path(name) if is_pipeline(Path(name)) else None


def name_clash(name: str | Path) -> str | None:
    """What to tell the user of a name that is a folder here, but also a bundled or installed pipeline."""
    folder = folder_of(name) if is_pipeline(Path(name)) else None
    if folder is None or folder.samefile(name):
        return None
    return (
        f"{name} is the name of a {'bundled' if name in names() else 'packaged'} pipeline, and also of a folder here. "
        f"Write ./{name} for your own, or {folder} for the other."
    )


def is_pipeline(folder: Path) -> bool:
    """Whether spaCy saved this folder, even if one of its files has since been damaged."""
    meta_file = folder / "meta.json"
    has_parts = (folder / "config.cfg").is_file() and (folder / "vocab" / "strings.json").is_file()
    return has_parts or (meta_file.is_file() and b'"spacy_version"' in meta_file.read_bytes())


def _damaged_file(folder: Path) -> Path | None:
    """The first of spaCy's own files that cannot be read, as its errors do not say which."""
    import numpy as np
    import srsly
    from spacy.util import load_config

    readers: dict[str, Callable[[Path], object]] = {
        "config.cfg": lambda file: load_config(file)["initialize"]["tokenizer"],  # the last section
        "vocab/vectors": np.load,
        **dict.fromkeys(("meta.json", "vocab/strings.json", "vocab/vectors.cfg"), srsly.read_json),
        **dict.fromkeys(("tokenizer", "vocab/key2row", "vocab/lookups.bin"), srsly.read_msgpack),
    }
    for name, read in readers.items():
        try:
            read(folder / name)
        except Exception:
            return folder / name
    return None


def meta(name: str) -> dict[str, Any]:
    return json.loads((path(name) / "meta.json").read_bytes())
