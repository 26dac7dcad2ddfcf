"""Greek: `el` learns from openly licensed data alone, and `el_gdt` adds the non-commercial GDT treebank."""

from functools import partial

from spacy.language import Language

from corpora.recipes import Corpus, Recipe
from corpora.recipes.el_labels import read_labelled
from corpora.recipes.el_lexicon import lexicon_resources
from corpora.recipes.el_treebanks import harmonised, read_gdt, read_gud
from spacy_lowres.training.gold import gold_doc

_OPEN_SOURCES = ("el-gud", "el-unimorph", "el-ntrex", "el-common-voice")
# The everyday sentences hold what news lacks, such as vocatives and fronted objects.
_EVERYDAY_WEIGHT = 2
_NOTES = (
    "The labels on NTREX and Common Voice are model-labelled, and the everyday sentences are model-written: "
    "no annotator has checked them."
)


def _convert(nlp: Language, *, with_gdt: bool) -> Corpus:
    treebanks = read_gud() + (read_gdt("train") if with_gdt else [])
    sentences = [list(map(harmonised, words)) for words in treebanks]
    sentences += [words for name in ("ntrex", "common-voice") for words in read_labelled(name)]
    train = [gold_doc(nlp.vocab, words) for words in sentences]
    train += [gold_doc(nlp.vocab, words, _EVERYDAY_WEIGHT) for words in read_labelled("everyday")]
    return Corpus(
        train=train,
        dev=[gold_doc(nlp.vocab, words) for words in read_gdt("dev")] if with_gdt else train[::20],
        tests={"gdt": [gold_doc(nlp.vocab, words) for words in read_gdt("test")]},
        resources=lexicon_resources(),
    )


RECIPES = {
    "el": Recipe(
        description="Greek case, with the parts of speech and features that it rests on.",
        licence="CC BY-SA 4.0",
        sources=_OPEN_SOURCES,
        test_sources=("el-gdt",),
        convert=partial(_convert, with_gdt=False),
        notes=_NOTES,
    ),
    "el_gdt": Recipe(
        description="Greek case, learned from the GDT treebank as well. For non-commercial use only.",
        licence="CC BY-NC-SA 3.0",
        sources=(*_OPEN_SOURCES, "el-gdt"),
        convert=partial(_convert, with_gdt=True),
        notes=_NOTES,
    ),
}
