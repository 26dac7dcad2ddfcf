"""The two Greek treebanks, brought to one set of conventions."""

from dataclasses import replace

from spacy.morphology import Morphology

from corpora.sources import source
from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers import conllu
from spacy_lowres.training.readers.lines import read_lines

#: Those that our labels and the teacher give. Rules give the others.
LABELLED_FEATURES = ("Case", "Gender", "Number", "Person", "Voice", "VerbForm", "Mood")
_DECLINED = ("ADJ", "DET", "PRON")


def read_gdt(part: str) -> list[list[Word]]:
    """One of "train", "dev" and "test", as published."""
    return conllu.read(read_lines(source("el-gdt").path(f"-{part}.conllu")))


def read_gud() -> list[list[Word]]:
    return [_with_contractions(words) for words in conllu.read(read_lines(source("el-gud").path(".conllu")))]


def _with_contractions(words: list[Word]) -> list[Word]:
    """GUD writes στο as σ and το, with no range line to join them."""
    joined: list[Word] = []
    for word in words:
        if joined and joined[-1].text in ("σ", "Σ") and word.pos == "DET":
            joined[-1] = conllu.join([joined[-1], word], joined[-1].text + word.text, word.space)
        else:
            joined.append(word)
    return joined


def harmonised(word: Word) -> Word:
    """The word with one analysis for what the treebanks analyse differently. Its case stays as it is."""
    features = Morphology.feats_to_dict(word.morph)
    form, pos = word.text.lower(), word.pos
    if pos in _DECLINED and "Case" not in features:
        return Word(word.text, word.space)
    if form in ("να", "ν'") and pos == "SCONJ":
        pos = "AUX"
    elif pos == "X" and word.text[0].isupper():
        pos = "PROPN"
    elif pos == "ADJ" and word.lemma in ("όλος", "άλλος"):
        pos = "DET"
    if "Case" in features and (pos == "SCONJ" or (pos == "DET" and word.dep != "det" and "Definite" not in features)):
        pos = "PRON"

    if "Case" in features or pos not in ("VERB", "AUX"):
        kept = _declension(form, pos, features)
    elif features.get("VerbForm", "Fin") == "Fin" and "Person" in features:
        kept = {"VerbForm": "Fin", "Mood": "Ind", **features, **({"Voice": "Pass"} if word.lemma == "είμαι" else {})}
    else:
        kept = {name: features[name] for name in ("VerbForm", "Voice") if name in features}
    kept = {name: value for name, value in kept.items() if name in LABELLED_FEATURES}
    return replace(word, pos=pos, morph=Morphology.dict_to_feats(kept))


def _declension(form: str, pos: str, features: dict[str, str]) -> dict[str, str]:
    """The features that the word itself shows."""
    if "Case" not in features:
        return {}
    if form == "που":
        return {"Case": features["Case"]}
    names = ["Case", "Number"] if features.get("Person") in ("1", "2") else ["Case", "Number", "Gender"]
    if pos == "PRON" and features.get("PronType") == "Prs":
        names.append("Person")
    participle = {"VerbForm": "Part"} if pos == "VERB" else {}
    return {name: features[name] for name in names if name in features} | participle
