"""The project's own model-labelled Greek, which `corpora/el-labels/README.md` describes."""

from corpora.recipes import standoff
from corpora.sources import CORPORA
from corpora.teaching.raw_text import raw_lines
from spacy_lowres.training.gold import Word

LABELS = CORPORA / "el-labels"


def read_labelled(name: str) -> list[list[Word]]:
    """The labelled lines of "ntrex", "common-voice" or "everyday"."""
    lines = (LABELS / "everyday.txt").read_text("utf-8").splitlines() if name == "everyday" else raw_lines(f"el-{name}")
    return [list(map(word_of, tokens)) for tokens in standoff.read(LABELS / f"{name}.tsv", lines)]


def word_of(token: standoff.Labelled) -> Word:
    return Word(token.text, token.space, pos=token.values[0], morph=standoff.morph_of(*token.values[1:]))
