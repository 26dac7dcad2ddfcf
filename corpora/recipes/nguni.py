"""Zulu, Xhosa, Ndebele and Swati: SADiLaR's analyses, NCHLT's entities, our own labels and a lexicon."""

from dataclasses import replace
from functools import partial
from itertools import chain, islice

from spacy.language import Language

from corpora.recipes import Corpus, Recipe
from corpora.recipes.nguni_entities import bylines, nchlt_sentences, with_variants
from corpora.recipes.nguni_labels import labelled_sentences, with_english
from corpora.recipes.nguni_mending import mended
from corpora.recipes.nguni_stems import common_words, lexicon, names
from corpora.recipes.texts import own_list
from corpora.sources import source
from spacy_lowres.morphology.nguni.grammar import Grammar
from spacy_lowres.morphology.nguni.stems import Stems
from spacy_lowres.training.gold import Word, gold_doc
from spacy_lowres.training.readers import sadilar
from spacy_lowres.training.readers.lines import read_lines

LANGUAGES = {"zu": "Zulu", "xh": "Xhosa", "nr": "Southern Ndebele", "ss": "Swati"}
#: Beside a sentence of SADiLaR's, which is all government prose.
_OWN_WEIGHT, _SISTER_WEIGHT, _NCHLT_WEIGHT = 2.5, 1.5, 0.3
_MOST_NCHLT = 1500


def read_part(lang: str, part: str) -> list[list[Word]]:
    """The sentences of the official TRAIN or TEST file."""
    return list(sadilar.read(read_lines(source("nguni-sadilar").path(f".{lang.upper()}.", part))))


def _convert(lang: str, nlp: Language) -> Corpus:
    stems = lexicon(lang)
    grammar = Grammar(lang, Stems(stems, {}))
    own = [[replace(word, entity="") for word in words] for words in labelled_sentences(lang, "train")]
    every_language = (words for other in LANGUAGES for words in labelled_sentences(other, "train"))
    weighted = [
        (mended(lang, grammar, read_part(lang, "TRAIN")), 1),
        (chain(own, with_english(own, [word for word in own_list("en") if word.islower()])), _OWN_WEIGHT),
        # Names and their prefixes are much the same in all four languages.
        (chain(with_variants(every_language, names()), bylines(names()["PER"])), _SISTER_WEIGHT),
        (islice(nchlt_sentences(lang, grammar), _MOST_NCHLT), _NCHLT_WEIGHT),
    ]
    train = [gold_doc(nlp.vocab, words, weight) for sentences, weight in weighted for words in sentences]
    tests = {"sadilar": read_part(lang, "TEST"), "flores": labelled_sentences(lang, "test")}
    return Corpus(
        train=train,
        dev=train[::80],
        tests={name: [gold_doc(nlp.vocab, words) for words in test] for name, test in tests.items() if test},
        resources={"lexicon": stems, "names": names(), "words": common_words(lang)},
    )


# Each language learns its sisters' stems, and from their labelled sentences.
_SOURCES: tuple[str, ...] = ("nguni-sadilar", "nguni-nchlt-ner", "nguni-wiktionary", "zu-unimorph", "nguni-storybooks")
_SOURCES += ("nguni-vukuzenzele", "nguni-vukuzenzele-nr-ss")


RECIPES = {
    lang: Recipe(
        description=f"{name} morphemes, their labels, stems, parts of speech, features and named entities.",
        licence="CC BY-SA 4.0",
        sources=(*_SOURCES, "nguni-nchlt-raw" + "-nr-ss" * (lang in ("nr", "ss"))),
        test_sources=("flores",),
        convert=partial(_convert, lang),
        notes="The grammar and the lists of stems and names are model-written. The labels on stories, articles, "
        "our own sentences and FLORES are model-labelled. SADiLaR's training labels were corrected by rule.",
    )
    for lang, name in LANGUAGES.items()
}
