"""Greek: `el` learns from openly licensed data alone, and `el_gdt` adds the non-commercial GDT treebank."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from spacy.language import Language
from spacy.morphology import Morphology

from corpora.recipes import Corpus, Recipe
from corpora.recipes.el_conventions import completed
from corpora.recipes.el_labels import read_labelled, word_of
from corpora.recipes.el_lexicon import lemma_entries, tagger_resources, with_names
from corpora.recipes.el_treebanks import LABELLED_FEATURES, harmonised, read_gdt, read_gud
from corpora.teaching.labels import taught_sentences
from spacy_lowres.lemmas.lemmatizer import EditLemmatizer, Entry
from spacy_lowres.training.gold import Word, gold_doc

RAW_SOURCES = ("el-wikipedia",)
_OPEN_SOURCES = ("el-gud", "el-unimorph", "el-wiktionary", "el-ntrex", "el-common-voice", *RAW_SOURCES)
# The everyday sentences hold what news lacks, such as vocatives and fronted objects.
_EVERYDAY_WEIGHT = 2
_TAUGHT_WEIGHT = 0.5
#: The features of a word that stands as a dictionary would cite it.
_CITED = {
    "NOUN": "Case=Nom.*Sing",
    "PROPN": "Case=Nom.*Sing",
    "ADJ": "Case=Nom.*Masc.*Sing",
    "VERB": "Mood=Ind.*Sing.*Person=1",
}
_NOTES = (
    "The labels on NTREX and Common Voice are model-labelled, and the everyday "
    "sentences and the rules for tense and aspect are model-written: no annotator has checked them."
)


def labelled_sentences(*, with_gdt: bool = False) -> list[tuple[list[Word], float]]:
    """All but the teacher's, each with its weight."""
    treebanks = read_gud() + (read_gdt("train") if with_gdt else [])
    sentences = [list(map(harmonised, words)) for words in treebanks]
    sentences += [words for name in ("ntrex", "common-voice") for words in read_labelled(name)]
    return [*((words, 1.0) for words in sentences), *((words, _EVERYDAY_WEIGHT) for words in read_labelled("everyday"))]


def teacher_label(word: Word) -> tuple[str | None, ...]:
    features = Morphology.feats_to_dict(word.morph)
    label = (word.pos, *(features.get(name, "") for name in LABELLED_FEATURES))
    return label if word.pos else (None,) * len(label)


def _taught_sentences(labelled: list[list[Word]]) -> Iterator[list[Word]]:
    """The teacher chooses each feature apart, so a word whose features never go together is left unlabelled."""
    possible = {(word.pos, word.morph) for words in labelled for word in words}
    for tokens in taught_sentences(*RAW_SOURCES):
        words = map(word_of, tokens)
        yield [word if (word.pos, word.morph) in possible else Word(word.text, word.space) for word in words]


def _lemmatizer(sentences: list[list[Word]]) -> EditLemmatizer:
    """Gives lemmas to the labelled text, which has few of its own, from the dictionaries and from the text itself."""
    words = [word for words in sentences for word in words]
    cited = (word for word in words if word.pos in _CITED and re.search(_CITED[word.pos], word.morph))
    found = [
        Entry(word.text, word.text if word.pos == "PROPN" else word.text.lower(), word.pos, word.morph)
        for word in cited
        if re.fullmatch("[Ά-Ώά-ώ][ά-ώΐ]+", word.text) and (word.pos != "VERB" or word.text.endswith(("ώ", "μαι")))
    ]
    from_treebanks = [Entry(word.text, word.lemma, word.pos, word.morph) for word in words if word.lemma]
    lemmatizer = EditLemmatizer(clues=["Gender"])
    lemmatizer.fit([], {"lexicon": [*lemma_entries(), *from_treebanks, *found]})
    return lemmatizer


def _with_lemmas(words: list[Word], lemmatizer: EditLemmatizer) -> list[Word]:
    lemmas = (_lemma(word, lemmatizer) for word in words)
    return [replace(word, lemma=lemma) for word, lemma in zip(words, lemmas, strict=True)]


def _lemma(word: Word, lemmatizer: EditLemmatizer) -> str:
    """A name or an abbreviation without case does not change."""
    if word.pos in ("", "PUNCT", "SYM", "X") or (word.pos in ("NOUN", "PROPN", "NUM") and not word.morph):
        return word.text if word.pos else ""
    return lemmatizer.lemma(word.text, word.pos, word.morph if word.pos in ("NOUN", "PROPN") else "")[0]


def _convert(nlp: Language, *, with_gdt: bool = False, with_teacher: bool = True) -> Corpus:
    weighted = labelled_sentences(with_gdt=with_gdt)
    n_labelled = len(weighted)
    if with_teacher:
        weighted += [(words, _TAUGHT_WEIGHT) for words in _taught_sentences([words for words, _ in weighted])]
    weighted = [(with_names(words), weight) for words, weight in weighted]
    lemmatizer = _lemmatizer([words for words, _ in weighted])
    train = [gold_doc(nlp.vocab, completed(_with_lemmas(words, lemmatizer)), weight) for words, weight in weighted]
    return Corpus(
        train=train,
        dev=[gold_doc(nlp.vocab, words) for words in read_gdt("dev")] if with_gdt else train[:n_labelled:20],
        tests={"gdt": [gold_doc(nlp.vocab, words) for words in read_gdt("test")]},
        resources={**tagger_resources(), "lexicon": lemma_entries()},
    )


RECIPES = {
    "el": Recipe(
        description="Greek lemmas, parts of speech, case and the other universal features.",
        licence="CC BY-SA 4.0",
        sources=_OPEN_SOURCES,
        test_sources=("el-gdt",),
        convert=_convert,
        notes=_NOTES,
    ),
    "el_trf": Recipe(
        description="Greek as in `el`, tagged with the help of XLM-R.",
        licence="CC BY-SA 4.0",
        sources=_OPEN_SOURCES,
        test_sources=("el-gdt",),
        convert=partial(_convert, with_teacher=False),
        notes=_NOTES,
    ),
    "el_gdt": Recipe(
        description="Greek as in `el`, learned from the GDT treebank as well. For non-commercial use only.",
        licence="CC BY-NC-SA 3.0",
        sources=(*_OPEN_SOURCES, "el-gdt"),
        convert=partial(_convert, with_gdt=True),
        notes=_NOTES,
    ),
}
