"""Zulu, Xhosa, Ndebele and Swati: SADiLaR's parallel corpora. Each also learns its sisters' stems."""

from functools import partial

from spacy.language import Language

from corpora.recipes import Corpus, Recipe
from corpora.sources import source
from spacy_lowres.morphology.edit_segmenter import describe_stems
from spacy_lowres.morphology.segmenter import Analysis
from spacy_lowres.training.gold import Word, gold_doc
from spacy_lowres.training.readers import sadilar
from spacy_lowres.training.readers.lines import read_lines

LANGUAGES = {"zu": "Zulu", "xh": "Xhosa", "nr": "Southern Ndebele", "ss": "Swati"}


def read_part(lang: str, part: str) -> list[list[Word]]:
    """The sentences of the official TRAIN or TEST file."""
    return list(sadilar.read(read_lines(source("nguni-sadilar").path(f".{lang.upper()}.", part))))


def _convert(lang: str, nlp: Language) -> Corpus:
    train, test = ([gold_doc(nlp.vocab, words) for words in read_part(lang, part)] for part in ("TRAIN", "TEST"))
    sisters = (word for other in LANGUAGES if other != lang for words in read_part(other, "TRAIN") for word in words)
    stems = describe_stems(Analysis(**word.extensions, stem=word.lemma) for word in sisters)
    return Corpus(train=train, dev=train[::40], tests={"sadilar": test}, resources={"stems": stems})


RECIPES = {
    lang: Recipe(
        description=f"{name} morphemes, their labels, noun classes, stems and parts of speech.",
        licence="CC BY 4.0",
        sources=("nguni-sadilar",),
        convert=partial(_convert, lang),
        notes="The surface morphemes and universal parts of speech were derived by rule from the corpus's analyses.",
    )
    for lang, name in LANGUAGES.items()
}
