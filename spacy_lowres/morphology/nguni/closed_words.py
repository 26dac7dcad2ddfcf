"""The stems that can be listed in full: pronouns, demonstratives, adjectives and words without concords."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from spacy_lowres.morphology.nguni.concords import column
from spacy_lowres.morphology.nguni.junctions import FUSED, Morpheme, spelt_after
from spacy_lowres.morphology.nguni.spelling import with_nasal_change
from spacy_lowres.morphology.nguni.suffixes import NO_ENDING, Ending

#: For each kind of listed word: the slot that it fills, its part of speech and its label.
LISTED_KINDS = {
    "ADJ": ("ADJECTIVE", "ADJ", "AdjStem"),
    "RELATIVE": ("RELATIVE", "ADJ", "RelStem"),
    "AUX": ("VERB", "AUX", "AuxVStem"),
    "ADV": ("ADVERB", "ADV", "Adv"),
    "CCONJ": ("WORD", "CCONJ", "Conj"),
    "SCONJ": ("WORD", "SCONJ", "Conj"),
    "PART": ("WORD", "PART", "Interrog"),
    "INTJ": ("ALONE", "INTJ", "Interjec"),
    "PRON": ("WORD", "PRON", "Interrog"),
}
_OWNERS = {"mi": "1ps", "m": "1ps", "kho": "2ps", "khe": "1", "ithu": "1pp", "itfu": "1pp", "inu": "2pp"}
_QUANTITIES = {"zu": "nke dwa dwana nkana", "xh": "nke dwa dwana", "nr": "ke dwa dwana", "ss": "nkhe dvwa dvwana"}


class Body(NamedTuple):
    """A word without its prefixes."""

    pos: str
    stem: str
    #: Its kind in the lexicon, which for a noun is its class.
    kind: str
    #: What the lexicon says of it.
    evidence: str
    #: The morphemes of a closed word or a name. Nouns and verbs get theirs only once their reading is chosen.
    morphemes: tuple[Morpheme, ...] = ()
    ending: Ending = NO_ENDING
    #: A noun's stem as it stands after the prefix, where that is not how it is cited.
    text: str = ""

    @property
    def is_open(self) -> bool:
        """Whether it is of a kind that no list can hold in full."""
        return self.pos in ("NOUN", "VERB", "PROPN", "X") and bool(self.kind)


def closed_words(lang: str, listed: Mapping[str, Mapping[str, str]]) -> dict[str, list[tuple[str, str, Body]]]:
    """By spelling, alone or after a lost vowel: each word's slot, its own spelling and its body."""
    words = defaultdict(list)
    for slot, text, body in (*pronouns(lang), *_listed(listed)):
        for spelling in dict.fromkeys((text, spelt_after(FUSED, text) or text)):
            words[spelling].append((slot, text, body))
    return dict(words)


def _listed(listed: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[str, str, Body]]:
    for stem, kinds in listed.items():
        for kind in filter(LISTED_KINDS.__contains__, kinds):
            slot, pos, label = LISTED_KINDS[kind]
            if stem == "kho":
                # "Be there" takes a copulative's prefixes.
                root = Morpheme(stem, "Adv")
                for morphemes in (root,), (root, Morpheme("yo", "RelSuf")):
                    text = "".join(morpheme.text for morpheme in morphemes)
                    yield "ADVERB", text, Body(pos, stem, kind, kinds[kind], morphemes)
            # An auxiliary in a is inflected as other verbs are.
            elif kind != "AUX" or not stem.endswith(("a", "i")):
                yield slot, stem, Body(pos, stem, kind, kinds[kind], (Morpheme(stem, label),))
            if kind == "ADJ" and (text := with_nasal_change(stem)) != stem:
                yield slot, text, Body(pos, stem, kind, kinds[kind], (Morpheme(stem, label),))


def pronouns(lang: str) -> Iterator[tuple[str, str, Body]]:
    def word(slot: str, pos: str, kind: str, stem: str, *morphemes: Morpheme) -> tuple[str, str, Body]:
        return slot, "".join(morpheme.text for morpheme in morphemes), Body(pos, stem, kind, "closed", morphemes)

    for text, classes in column(lang, "pronoun").items():
        root = Morpheme(text, "PronStem", classes)
        yield word("PRONOUN", "PRON", "personal", text, root)
        suffix = "ne" if lang == "ss" and text.endswith("i") else "na"
        yield word("ABSOLUTE", "PRON", "personal", text + suffix, root, Morpheme(suffix, "PronSuf"))
    for text, owner in _OWNERS.items():
        yield word("OWNER", "PRON", "owner", text, Morpheme(text, "PronStem", (owner,)))
    for position, name in enumerate(("near", "far", "farthest"), 1):
        for text, classes in column(lang, name).items():
            labels = tuple(f"{noun_class}_Pos{position}" for noun_class in classes)
            yield word("WORD", "DET", "demonstrative", text, Morpheme(text, "Dem", labels))
    counted = [(text, classes) for text, classes in column(lang, "adjective").items() if len(text) > 2]
    for text, classes in column(lang, "quantity").items():
        concord = Morpheme(text, "QuantConc", classes)
        for stem in _QUANTITIES[lang].split():
            yield word("WORD", "DET", "quantity", stem, concord, Morpheme(stem, "QuantStem"))
        # bobabili, "both of them"
        for prefix, shared in counted:
            for stem in ("bili", "bini", "thathu", "tsatfu", "ne") if shared[0] in classes else ():
                short = Morpheme(prefix.removeprefix("l")[1:], "BPre", shared)
                yield word("WORD", "DET", "quantity", stem, concord, short, Morpheme(stem, "AdjStem"))
    if lang != "xh":
        yield word("ADVERB", "ADV", "ADV", "khona", Morpheme("kho", "Adv"))
    for stem in ("phi", "nye", "ni", "mbi"):
        yield word("ENUMERATIVE", "ADJ", "enumerative", stem, Morpheme(stem, "EnumStem"))
    yield word("ENUMERATIVE", "ADJ", "enumerative", "phi", Morpheme("phi", "EnumStem"), Morpheme("na", "Interrog"))
