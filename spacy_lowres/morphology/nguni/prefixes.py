"""The prefixes: their slots, and the order of the slots."""

from collections.abc import Iterable, Iterator
from functools import cache

from spacy_lowres.morphology.nguni.concords import column
from spacy_lowres.morphology.nguni.junctions import (
    CONSONANT,
    FREE,
    REPLACING,
    VOWEL,
    VOWELS,
    Morpheme,
    Prefix,
    fusing,
    gliding,
)

Slots = dict[str, list[Prefix]]

_VERB = ("object", "VERB")
_TENSED = ("tense", *_VERB)
_COPULATIVE = ("be", "copula", "with", "linking s", "short adjective", "place", "RELATIVE", "ADVERB")
_PREDICATE = ("negative", "potential", "aspect", *_TENSED, *_COPULATIVE)
_NOMINAL = ("noun", "infinitive", "relative", "adjective", "PRONOUN", "ABSOLUTE", "WORD", "demonstrative")
_AFTER_PARTICLE = (*_NOMINAL, "bare noun", "locative", "linking s", "ADVERB")
#: What a word can start with.
FIRST: tuple[str, ...] = ("noun", "infinitive", "relative", "adjective", "ABSOLUTE", "WORD", "ALONE")
FIRST += ("subject", "negative subject", "hortative", "auxiliary", *_VERB, "imperative")
FIRST += ("bare noun", "bare infinitive", "locative", "possessive")
FIRST += ("demonstrative", "with", "manner", "copula", "short adjective", "enumerative", "RELATIVE", "ADVERB", "NAME")

_FUTURES = {
    "zu": "zo yo zoku yoku zu yu zuku yuku",
    "xh": "zo yo zoku yoku zaku yaku zu zuku yiku zawu zaw",
    "nr": "zo yo za zoku yoku zaku yaku zuku",
    "ss": "ta to yo tawu tewu taku toku tawuku tewuku yawu yoku tu",
}


@cache
def slots(lang: str) -> Slots:
    """The prefixes that can fill each slot."""
    return _verb_slots(lang) | _particle_slots(lang) | _noun_slots(lang)


def _verb_slots(lang: str) -> Slots:
    after_subject = ("past", "auxiliary", *_PREDICATE)
    after_relative = (*after_subject, "ka", "hortative", "ENUMERATIVE", "ABSOLUTE")
    after_auxiliary = ("dependent subject", *_PREDICATE)
    concords = {
        "subject": [
            *_concords(lang, "subject", "SC", after_subject, "subject"),
            *(
                p
                for p in _concords(lang, "dependent", "SC", after_subject, "subject", 1.5)
                if p.spelling in ("e", "be")
            ),
        ],
        "subject after negative": _concords(lang, "negative", "SC", _PREDICATE, "subject", 0),
        "dependent subject": _concords(lang, "dependent", "SC", ("already", *_PREDICATE), "subject", 0.5),
        "subject after hortative": [
            *_concords(lang, "subject", "SC", ("negative", *_VERB), "subject", 0.5),
            *_concords(lang, "negative", "SC", ("negative", *_VERB), "subject"),
        ],
        "relative": [
            *_concords(lang, "relative", "RelConc", after_relative, "rel"),
            # Where the head is not the subject, a vowel stands before the subject's concord: engi-, eba-, aku-.
            *_plain("le la lo" if lang == "ss" else "e a o", "RelConc", ("subject", "enumerative"), "rel", 2),
            *_before_possessives(lang),
        ],
        "past": _plain("a", "Past", ("dependent subject", "already", "negative", "aspect", *_VERB), "past", 0),
        "auxiliary": [
            *_plain("be", "Past", after_auxiliary, "past", 1.5),
            *_plain("bi bu", "Past", after_auxiliary, "past", 3),
            *_plain("se", "Pro", after_auxiliary, "", 1.5),
            *_plain("si su bese", "Pro", after_auxiliary, "", 3),
        ],
        "already": _plain("se", "Pro", after_auxiliary, "", 1.5),
        "negative": [
            *_plain("nga", "NegPre", ("aspect", *_TENSED, "with", "be"), "neg", 0.8),
            *_plain("nge", "NegPre", ("aspect", *_TENSED, *_COPULATIVE, "PRONOUN", "ABSOLUTE", "WORD"), "neg", 1.5),
        ],
        "potential": _plain("nga", "Pot", (*_VERB, "copula"), "pot"),
        "aspect": [
            *_plain("sa", "Pro", _TENSED, "", 1.5),
            *_plain("ka kaka", "ExclNeg", (*_VERB, "be"), "", 2),
            *_plain("se", "Pro", _COPULATIVE, "", 1.5),
            *_plain("kwa" * (lang == "xh"), "AdvPre", _TENSED, "", 2),
        ],
        # Xhosa often joins "be" to what follows: ukubanenkxaso, ayibikho.
        "be": _plain("ba be bi" * (lang == "xh"), "CopPre", ("with", "copula", "ADVERB"), "cop", 2.5),
        "tense": [
            *_plain("ya", "Pres", _VERB, "long"),
            *map(_with_infinitive_apart, _plain(_FUTURES[lang], "Fut", _VERB, "fut")),
            *_plain("si", "Pres", ("VERB",), "", 2.5),
        ],
        "going": _plain("to yo" if lang == "ss" else "zo yo", "Fut", _VERB, "", 1.5),
        "object": [
            *_concords(lang, "object", "OC", ("VERB",), "object", 1.5),
            *_plain("ti" if lang == "ss" else "zi", "ReflPre", ("VERB",), "refl", 1.5),
        ],
        "imperative": _plain("yi", "ImpPre", ("VERB",), "imp", 2),
    }
    hortative = _plain("ma kha" if lang == "xh" else "ma", "ImpPre", ("subject after hortative",), "sbjv", 1.5)
    if lang == "xh":
        hortative += _plain("su sanu", "AuxVStem", ("bare infinitive",), "neg imp", 2)
    if lang in ("nr", "ss"):
        hortative += _plain("na", "AdvPre", ("subject", "dependent subject"), cost=1.5)
    return {
        **{slot: [form for prefix in prefixes for form in gliding(prefix)] for slot, prefixes in concords.items()},
        "negative subject": _plain("a", "NegPre", ("subject after negative",), "neg"),
        "hortative": hortative,
    }


def _before_possessives(lang: str) -> Iterator[Prefix]:
    """A relative's vowel makes a noun of a possessive, with which it agrees: ezempilo, "those of health"."""
    relatives = {name: text for text, some in reversed(column(lang, "relative").items()) for name in some}
    for text, classes in column(lang, "possessive").items():
        vowels = {name: relatives[name][: 1 + (lang == "ss")] for name in classes}
        for vowel in dict.fromkeys(vowels.values()):
            concord = Morpheme(vowel, "RelConc", tuple(name for name in classes if vowels[name] == vowel))
            yield Prefix(vowel, (concord,), FREE, (f"possessive {text}",), ("rel",))


def _with_infinitive_apart(future: Prefix) -> Prefix:
    """A long future marker holds the infinitive's prefix: zo-ku."""
    if not future.spelling.endswith("ku"):
        return future
    return future._replace(morphemes=(Morpheme(future.spelling[:-2], "Fut"), Morpheme("ku", "BPre", ("15",))))


def _particle_slots(lang: str) -> Slots:
    """Of, with, at and is: what can stand before a noun."""

    def fused(prefixes: Iterable[Prefix]) -> list[Prefix]:
        return [form for prefix in prefixes for form in fusing(lang, prefix)]

    ka = Prefix("ka", (Morpheme("ka", "PossKA"),), REPLACING, ("noun", "NAME"), ("poss",))
    e, ku = _plain("e ku", "LocPre", ("noun", "infinitive", "NAME", "ADVERB"), "loc")
    any_word = (*_NOMINAL, "enumerative", "ADVERB", "NAME")
    locative = [
        e._replace(junction=REPLACING, marks=("loc", "e")),
        Prefix("o", (Morpheme("o", "LocPre"),), REPLACING, ("noun in u", "NAME"), ("loc", "e"), 1.5),
        ku._replace(junction=REPLACING, then=any_word),
        *(ku._replace(spelling=text, junction=VOWEL, then=any_word) for text in ("kw", "k")),
        ku._replace(spelling="ki", then=("PRONOUN", "ABSOLUTE", "WORD"), cost=1.5),
        *_plain("kwa ka", "LocPre", ("NAME",), "loc"),
    ]
    possessives = _concords(lang, "possessive", "PossConc", (*_AFTER_PARTICLE, "with", "OWNER", "NAME"), "poss")
    with_ka = [
        ka._replace(spelling=text + "ka", morphemes=(Morpheme(text, "PossConc", classes), *ka.morphemes))
        for text, classes in column(lang, "subject").items()
        if text[0] not in VOWELS
    ]
    adverbial = _plain("na nga njenga", "AdvPre", (*_AFTER_PARTICLE, "with", "enumerative", "NAME"))
    than = adverbial[0]._replace(spelling="kuna", morphemes=ku.morphemes + adverbial[0].morphemes, cost=1.5)
    return {
        "possessive": [*fused(possessives), ka, *with_ka],
        **{f"possessive {prefix.spelling}": fused([prefix]) for prefix in possessives},
        "ka": [ka],
        "with": [
            *fused([*adverbial, than]),
            # andinakuhamba, "I cannot go"
            *_plain("na", "AdvPre", ("bare infinitive",), cost=2),
            *fused(_plain("kwa nganga", "AdvPre", (*_NOMINAL, "with", "copula", "ADVERB"), cost=2.5)),
        ],
        "locative": locative,
        # After a concord: ukuphi, ezikwinqanaba.
        "place": [prefix._replace(cost=2.5) for prefix in locative if prefix.spelling in ("ku", "kw")],
        "linking s": [p._replace(junction=VOWEL) for p in _plain("s", "PreLoc-s", ("locative", "ADVERB"), cost=0)],
        "copula": [
            *(p._replace(junction=VOWEL) for p in _plain("ng y", "CopPre", any_word, "cop")),
            *(p._replace(junction=VOWEL) for p in _plain("w l s z b k", "CopPre", any_word, "cop", 2.5)),
            *(p._replace(junction=CONSONANT) for p in _plain("ngu yi nga ngi", "CopPre", any_word, "cop", 2)),
        ],
        "manner": _plain("ka", "AdvPre", ("ADJECTIVE", "RELATIVE"), "manner"),
    }


def _noun_slots(lang: str) -> Slots:
    nouns = list(_noun_prefixes(lang, bare=False))
    found = {
        "noun": nouns,
        "noun in u": [prefix for prefix in nouns if prefix.noun_class in ("11", "14") or prefix.spelling == "u"],
        "bare noun": list(_noun_prefixes(lang, bare=True)),
        "adjective": _concords(lang, "adjective", "AdjPref", ("ADJECTIVE",)),
        "short adjective": list(_adjective_prefixes(lang)),
        "enumerative": _concords(lang, "object", "EnumConc", ("ENUMERATIVE",)),
        "demonstrative": list(_joined_demonstratives(lang)),
    }
    for slot, bare in ("infinitive", False), ("bare infinitive", True):
        prefixes = (
            p for p in _noun_prefixes(lang, bare=bare, then=("negative", "going", "be", *_VERB)) if p.noun_class == "15"
        )
        found[slot] = [prefix._replace(marks=("inf",), cost=prefix.cost - bare) for prefix in prefixes]
    return found


def _plain(texts: str, kind: str, then: tuple[str, ...], marks: str = "", cost: float = 1.0) -> list[Prefix]:
    return [Prefix(text, (Morpheme(text, kind),), FREE, then, tuple(marks.split()), cost) for text in texts.split()]


def _concords(lang: str, name: str, kind: str, then: tuple[str, ...], marks: str = "", cost: float = 1) -> list[Prefix]:
    return [
        Prefix(text, (Morpheme(text, kind, classes),), FREE, then, tuple(marks.split()), cost)
        for text, classes in column(lang, name).items()
    ]


def _noun_prefixes(lang: str, *, bare: bool, then: tuple[str, ...] = ("NOUN", "NAME")) -> Iterator[Prefix]:
    """A bare noun has no augment, as after a demonstrative or a negative verb."""
    for form, classes in column(lang, "noun").items():
        augment, basic = form.split("-")
        is_silent = basic.startswith("(")
        spelling = augment * (not bare) + basic * (not is_silent)
        if augment == "ii":
            augment, basic = "i", "(z)i" + basic
        for noun_class in classes:
            written = basic if lang == "xh" else basic.strip("()")
            parts = [(augment * (not bare), "NPrePre"), (written * (not (bare and is_silent)), "BPre")]
            morphemes = tuple(Morpheme(text, kind, (noun_class,)) for text, kind in parts if text)
            is_rare = is_silent and noun_class in ("3", "14")
            cost = 1 + bare + (not spelling) + 0.5 * (basic in ("be", "me"))
            follows = then[:1] if is_silent else then
            prefix = Prefix(
                spelling, morphemes, FREE, follows, ("bare",) * bare + ("rare",) * is_rare, cost, noun_class
            )
            if noun_class in ("8", "9", "10") and basic.endswith(("n", "m")):
                prefix = prefix._replace(nasal=basic[-1])
            yield from gliding(prefix) if basic and not is_silent and basic != "(z)i" else [prefix]


def _adjective_prefixes(lang: str) -> Iterator[Prefix]:
    """Without their relative vowel they make predicates: mkhulu, "he is big"."""
    for text, classes in column(lang, "adjective").items():
        if short := text.removeprefix("l")[1:]:
            yield Prefix(short, (Morpheme(short, "AdjPref", classes),), FREE, ("ADJECTIVE",), ("cop",))


def _joined_demonstratives(lang: str) -> Iterator[Prefix]:
    """A demonstrative is often written with its noun: lomhlaba, leyondlela."""
    for position, name in enumerate(("near", "far"), 1):
        for text, classes in column(lang, name).items():
            labels = tuple(f"{noun_class}_Pos{position}" for noun_class in classes)
            # Xhosa's that start with a vowel would only double its relative concords.
            if text[0] not in VOWELS:
                yield Prefix(text, (Morpheme(text, "Dem", labels),), FREE, ("bare noun",), cost=1.5 + (lang == "xh"))
