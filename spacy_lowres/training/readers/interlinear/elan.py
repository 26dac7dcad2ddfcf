"""ELAN's `.eaf`. A tier is known by its name or its type's, and is tied to another by reference or by time."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from lxml.etree import _Element as Element

from spacy_lowres.training.gold import Word
from spacy_lowres.training.readers.interlinear import tiers, xml
from spacy_lowres.training.readers.interlinear.contents import roles_by_contents, telling
from spacy_lowres.training.readers.interlinear.records import (
    Morph,
    Record,
    analysed,
    into_words,
    loosely_lined_up,
    tokens,
)
from spacy_lowres.training.readers.lines import Line

# A name such as A_morph-gls-en or ge@Ana is searched for these, in order. The first are FLEx's names.
_ROLES = {
    "sentences": r"paragraph|title|interlinear text",
    "other": r"word (gls|gloss)|morph (type|hn|variant)|segnum|\bnotes?\b|\blit\b",
    "translation": r"phrase gls|transl|\b(ft|fte|tr|free)\b",
    "reference": r"\b(ref|id)\b",
    "tags": r"\b(ps|pos|msa)\b|part of speech",
    "glosses": r"glos|\b(ge|gl|gls|g)\b",
    "morphemes": r"morph|morfem|segmentation|\b(mb|mph|m)\b",
    "text": r"transcr|utterance|phrase|sentence|text|orthogr|\b(tx|txt|t|trs|words?|wd|mot|default)\b",
}
# A speaker, or the language code that ends FLEx's names, which could pass for a marker: tr, ps, id.
_NOT_A_ROLE = re.compile(r"@.*|(?<=-(?:txt|gls|pos|msa))-.*|(?<=-cf)-.*")
_NOT_SPEECH = re.compile(r"<.*>")


@dataclass
class _Annotation:
    value: str
    role: str
    tier: str
    line: int
    #: Whether it is one of several parts of its parent, as a word is of a sentence.
    is_part: bool
    start: int = 0
    children: list["_Annotation"] = field(default_factory=list)

    def walk(self) -> Iterator["_Annotation"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def all(self, role: str) -> list["_Annotation"]:
        """The annotations at or under this one in the first tier that has the role."""
        found = [annotation for annotation in self.walk() if annotation.role == role and annotation.value]
        return [annotation for annotation in found if annotation.tier == found[0].tier]

    def joined(self, role: str) -> str:
        return " ".join(annotation.value for annotation in self.all(role))


def recognises(sample: list[str]) -> bool:
    return sample[0].startswith("<") and any("<ANNOTATION_DOCUMENT" in line for line in sample)


def records(lines: list[Line]) -> Iterator[Record]:
    root = xml.parse(lines)
    roles = _roles(root, lines[0])
    if not {"text", "morphemes"} & set(roles.values()):
        raise lines[0].error(f"no tier is named as the text (tx), morphemes (mb) or glosses (ge): {', '.join(roles)}.")
    for top in sorted(_trees(root, roles), key=lambda annotation: annotation.start):
        if text := top.joined("text") or top.joined("morphemes"):
            translation, reference = top.joined("translation"), top.joined("reference")
            yield Record(lines[top.line - 1], text, partial(_words, top), translation, reference)


def _roles(root: Element, first: Line) -> dict[str, str]:
    by_name = {tier.get("TIER_ID"): tier for tier in root.iterfind("TIER")}
    roles = {name: role for name, tier in by_name.items() if (role := _named_role(tier))}
    if "morphemes" not in roles.values():
        glossed = (by_name[name].get("PARENT_REF") for name, role in roles.items() if role == "glosses")
        roles |= dict.fromkeys(filter(None, glossed), "morphemes")
    speakers: dict[str, dict[str, str]] = defaultdict(dict)
    for name, tier in by_name.items():
        speakers[tier.get("PARTICIPANT") or name.partition("@")[2]][name] = xml.text_of(tier, " ")
    for texts in speakers.values():
        if guessed := roles_by_contents(texts, {name: roles[name] for name in texts if name in roles}):
            first.note(telling(guessed))
            roles |= guessed
    for name, tier in by_name.items():
        roles.setdefault(name, "other" if tier.get("PARENT_REF") else "text")
    # What stands between the text and its morphemes is its words.
    for name in [name for name, role in roles.items() if role == "morphemes"]:
        if roles.get(parent := by_name[name].get("PARENT_REF")) == "other":
            roles[parent] = "text"
    return roles


def _named_role(tier: Element) -> str:
    names = (_NOT_A_ROLE.sub("", tier.get(key, "").lower()) for key in ("TIER_ID", "LINGUISTIC_TYPE_REF"))
    spaced = (re.sub(r"[\W_]+", " ", name) for name in names)
    return next((role for name in spaced for role, pattern in _ROLES.items() if re.search(pattern, name)), "")


def _trees(root: Element, roles: dict[str, str]) -> list[_Annotation]:
    """The sentences, with all other annotations under them."""
    times, time = {}, 0
    for slot in root.iterfind("TIME_ORDER/TIME_SLOT"):
        times[slot.get("TIME_SLOT_ID")] = time = int(slot.get("TIME_VALUE", time))
    dividing = {
        kind.get("LINGUISTIC_TYPE_ID")
        for kind in root.iterfind("LINGUISTIC_TYPE")
        if kind.get("CONSTRAINTS") not in (None, "Symbolic_Association")
    }
    by_id: dict[str, _Annotation] = {}
    by_tier: dict[str, list[_Annotation]] = defaultdict(list)
    placed = [
        (tier, element)
        for tier in root.iterfind("TIER")
        if roles[tier.get("TIER_ID")] != "sentences"
        for element in _in_order(tier, times)
    ]
    for tier, element in placed:
        name, is_part = tier.get("TIER_ID"), tier.get("LINGUISTIC_TYPE_REF") in dividing
        start = times.get(element.get("TIME_SLOT_REF1"), 0)
        value = "" if _NOT_SPEECH.fullmatch(text := xml.text_of(element)) and roles[name] != "glosses" else text
        is_part &= roles.get(tier.get("PARENT_REF")) != "sentences"
        annotation = _Annotation(value, roles[name], name, element.sourceline, is_part, start)
        by_id[element.get("ANNOTATION_ID")] = annotation
        by_tier[name].append(annotation)
    free = [tier for tier in root.iterfind("TIER") if not tier.get("PARENT_REF")]
    texts = {t.get("PARTICIPANT"): t.get("TIER_ID") for t in reversed(free) if roles[t.get("TIER_ID")] == "text"}
    tops = []
    for tier, element in placed:
        annotation = by_id[element.get("ANNOTATION_ID")]
        # A tier of glosses or the like that has no parent goes with its speaker's text.
        above = tier.get("PARENT_REF", "" if annotation.role == "text" else texts.get(tier.get("PARTICIPANT"), ""))
        if parent := by_id.get(element.get("ANNOTATION_REF")):
            parent.children.append(annotation)
        elif parents := by_tier.get(above):
            middle = (annotation.start + times.get(element.get("TIME_SLOT_REF2"), 0)) / 2
            place = bisect_right(parents, middle, key=lambda other: other.start) - 1
            parents[max(place, 0)].children.append(annotation)
        else:
            tops.append(annotation)
    return tops


def _in_order(tier: Element, times: dict[str, int]) -> list[Element]:
    """By time, or else each after the one that it names as the previous. The order in the file means nothing."""
    elements = tier.findall("ANNOTATION/*")
    following = {element.get("PREVIOUS_ANNOTATION"): element for element in elements}
    ordered = []
    for element in sorted(elements, key=lambda element: times.get(element.get("TIME_SLOT_REF1"), 0)):
        if not element.get("PREVIOUS_ANNOTATION"):
            ordered.append(element)
            while (name := ordered[-1].get("ANNOTATION_ID")) and name in following:
                ordered.append(following.pop(name))
    return ordered if len(ordered) == len(elements) else elements


def _words(top: _Annotation) -> list[Word]:
    cells = top.all("morphemes")
    if not cells:
        return tiers.words_of(top.joined("text"), "", top.joined("glosses"), top.joined("tags"))
    words = [part for part in top.walk() if part.is_part and part.role == "text" and part.value]
    if any(word.all("morphemes") for word in words):
        return [token for word in words for token in _word(word)]
    if cells[0].is_part:
        analyses = list(map(analysed, into_words(map(_morph, cells))))
    else:
        analyses = tiers.analyses_of(*map(top.joined, ("morphemes", "glosses", "tags")))
    return loosely_lined_up(top.joined("text"), analyses)


def _word(word: _Annotation) -> list[Word]:
    morphs = list(map(_morph, word.all("morphemes")))
    own_tag = next((child.value for child in word.children if child.role == "tags"), "")
    return tokens(word.value, analysed(morphs, own_tag) if morphs else None)


def _morph(cell: _Annotation) -> Morph:
    return Morph(cell.value, cell.joined("glosses"), cell.joined("tags"))
