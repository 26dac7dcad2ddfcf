"""The tense and aspect of a Greek verb, from its ending and from how its stem differs from its lemma's."""

import re

from spacy_lowres.diacritics.marks import strip_marks

_PASSIVE_PRESENT = re.compile(r"(μαι|σαι|ται|μαστε|σαστε|μεθα|[άέε]σ[τθ]ε|είσ[τθ]ε)$")
_PASSIVE_IMPERFECT = re.compile(
    r"((ό|ού)(μουνα?|σουνα?|τανε?|μασταν|σασταν)|ντανε?|ντουσαν|(ε|εί|α|ν)το|^ή(μ|σ|ταν).*)$"
)
_PASSIVE_PERFECTIVE = re.compile("(?<!^βρ)(ώ|εί|είς|ούμε|είτε|ούνε?|[ηή]κ(α|ες|ε|αμε|ατε|ανε?)|η|[φχ]θησαν|[ξψσ]ου)$")
_ACTIVE_LOOKALIKES = re.compile("(βαίνω|^μπαίνω|βγαίνω|βλέπω|λέω|πίνω)$")
_ENDING = "(α|ες|ε|αμε|ατε|ανε?|ω|εις?|ου?με|ετε|ουνε?|οντας)$"
_STRESSED_ENDING = f"((ουσ|αγ|α)?{_ENDING}|(ας|ειτε|ωντας)$)"
_ENDING_AFTER_VOWEL = f"(γ?{_ENDING}|(ι|ς|με|τε|νε?|)$)"
# Unstressed, or they belong to a present such as αγαπάμε, λένε or τρώμε.
_PAST_ENDING = re.compile(r"[άέήίόύώΐ].*(α|ες|αμε|ατε|ανε?|η|(?<![μτν])ε|[^άέώύυεοί][μτν]ε)$")
_LAST_SYLLABLE = re.compile(r"[αεηιουω]*[^αεηιουω]*$")
# The augment can change the stem's last vowel.
_AUGMENTED = {"ειχ": "εχ", "ηρχ": "αρχ", "ηγ": "αγ"}
# One stem serves these verbs for both aspects, and is more often perfective in the past and after a particle.
_ONE_STEM = re.compile(r"(^(ξανα)?κάνω|(?<!ενδια)φέρω|κρίνω|τείνω|ύνω|σύρω|άρω|^πάω)$")


def tense_and_aspect(form: str, lemma: str, features: dict[str, str], *, after_particle: bool) -> dict[str, str]:
    """`features` holds the verb's form, mood and person. As in the treebanks, only the indicative has tense."""
    if features.get("VerbForm") in ("Inf", "Part"):
        return {"Aspect": "Perf"}
    if features.get("VerbForm") == "Conv":
        return {"Aspect": "Imp"}
    is_command = features.get("Mood") == "Imp"
    if not is_command and (_PASSIVE_PRESENT.search(form) or form == "είναι"):
        return {"Aspect": "Imp", "Tense": "Pres"}
    # εφαρμόσουν is an active, unlike ερχόσουν.
    is_lookalike = form.endswith("σουν") and features.get("Person") == "3"
    if not (is_command or is_lookalike) and _PASSIVE_IMPERFECT.search(form):
        return {"Aspect": "Imp", "Tense": "Past"}
    # διέθετε is a past, unlike θέτετε.
    ends_in_e = form.endswith("ε") and features.get("Person") == "3" and features.get("Number") == "Sing"
    is_past = not is_command and (ends_in_e or bool(_PAST_ENDING.search(form)))
    is_perfective = not _has_present_stem(f"{form[:-1]}α" if ends_in_e else form, lemma) or (
        bool(_ONE_STEM.search(lemma)) and (is_past or is_command or after_particle)
    )
    aspect = {"Aspect": "Perf" if is_perfective else "Imp"}
    return aspect | ({"Tense": "Past"} if is_past else {} if is_perfective or is_command else {"Tense": "Pres"})


def _has_present_stem(form: str, lemma: str) -> bool:
    """Whether a form with an active ending is built on the stem of the lemma."""
    if lemma.endswith("μαι"):
        return False
    letters, present = strip_marks(form), re.sub("(ω|ει)$", "", strip_marks(lemma))
    if re.search("(ώ|εί|^ζω)$", lemma):
        return bool(re.search(re.escape(present[-3:]) + _STRESSED_ENDING, letters))
    if (present.endswith(tuple("αεηιου")) and not present.endswith(("αυ", "ευ"))) or present == "τρω":
        return bool(re.search(re.escape(present[-3:]) + _ENDING_AFTER_VOWEL, letters))
    found = _last_syllable(re.sub(_ENDING, "", letters))
    return _last_syllable(present) in (found, _AUGMENTED.get(found))


def voice(form: str, lemma: str, aspect: str) -> str:
    """Every form of a deponent counts as passive, as in the treebanks: έγινε too."""
    has_ending = _PASSIVE_PRESENT.search(form) or _PASSIVE_IMPERFECT.search(form)
    has_stem = aspect == "Perf" and _PASSIVE_PERFECTIVE.search(form) and not _ACTIVE_LOOKALIKES.search(lemma)
    return "Pass" if lemma.endswith(("μαι", "ται")) or (has_stem if aspect == "Perf" else has_ending) else "Act"


def reading(form: str, lemma: str) -> str:
    """What a form shows out of context, as a clue for the tagger."""
    features = tense_and_aspect(form, lemma, {}, after_particle=False)
    ending = re.search(r"(ηκ|ήκ)?[αάεέηήιίοόυύωώ]+(ς|ν|[μτν]ε|σ?[μστ]αι|ντα[ιςν])?$", form)
    marks = [voice(form, lemma, features["Aspect"]), "either" * bool(_ONE_STEM.search(lemma))]
    return ";".join(["V", *features.values(), *marks, ending[0] if ending else ""])


def _last_syllable(stem: str) -> str:
    found = _LAST_SYLLABLE.search(stem)
    return found[0] if found else stem
