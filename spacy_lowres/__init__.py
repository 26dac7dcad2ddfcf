"""spaCy pipelines for languages that the big toolkits pass by.

spaCy imports this package whenever anyone makes a pipeline, so everything heavy is imported on first use.
"""

from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from spacy_lowres.bundled import load, path
from spacy_lowres.errors import LowresError

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from spacy_lowres.diacritics.glossary import Glossary
    from spacy_lowres.display import Gloss
    from spacy_lowres.pipeline.restorer import Restorer

__all__ = ["LowresError", "gloss", "load", "path", "restore"]

_LOADING = Lock()


def restore(
    text: str, lang: str = "mi", *, preserve: bool = True, double_vowels: bool = False, glossary: "Glossary" = ()
) -> str:
    """Put the macrons or accents into a text of any length.

    `glossary` has words and phrases as they should be written, or names a file of them.
    """
    with _LOADING:
        restorer = _restorer(lang)
    return restorer.with_options(preserve=preserve, double_vowels=double_vowels, glossary=glossary).restore(text)


def gloss(doc: "Doc") -> "Gloss":
    """Lay out an analysed text as a linguist's gloss, for a notebook or a web page."""
    from spacy_lowres import display

    return display.gloss(doc)


@lru_cache(maxsize=8)
def _restorer(name: str) -> "Restorer":
    from spacy_lowres.pipeline.restorer import find_restorer

    return find_restorer(load(name))
