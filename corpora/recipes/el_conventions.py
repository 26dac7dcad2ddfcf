"""One set of conventions for Greek, whose treebanks and our own labels each have theirs. Mostly it is GDT's."""

import re
from dataclasses import replace
from itertools import accumulate

from spacy.morphology import Morphology

from corpora.recipes.el_dictionaries import WEEKDAYS
from corpora.recipes.el_verbs import tense_and_aspect, voice
from spacy_lowres.training.gold import Word

_PRONOUN_TYPES = {
    "Art": "ο ένας",
    "Prs": "εγώ μου εαυτός",
    "Dem": "αυτός εκείνος τούτος τέτοιος τόσος",
    "Rel": "που οποίος όσος όποιος ό,τι οποιοσδήποτε οτιδήποτε",
    "Int": "ποιος τι πόσος",
    "Ind": "κάποιος κάτι κανένας τίποτα άλλος μερικοί κάθε καθένας αρκετός",
}
_PRONOUN_TYPE = {lemma: kind for kind, lemmas in _PRONOUN_TYPES.items() for lemma in lemmas.split()}
_ORDINAL = re.compile(r"(πρώτ|δεύτερ|τρίτ|τέταρτ|πέμπτ|έκτ|έβδομ|όγδο|ένατ|.*δέκατ|.*κοστ|εκατοστ|χιλιοστ)[οό]ς")
_QUANTIFYING_ADJECTIVES = ("όλος", "πολύς", "λίγος", "ίδιος", "μόνος", "ολόκληρος", "μισός")
_ADVERBS = ("δηλαδή", "λοιπόν", "εξάλλου", "άρα", "παρόλο", "πρώην", "εντός", "εκτός", "πού", "πώς", "πότε")
_ACRONYM = re.compile(r"([Α-Ω]\.?-?){2,}")


def lexical_features(form: str, lemma: str, pos: str) -> dict[str, str]:
    """The features that a word has wherever it stands."""
    if pos in ("DET", "PRON") or (pos == "ADP" and re.fullmatch("στ(ο|η|α|ι|ω|ου)[νς]?", form)):
        kind = "Art" if pos == "ADP" else _PRONOUN_TYPE.get(lemma)
        if kind == "Art" and pos != "PRON":
            return {"Definite": "Ind" if lemma == "ένας" else "Def", "PronType": kind}
        return {"PronType": kind.replace("Art", "Ind")} if kind else {}
    degree = re.search("(τερ|τατ)(ος?|ους?|ης?|ες?|οι|ων|α)$", form)
    if pos in ("ADJ", "ADV") and degree and degree[1] not in lemma[-6:]:
        return {"Degree": "Cmp" if degree[1] == "τερ" else "Sup"}
    if pos == "ADJ" and _ORDINAL.fullmatch(lemma):
        return {"NumType": "Ord"}
    return {"NUM": {"NumType": "Card"}, "PART": {"Polarity": "Neg"}}.get(pos, {})


def completed(words: list[Word]) -> list[Word]:
    """The sentence with the features that labels leave to rules, and with GDT's parts of speech."""
    words = list(accumulate(words, _in_its_phrase))
    return [_completed(word, words[:at], words[at + 1 :]) if word.pos else word for at, word in enumerate(words)]


def _in_its_phrase(before: Word, word: Word) -> Word:
    """A name that does not decline has the case of its article or title, as in GUD."""
    is_name = word.pos == "PROPN" and not (word.morph or word.text.isascii() or _ACRONYM.fullmatch(word.text))
    if is_name and before.pos in ("DET", "ADP", "NOUN", "PROPN", "ADJ") and "Gender" in before.morph:
        return replace(word, morph=before.morph)
    return word


def _completed(word: Word, before: list[Word], after: list[Word]) -> Word:
    form, lemma, features = word.text.lower(), word.lemma, Morphology.feats_to_dict(word.morph)
    pos = _part_of_speech(word, before, after)
    if pos in ("VERB", "AUX") and "VerbForm" in features:
        features |= tense_and_aspect(form, lemma, features, after_particle=_follows_particle(before))
        features["Voice"] = "Pass" if features["VerbForm"] == "Part" else voice(form, lemma, features["Aspect"])
    elif pos == "PRON" and _is_possessive(features, before):
        features["Poss"] = "Yes"
    elif pos == "NOUN" and not features:
        features["Abbr"] = "Yes"
    elif pos in ("X", "ADV"):
        features = {"Foreign": "Yes"} if pos == "X" else {}
    features |= lexical_features(form, lemma, pos)
    return replace(word, pos=pos, morph=Morphology.dict_to_feats(features))


def _part_of_speech(word: Word, before: list[Word], after: list[Word]) -> str:
    form, lemma, pos = word.text.lower(), word.lemma, word.pos
    if pos == "PROPN" and not word.morph:
        return "NOUN" if _ACRONYM.fullmatch(word.text) else "X" if word.text.isascii() else pos
    if (pos == "PROPN" and lemma in WEEKDAYS) or (pos == "NUM" and lemma.endswith("εκατομμύριο")) or form == "κύριε":
        return "NOUN"
    if pos in ("DET", "PRON") and lemma in _QUANTIFYING_ADJECTIVES and "Case" in word.morph:
        return "ADJ"
    if pos == "PRON" and lemma in ("αυτός", "εκείνος") and _agrees_with_noun(word, before):
        return "DET"
    if form in ("μετά", "πριν", "ως") and after and after[0].pos in ("DET", "PRON") and "Case=Acc" in after[0].morph:
        return "ADP"
    if form in _ADVERBS or (form == "καθώς" and after and after[0].text in ("και", "επίσης")):
        return "ADV"
    return pos


def _agrees_with_noun(word: Word, before: list[Word]) -> bool:
    """As the demonstrative in το θέμα αυτό does."""
    return bool(before) and before[-1].pos in ("NOUN", "ADJ") and before[-1].morph == word.morph


def _follows_particle(before: list[Word]) -> bool:
    """Whether να, θα or their like governs the verb, across any pronouns and negation."""
    word = next((word for word in reversed(before) if word.pos not in ("PRON", "PART")), None)
    return word is not None and word.text.lower() in ("να", "θα", "ας", "ν'", "θ'")


def _is_possessive(features: dict[str, str], before: list[Word]) -> bool:
    """A weak genitive leans on the noun before it."""
    is_weak_genitive = features.get("Case") == "Gen" and "Person" in features
    return is_weak_genitive and bool(before) and before[-1].pos in ("NOUN", "ADJ", "PROPN", "NUM")
