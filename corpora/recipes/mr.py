"""Marathi: the CMUPAN treebank's BIS tags, mapped to the IIIT tagset."""

import json
import re
from dataclasses import replace
from functools import cache, partial

from spacy.language import Language

from corpora.recipes import Corpus, Recipe
from corpora.recipes.mr_lexicon import Analyser
from corpora.recipes.mr_nouns import CLITICS
from corpora.recipes.standoff import Labelled
from corpora.recipes.texts import distinct, own_lines, own_list_by_heading
from corpora.sources import source
from corpora.teaching.labels import taught_sentences
from corpora.teaching.raw_text import raw_lines
from spacy_lowres.pipeline.scoring import CONTENT_WORDS
from spacy_lowres.training.gold import Word, gold_doc
from spacy_lowres.training.readers import conllu
from spacy_lowres.training.readers.lines import read_lines

RAW_SOURCES = ("mr-ntrex", "mr-tico19", "mr-wikipedia")
#: Beside a sentence of the treebank.
_TAUGHT_WEIGHT, _WRITTEN_WEIGHT = 0.5, 2.0
# Tags that the published mapping yields but the 23-tag set lacks, and typing slips in the treebank.
_MERGED = {"UT": "CC", "FW": "UNK", "CL": "RP", "ECH": "RDP"}
_SLIPS = {
    "VM": "V_VM",
    "NN": "N_NN",
    "RP": "RP_RPD",
    "RP_ING": "RP_INJ",
    "QF_QTC": "QT_QTC",
    "PP": "PSP",
    "CCS": "CC_CCS",
}
# The treebank's own universal column is faulty. The finer BIS tag decides where it says more than the IIIT one.
_UNIVERSAL = {
    **{"NN": "NOUN", "NST": "NOUN", "NNP": "PROPN", "PRP": "PRON", "WQ": "PRON", "DEM": "DET", "QF": "DET"},
    **{"VM": "VERB", "VAUX": "AUX", "JJ": "ADJ", "QO": "ADJ", "RB": "ADV", "INTF": "ADV", "PSP": "ADP", "QC": "NUM"},
    **{"RP": "PART", "NEG": "PART", "INJ": "INTJ", "CC": "SCONJ", "CC_CCD": "CCONJ", "SYM": "PUNCT"},
}
_TITLE = re.compile(r"(डॉ|श्री|सौ|प्रा|कु|पं|ॲड|अ‍ॅड|श्रीमती)\.?")
_ASKING_ADVERB = re.compile("(कुठ[ेंू]|कोठ[ेू]|कधी|केव्हा).*|का")


def read_treebank(part: str) -> list[list[Word]]:
    return [list(map(with_iiit_tag, words)) for words in conllu.read(read_lines(source("mr-cmupan").path(part)))]


def with_iiit_tag(word: Word) -> Word:
    bis = _SLIPS.get(word.tag, word.tag)
    tag = _iiit_tag(bis)
    return Word(word.text, word.space, tag, _universal(word.text, bis if bis in _UNIVERSAL else tag) if tag else "")


def _universal(text: str, tag: str) -> str:
    """The tagset counts आज and बाहेर among the nouns, कुठे among the pronouns, and titles among the adjectives."""
    if tag == "JJ" and _TITLE.fullmatch(text):
        return "NOUN"
    if (tag == "NST" and text in _adverbs()) or (tag == "WQ" and _ASKING_ADVERB.fullmatch(text)):
        return "ADV"
    return "SYM" if tag == "SYM" and re.search(r"[%&+=°$₹*@#<>×]", text) else _UNIVERSAL.get(tag, "X")


@cache
def _adverbs() -> set[str]:
    lists = own_list_by_heading("mr")
    return {word + clitic for word in lists["adverb"] + lists["place-or-time"] for clitic in CLITICS}


@cache
def _iiit_tag(bis: str) -> str:
    mapping = json.loads(source("mr-bis-to-iiit").text(".json"))
    tag = next((tag for pattern, tag in mapping.items() if re.fullmatch(pattern, bis)), "")
    return _MERGED.get(tag, tag)


def teacher_label(word: Word) -> tuple[str | None]:
    """The IIIT tag, but CC_CCD for a coordinating conjunction."""
    return ("CC_CCD" if word.pos == "CCONJ" else word.tag or None,)


def _taught_word(token: Labelled) -> Word:
    (label,) = token.values
    return Word(token.text, token.space, label.removesuffix("_CCD"), _universal(token.text, label))


def _written_word(token: str) -> Word:
    text, _, tag = token.partition("/")
    label = {"CCD": "CC_CCD", "": "NN" if text[0].isalpha() else "SYM"}.get(tag, tag)
    return _taught_word(Labelled(text, True, (label,)))


def _read_ufal() -> list[list[Word]]:
    """For the lemmas of its nouns, verbs and adjectives. Its tags and features follow other conventions."""
    sentences = conllu.read(read_lines(source("mr-ufal").path(".conllu")))
    return [[Word(w.text, w.space, lemma=w.lemma * (w.pos in CONTENT_WORDS)) for w in words] for words in sentences]


def _convert(nlp: Language, *, holds_out: bool = True, with_teacher: bool = True) -> Corpus:
    files = [file for file in source("mr-cmupan").files if file.endswith(".conllu")]
    treebank = [words for file in files if not (holds_out and "-test" in file) for words in read_treebank(file)]
    taught = [list(map(_taught_word, tokens)) for tokens in taught_sentences(*RAW_SOURCES)]
    written = [list(map(_written_word, line.split())) for line in own_lines("written/mr")]
    analyser = Analyser(treebank + written + taught)
    train = [gold_doc(nlp.vocab, analyser.mended(words)) for words in treebank]
    dev = train[::20]
    train += [gold_doc(nlp.vocab, analyser.mended(words), _WRITTEN_WEIGHT) for words in written]
    train += [gold_doc(nlp.vocab, analyser.mended(words), _TAUGHT_WEIGHT) for words in taught if with_teacher]
    tests = {"cmupan": read_treebank("-test"), "ufal": _read_ufal()} if holds_out else {}
    lessons = {doc.text.strip() for doc in train}
    lines = distinct(line for name in RAW_SOURCES for line in raw_lines(name))
    unlabelled = (nlp.make_doc(line) for line in lines if line not in lessons)
    return Corpus(
        train=train,
        dev=dev,
        tests={name: [gold_doc(nlp.vocab, words) for words in sentences] for name, sentences in tests.items()},
        resources={
            "unlabelled": [" ".join(token.text for token in doc) for doc in unlabelled],
            "word_classes": own_list_by_heading("mr"),
            "lexicon": list(analyser.entries()),
        },
    )


_HELD_OUT = Recipe(
    description="Marathi parts of speech in IIIT and universal tags, with lemmas and features.",
    licence="CC BY-SA 4.0",
    sources=("mr-cmupan", "mr-bis-to-iiit", "mr-wiktionary", *RAW_SOURCES),
    test_sources=("mr-ufal",),
    convert=_convert,
)
RECIPES = {
    "mr_heldout": _HELD_OUT,
    "mr_trf": replace(
        _HELD_OUT,
        description="Marathi as in `mr`, tagged with the help of XLM-R.",
        convert=partial(_convert, with_teacher=False),
    ),
    "mr": replace(
        _HELD_OUT,
        convert=partial(_convert, holds_out=False),
        scored_as="mr_heldout",
        notes="Trained on the treebank's dev and test files. The scores are those of the same recipe on dev alone. "
        "It also learns from text that a transformer labelled, and from model-written sentences, rules and word lists, "
        "which no speaker has checked.",
    ),
}
