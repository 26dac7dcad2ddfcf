"""How Marathi nouns decline: a direct form, or an oblique stem with a case ending or a postposition."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

CLITICS = ("", "च", "ही", "देखील", "सुद्धा")
_AGREEING = ("ा", "ी", "े", "ं", "्या")
_GENITIVES = tuple(f"च{ending}" for ending in _AGREEING)
_CASE_ENDINGS = {
    "Dat": "ला ना स",
    "Erg": "ने नं नी",
    "Loc": "त मध्ये मधे तील मधील तला तली तले तलं तल्या मधला मधली मधले मधल्या",
    "Abl": "तून हून मधून पासून कडून वरून तुन हुन पासुन कडुन वरुन",
    "Com": "शी",
    "Voc": "नो",
}
_POSTPOSITIONS = """
    वर वरती खाली साठी मुळे कडे नंतर पूर्वी आधी अगोदर पर्यंत नुसार प्रमाणे सह सहित बरोबर सोबत समवेत द्वारे पेक्षा शिवाय विना
    बद्दल बाबत विषयी संबंधी संदर्भात तर्फे मार्फत जवळ नजीक लगत समोर पुढे मागे पाठोपाठ बाहेर भोवती भोवताली शेजारी पाशी पैकी
    विरुद्ध विरोधात ऐवजी व्यतिरिक्त करिता करता खेरीज दरम्यान पलीकडे पलिकडे प्रती भर अंतर्गत पोटी अभावी वेळी निमित्त अखेर
"""
_LIKENESSES = ("सारख", "इतक", "एवढ", "पुरत", "वरच")
#: Stems that no rule gives: the direct plural, then the oblique singular and plural.
_IRREGULAR = {
    "मुलगा": "मुलगे मुला मुलग्यां",
    "मुलगी": "मुली मुली मुलीं",
    "स्त्री": "स्त्रिया स्त्री स्त्रियां",
    "बायको": "बायका बायको बायकां",
    "राजा": "राजे राजा राजां",
    "गहू": "गहू गव्हा गव्हां",
    "म्हैस": "म्हशी म्हशी म्हशीं",
    "रक्कम": "रकमा रकमे रकमां",
    "चप्पल": "चपला चपले चपलां",
    "डुक्कर": "डुकरे डुकरा डुकरां",
    "छप्पर": "छपरे छपरा छपरां",
    "बी": "बिया बी बियां",
}
_CONSONANT = "[क-हळ]"
_SHORT = str.maketrans("ीूईऊ", "िुइउ")


class Noun(NamedTuple):
    lemma: str
    #: "" where it is not known.
    gender: str


@cache
def suffixes() -> dict[str, str]:
    """All that can follow an oblique stem, with the case that it gives. Acc is the plain oblique."""
    cases = {ending: case for case, endings in _CASE_ENDINGS.items() for ending in endings.split()}
    cases |= dict.fromkeys(_GENITIVES, "Gen")
    governing = _POSTPOSITIONS.split()
    # A postposition makes an adjective or an ablative of its own: घरासमोरचा, घरासमोरील, घरासमोरून.
    derived = [word + ending for word in [*governing, "पासून", "कडून"] for ending in _GENITIVES]
    derived += [word.removesuffix("े").removesuffix("ी") + end for word in governing for end in ("ील", "ून", "च्या")]
    derived += [stem + ending for stem in _LIKENESSES for ending in _AGREEING]
    cases = dict.fromkeys([*governing, *derived], "Acc") | cases
    cases |= {f"च्या{suffix}": case for suffix, case in cases.items() if case != "Gen"}
    return {suffix + clitic: case for clitic in reversed(CLITICS) for suffix, case in cases.items()}


def splits(word: str) -> Iterator[tuple[str, str]]:
    """Each way to read the word as an oblique stem and a case."""
    for cut in range(2, len(word)):
        stem, suffix = word[:cut], word[cut:]
        is_plural = stem.endswith("ं")
        is_for_other_number = re.match("(ला|ने|नं)(च|ही|$)" if is_plural else "न[ाोी](च|ही|$)", suffix)
        if suffix in suffixes() and not (is_for_other_number or stem.endswith("्")):
            yield stem, suffixes()[suffix]


def direct_plurals(noun: Noun) -> list[str]:
    lemma, gender = noun
    if lemma in _IRREGULAR:
        return _IRREGULAR[lemma].split()[:1]
    stems = _short_stems(lemma)
    if re.search(f"{_CONSONANT}$", lemma):
        endings = {"Masc": "", "Fem": "ाी"}.get(gender, "ें")
        return [stem + ending for stem in stems for ending in endings]
    vowels = {("ा", "Masc"): ["े"], ("ी", "Fem"): ["्या"], ("े", "Neut"): ["ी"], ("ू", "Neut"): ["े"]}
    return [lemma[:-1] + ending for ending in vowels.get((lemma[-1], gender), ())]


def is_own_plural(noun: Noun) -> bool:
    """As in एक दिवस and दोन दिवस, or एक शाळा and दोन शाळा."""
    return noun.gender == ("Fem" if noun.lemma.endswith("ा") else "Masc")


def obliques(noun: Noun) -> Iterator[tuple[str, str]]:
    """The stems that it may have, each with its number. The usual one comes first."""
    lemma, gender = noun
    stem, last = lemma[:-1], lemma[-1]
    singulars, plurals = [lemma], [lemma]
    if lemma in _IRREGULAR:
        singulars, plurals = ([stem.removesuffix("ं")] for stem in _IRREGULAR[lemma].split()[1:])
    elif re.fullmatch(_CONSONANT, last):
        endings = "ीे" if gender == "Fem" else "ा"
        # A loanword or a name may stay as it is.
        singulars = [*(short + ending for short in _short_stems(lemma) for ending in endings), lemma]
        plurals = [short + ending for short in _short_stems(lemma) for ending in endings.replace("े", "ा")]
    elif last == "ा" and gender == "Fem":
        singulars = [f"{stem}े", lemma]
    elif last in "ाे" or (last == "ी" and gender != "Fem"):
        glided = re.sub("[सश]्य$", "श", re.sub("य्य$", "य", f"{stem}्य"))
        singulars = plurals = [f"{glided}ा", lemma]
    elif last in "ीई":
        plurals = [f"{stem}्या" if last == "ी" else f"{stem}या", lemma]
    elif last in "ूऊ":
        singulars = plurals = [lemma, f"{stem}वा", f"{stem}ा"]
    yield from ((form, "Sing") for form in singulars)
    yield from ((f"{form}ं", "Plur") for form in plurals)


def _short_stems(lemma: str) -> list[str]:
    """Before an ending, the last vowel may shorten or drop: पीक gives पिकाचा, माणूस माणसाचा, and पाऊस पावसाचा."""
    if not re.search(f"[ीूईऊ]{_CONSONANT}$", lemma):
        return [lemma]
    start, vowel, end = lemma[:-2], lemma[-2], lemma[-1]
    dropped = start + {"ई": "य", "ऊ": "व"}.get(vowel, "") + end
    return [start + vowel.translate(_SHORT) + end, lemma, *([dropped] if len(start) > 1 else [])]


def possible_nouns(stem: str) -> Iterator[Noun]:
    """The nouns that a direct form or an oblique stem might belong to, going by its last letters."""
    stem = stem.removesuffix("ं")
    root = re.sub("(्या|[ाीे])$", "", stem)
    lengthened = re.sub(f"ि(?={_CONSONANT}$)", "ी", re.sub(f"ु(?={_CONSONANT}$)", "ू", root))
    for lemma in dict.fromkeys([stem, root, lengthened, stem.removesuffix("ा"), *(root + vowel for vowel in "ाीे")]):
        if len(lemma) > 1:
            genders = {"ा": ("Masc", "Fem"), "े": ("Neut",), "ी": ("Fem", "Masc")}.get(
                lemma[-1], ("", "Fem", "Masc", "Neut")
            )
            yield from (Noun(lemma, gender) for gender in genders)
