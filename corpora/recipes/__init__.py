"""How each of the project's pipelines gets its data. A recipe goes with the config of the same name in `configs/`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lowres.errors import LowresError

_MODULES = {
    "mi": ("mi",),
    "ki": ("ki",),
    "nguni": ("zu", "xh", "nr", "ss"),
    "el": ("el", "el_gdt", "el_trf"),
    "mr": ("mr", "mr_heldout", "mr_trf"),
}


@dataclass(frozen=True, kw_only=True)
class Corpus:
    train: list[Doc]
    #: Shown while training. Learners do not look at it, so a sample of `train` will do.
    dev: list[Doc]
    #: Named test sets, whose scores go in `meta.json`.
    tests: dict[str, list[Doc]]
    #: For the learners: word lists, unlabelled text and the like, as JSON.
    resources: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    description: str
    licence: str
    #: The sources that the pipeline learns from, and credits.
    sources: tuple[str, ...]
    test_sources: tuple[str, ...] = ()
    #: Takes a blank pipeline with the config's tokenizer.
    convert: Callable[[Language], Corpus]
    #: What users should know, such as which labels are model-labelled.
    notes: str = ""
    #: A pipeline that learns from its test set reports the scores of this twin, which does not.
    scored_as: str | None = None


def recipe(name: str) -> Recipe:
    for module, names in _MODULES.items():
        if name in names:
            return import_module(f"{__name__}.{module}").RECIPES[name]
    raise LowresError(f"There is no recipe {name!r}. Choose from: {', '.join(sum(_MODULES.values(), ()))}.")
