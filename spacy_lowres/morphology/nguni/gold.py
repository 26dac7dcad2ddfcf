"""Which of a word's readings agree with what a corpus says of it, whether that is its morphemes or only its stem."""

import re
from collections.abc import Sequence
from functools import cache

from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.nguni.closed_words import pronouns
from spacy_lowres.morphology.nguni.conventions import ROOTS, Morphemes
from spacy_lowres.morphology.nguni.grammar import Reading
from spacy_lowres.morphology.nguni.junctions import Morpheme
from spacy_lowres.morphology.nguni.prefixes import slots
from spacy_lowres.morphology.nguni.stems import LISTED
from spacy_lowres.morphology.nguni.suffixes import without_fused_perfect
from spacy_lowres.morphology.nguni.universal import agreeing_places, agreement, features_of
from spacy_lowres.morphology.noun_classes import noun_class, without_class
from spacy_lowres.morphology.segmenter import Analysis

_FAMILIES = {"NOUN": "noun", "VERB": "verb", "AUX": "verb"}
_ROOT_FAMILIES = {"VRoot": "verb", "Intrans": "verb", "AuxVStem": "verb", "Cop": "verb", "Fut": "verb"}
_ROOT_FAMILIES |= {"NStem": "noun", **dict.fromkeys(("ProperName", "Abbr", "Foreign", "Num"), "name")}
_SAME_KINDS = {"PossPron": "PronStem", "AbsPron": "PronStem"}
_UNPRONOUNCED = re.compile(r"\(\w+\)")


def fitting(readings: Sequence[Reading], gold: Analysis) -> list[Reading]:
    """The readings that are nearest to the gold, of those that have its stem. There may be none."""
    if not gold.canonical_labels:
        distances = [_distance_by_features(reading, gold) for reading in readings]
    else:
        distances = [_distance_by_morphemes(reading, gold) for reading in readings]
    least = min((distance for distance in distances if distance is not None), default=0)
    # A corpus may take apart a word that the lexicon lists whole, as ngaphandle. Both are then right.
    # But it is a slip to call such a word a bare noun or verb.
    has_parts = bool(gold.canonical_labels) and gold.canonical_labels[0] not in ("NStem", "VRoot", "Intrans")
    return [
        reading
        for reading, distance in zip(readings, distances, strict=True)
        if (distance is not None and distance <= least + 0.01) or (has_parts and _is_listed_whole(reading))
    ]


def _is_listed_whole(reading: Reading) -> bool:
    _, chain, body = reading
    is_uninflected = not chain.morphemes and body.kind in ("ADV", "CCONJ", "SCONJ", "PART", "INTJ")
    return is_uninflected or (body.kind == "RELATIVE" and len(chain.morphemes) == 1 and "rel" in chain.marks)


def _distance_by_features(reading: Reading, gold: Analysis) -> float | None:
    _, chain, body = reading
    is_alike = body.pos == gold.pos or {body.pos, gold.pos} in ({"PRON", "DET"}, {"VERB", "AUX"}, {"CCONJ", "SCONJ"})
    stem, wanted = fold(body.stem), fold(gold.stem)
    is_near = stem == wanted or (body.pos == "NOUN" and _loosely(stem) == _loosely(wanted))
    if not (is_alike and is_near) or gold.noun_class not in ("", chain.noun_class):
        return None
    options = zip(reading.concords, right_classes(reading, gold), strict=True)
    classes = [(right or concord.classes)[0] for concord, right in options]
    differences = set(features_of(reading, classes).split("|")) ^ set(gold.features.split("|"))
    return len(differences) * bool(gold.features) + 10 * (body.pos != gold.pos) + 20 * (stem != wanted)


def root_place(gold: Analysis) -> int:
    labels = gold.canonical_labels
    return next((place for place, label in enumerate(labels) if label in ROOTS), len(labels) - 1)


def _distance_by_morphemes(reading: Reading, gold: Analysis) -> float | None:
    _, chain, body = reading
    parts, kinds = gold.canonical_morphemes, list(map(without_class, gold.canonical_labels))
    place = root_place(gold)
    root, stem = _UNPRONOUNCED.sub("", fold(parts[place])), fold(body.stem)
    family = _ROOT_FAMILIES.get(kinds[place], "")
    own = body.morphemes[0].kind if body.morphemes else ""
    if family != (_ROOT_FAMILIES.get(own, "") if own else _FAMILIES[body.pos]):
        return None
    if family == "noun":
        # The corpus may undo the nasal's effect on a stem, and cut a diminutive or a compound.
        written = {stem, body.text}
        whole = "".join(part for part, kind in zip(parts[place:], kinds[place:], strict=True) if kind != "LocSuf")
        is_near = _loosely(root) in map(_loosely, written) or (len(stem) > 3 and root.endswith(stem))
        is_near = is_near and not (chain.noun_class in ("1a", "2a") and stem == "m" + root)
        is_near = is_near or (whole != root and _loosely(stem)[:2] == _loosely(root)[:2] and stem[-3:] == whole[-3:])
        given_class = noun_class(gold.canonical_labels[:place])
        if given_class not in ("", chain.noun_class) or not is_near:
            return None
        # Where the corpus has left out the noun's prefix, only the lexicon tells its class.
        distance = 2 * (root not in written) + 3 * (not given_class and LISTED not in body.evidence)
    elif family == "verb":
        # The corpus may leave a fused perfect as it is written.
        roots = (root, without_fused_perfect(root)) if "fused" in body.ending.marks else (root,)
        if not stem.startswith(root[:-1] if kinds[place] not in ROOTS else roots):
            return None
        distance = 0
    elif root in stem or any(morpheme.text in parts for morpheme in body.morphemes) or stem in parts:
        distance = 0
    else:
        return None
    return (
        distance
        + _affix_distance(reading, gold, is_closed=not family)
        + (not body.evidence) / 4
        + 5 * (stem != fold(gold.stem))
    )


def _affix_distance(reading: Reading, gold: Analysis, *, is_closed: bool) -> float:
    """Their kinds count most, then their classes, and then their spelling."""
    _, chain, body = reading
    parts, labels, place = gold.canonical_morphemes, gold.canonical_labels, root_place(gold)
    kinds = list(map(without_class, labels))
    own = [one for one in chain.morphemes + body.morphemes + body.ending.morphemes if one.kind not in ROOTS]
    others = kinds if is_closed and kinds[place] not in ROOTS else kinds[:place] + kinds[place + 1 :]
    affixes = [_SAME_KINDS.get(kind, kind) for kind in others if kind == "PassExt" or not kind.endswith("Ext")]
    return (
        len({kind for _, kind, _ in own} ^ set(affixes))
        + abs(len(own) - len(affixes)) / 2
        + sum(not any(kind + name in labels for name in classes) for _, kind, classes in own if classes) / 2
        + sum(text not in parts for text, _, _ in own) / 4
    )


def _loosely(stem: str) -> str:
    """Without what a noun prefix may have added or changed."""
    return stem.lstrip("mng").replace("h", "")


def right_classes(reading: Reading, gold: Analysis) -> list[tuple[str, ...]]:
    """For each concord, those of its classes that the gold allows: none, where the gold does not tell."""
    concords = reading.concords
    if labels := gold.canonical_labels:
        return [tuple(name for name in classes if kind + name in labels) for _, kind, classes in concords]
    found: list[tuple[str, ...]] = [()] * len(concords)
    features = set(gold.features.split("|"))
    for place, layer in zip(agreeing_places(reading), ("", "[obj]"), strict=True):
        if place is not None:
            found[place] = tuple(
                name for name in concords[place].classes if features.issuperset(agreement(name, layer))
            )
    return found


def gold_morphemes(lang: str, gold: Analysis) -> Morphemes:
    """A concord has the gold's class and then the grammar's others, as another sentence may need one of those."""
    morphemes = []
    for text, label in zip(gold.canonical_morphemes, gold.canonical_labels, strict=True):
        kind = without_class(label)
        own = label.removeprefix(kind)
        classes = shared_classes(lang).get((fold(text), kind), ())
        morphemes.append(Morpheme(fold(text), kind, tuple(dict.fromkeys((own, *classes))) if own else ()))
    return tuple(morphemes)


@cache
def shared_classes(lang: str) -> dict[tuple[str, str], tuple[str, ...]]:
    """The classes that each concord or pronoun stands for."""
    found: dict[tuple[str, str], tuple[str, ...]] = {}
    prefixes = (prefix.morphemes for slot in slots(lang).values() for prefix in slot if not prefix.noun_class)
    for morphemes in (*prefixes, *(body.morphemes for _, _, body in pronouns(lang))):
        for text, kind, classes in morphemes:
            if kind != "BPre":
                found[text, kind] = tuple(dict.fromkeys(found.get((text, kind), ()) + classes))
    return found
