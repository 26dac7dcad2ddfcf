"""Universal Dependencies features, from what an analysis says of a word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from spacy_lowres.morphology.nguni.concords import PERSONS, PLURALS
from spacy_lowres.morphology.nguni.grammar import Reading

_MOODS = {"imp": "Imp", "sbjv": "Sub", "pot": "Pot"}
_CASES = {"poss": "Gen", "loc": "Loc"}


def agreement(noun_class: str, layer: str = "") -> Iterator[str]:
    """The features of a class or a person. Universal Dependencies has no classes 1a and 2a."""
    if noun_class in PERSONS:
        yield f"Person{layer}={noun_class[0]}"
        yield f"Number{layer}={'Plur' if noun_class.endswith('pp') else 'Sing'}"
    elif noun_class:
        number = noun_class.partition("_")[0].removesuffix("a")
        yield f"NounClass{layer}=Bantu{number}"
        yield f"Number{layer}={'Plur' if number in PLURALS else 'Sing'}"


@lru_cache(maxsize=20_000)
def universal_features(pos: str, marks: frozenset[str], own: str = "", object_class: str = "") -> str:
    """`own` is a noun's class, a verb's subject, or what another word agrees with."""
    features = list(agreement(own))
    tense = "Fut" if "fut" in marks else "Past" if "past" in marks else ""
    if pos in ("VERB", "AUX"):
        mood = next((mood for mark, mood in _MOODS.items() if mark in marks), "Ind")
        features += ["VerbForm=Inf"] if "inf" in marks else ["VerbForm=Fin", f"Mood={mood}"]
        tense = tense or ("Pres" if mood == "Ind" and "inf" not in marks else "")
        features += agreement(object_class, "[obj]")
        features += [
            f"Person{layer}=3" for layer, of in (("", own), ("[obj]", object_class)) if of and of not in PERSONS
        ]
        features += ["Voice=Pass" if "pass" in marks else "Voice=Act", *["Reflex=Yes"] * ("refl" in marks)]
        features += ["Polarity=Pos"] * ("neg" not in marks)
    elif pos in ("NOUN", "PROPN"):
        features += [f"Case={case}" for mark, case in _CASES.items() if mark in marks][:1]
    elif pos == "PRON" and "poss" in marks:
        features.append("Poss=Yes")
    elif pos == "X":
        features.append("Foreign=Yes")
    features += [f"Tense={tense}"] * bool(tense) + ["Polarity=Neg"] * ("neg" in marks)
    features += ["PronType=Rel"] * ("rel" in marks and pos in ("VERB", "AUX"))
    return "|".join(sorted(features))


def agreeing_places(reading: Reading) -> tuple[int | None, int | None]:
    """Which concord gives a word its class or person, and which gives its object's."""
    own = object_place = None
    is_verb = reading.body.pos in ("VERB", "AUX")
    for place, (_, kind, _) in enumerate(reading.concords):
        if kind == "OC":
            object_place = place
        elif not is_verb or kind in ("SC", "RelConc"):
            own = place
    has_own = reading.body.pos in ("ADJ", "PRON", "DET") or (is_verb and "inf" not in reading.chain.marks)
    return own if has_own else None, object_place


def features_of(reading: Reading, classes: Sequence[str]) -> str:
    """`classes` has the class chosen for each concord."""
    _, chain, body = reading
    marks = chain.marks | body.ending.marks
    if body.pos == "NOUN":
        return universal_features("NOUN", marks, chain.noun_class)
    own, object_class = ("" if place is None else classes[place] for place in agreeing_places(reading))
    if body.pos in ("VERB", "AUX") and marks.isdisjoint(("subject", "inf", "rel")):
        marks = marks - {"past", "sbjv"} | {"imp"}
    # Xhosa's negative command is made of an infinitive: sukuhamba.
    if "imp" in marks:
        marks -= {"inf"}
    # "Come" and "go" before an infinitive make the future: uza kuhamba.
    if body.pos == "AUX" and body.stem in ("za", "ya") and marks.isdisjoint(("past", "sbjv", "imp", "inf")):
        marks |= {"fut"}
    return universal_features(body.pos, marks, own, object_class)
