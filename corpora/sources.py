"""The corpora in `corpora/sources.json`, fetched on first use and checked against their SHA-256.

Paths are relative to the repository's root, where the workflow runs.
"""

import json
import os
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pooch

from spacy_lowres.errors import LowresError

CORPORA = Path("corpora")
ASSETS = Path("assets")
MIRROR_VARIABLE = "SPACY_LOWRES_MIRROR"


@dataclass(frozen=True)
class Source:
    name: str
    #: "train", or "benchmark" for a source that no bundled pipeline may learn from.
    use: str
    licence: str
    credit: str
    base_url: str
    #: The SHA-256 of each file.
    files: dict[str, str]

    def fetch(self, file: str) -> Path:
        mirror = os.environ.get(MIRROR_VARIABLE)
        origin = str(Path(mirror, self.name, file)) if mirror else self.base_url + quote(file)
        target = ASSETS / self.name / file
        pooch.get_logger().setLevel("WARNING")
        try:
            pooch.retrieve(origin, self.files[file], target.name, target.parent, downloader=_copy if mirror else None)
        except (OSError, ValueError) as error:
            raise LowresError(f"Could not fetch {origin}: {error}") from error
        return target

    def paths(self, *containing: str) -> list[Path]:
        """The files whose names contain all of these strings."""
        return [self.fetch(file) for file in self.files if all(part in file for part in containing)]

    def path(self, *containing: str) -> Path:
        (only,) = self.paths(*containing)
        return only

    def text(self, *containing: str) -> str:
        return self.path(*containing).read_text("utf-8-sig")


@cache
def sources() -> dict[str, Source]:
    listed = json.loads((CORPORA / "sources.json").read_bytes())
    return {name: Source(name, **entry) for name, entry in listed.items()}


def source(name: str) -> Source:
    return sources()[name]


def _copy(origin: str, target: str, _: object) -> None:
    shutil.copyfile(origin, target)
