"""Marathi: the CMUPAN treebank's BIS tags, mapped to the IIIT tagset."""

import json
import re
from dataclasses import replace
from functools import cache, partial
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from spacy.language import Language

from corpora.recipes import Corpus, Recipe
from corpora.recipes.texts import distinct, own_list_by_heading
from corpora.sources import source
from spacy_lowres.training.gold import Word, gold_doc
from spacy_lowres.training.readers import conllu
from spacy_lowres.training.readers.lines import read_lines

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


def read_treebank(part: str) -> list[list[Word]]:
    return [list(map(with_iiit_tag, words)) for words in conllu.read(read_lines(source("mr-cmupan").path(part)))]


def with_iiit_tag(word: Word) -> Word:
    bis = _SLIPS.get(word.tag, word.tag)
    tag = _iiit_tag(bis)
    pos = _UNIVERSAL.get(bis) or _UNIVERSAL.get(tag, "X")
    if pos == "PUNCT" and re.search(r"[%&+=°$₹*@#<>×]", word.text):
        pos = "SYM"
    return Word(word.text, word.space, tag, pos if tag else "")


@cache
def _iiit_tag(bis: str) -> str:
    mapping = json.loads(source("mr-bis-to-iiit").text(".json"))
    tag = next((tag for pattern, tag in mapping.items() if re.fullmatch(pattern, bis)), "")
    return _MERGED.get(tag, tag)


def resources(nlp: Language) -> dict[str, Any]:
    lines = source("mr-ntrex").text("mar.txt").splitlines()
    with ZipFile(source("mr-tico19").path(".zip")) as archive:
        memory = ElementTree.fromstring(archive.read(archive.namelist()[0]))
    lines += [unit.findtext("seg", "") for unit in memory.iter("tuv") if "mr" in unit.attrib.values()]
    tokenized = [" ".join(token.text for token in doc) for doc in map(nlp.make_doc, distinct(lines))]
    return {"unlabelled": tokenized, "word_classes": own_list_by_heading("mr")}


def _convert(holds_out: bool, nlp: Language) -> Corpus:
    files = [file for file in source("mr-cmupan").files if file.endswith(".conllu")]
    train_parts = [file for file in files if not (holds_out and "-test" in file)]
    train = [gold_doc(nlp.vocab, words) for part in train_parts for words in read_treebank(part)]
    test = [gold_doc(nlp.vocab, words) for words in read_treebank("-test")]
    tests = {"cmupan": test} if holds_out else {}
    return Corpus(train=train, dev=train[::20], tests=tests, resources=resources(nlp))


_HELD_OUT = Recipe(
    description="Marathi parts of speech, in IIIT and universal tags.",
    licence="CC BY-SA 4.0",
    sources=("mr-cmupan", "mr-bis-to-iiit", "mr-ntrex", "mr-tico19"),
    convert=partial(_convert, True),
)
RECIPES = {
    "mr_heldout": _HELD_OUT,
    "mr": replace(
        _HELD_OUT,
        convert=partial(_convert, False),
        scored_as="mr_heldout",
        notes="Trained on the treebank's dev and test files. The scores are those of the same recipe on dev alone. "
        "It also uses a model-written word list, which no speaker has checked.",
    ),
}
