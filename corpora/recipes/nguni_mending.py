"""Holds SADiLaR's training labels to the grammar and the lexicon. The corpus itself is never changed or copied."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from spacy_lowres.morphology.alignment import fold, surface_analysis
from spacy_lowres.morphology.nguni.gold import fitting, root_place, shared_classes
from spacy_lowres.morphology.nguni.grammar import WIDE_SEARCH, Grammar, Reading
from spacy_lowres.morphology.nguni.stems import DERIVED, LISTED
from spacy_lowres.morphology.noun_classes import noun_class, without_class
from spacy_lowres.morphology.segmenter import Analysis
from spacy_lowres.training.gold import Word

_NOUN_PREFIXES = ("NPrePre", "BPre", "NPre")
_FIELDS = ("morphemes", "morpheme_labels", "canonical_morphemes", "canonical_labels")
_NOUN_TAG = re.compile(r"N\d\da?")


def mended(lang: str, grammar: Grammar, sentences: Iterable[list[Word]]) -> list[list[Word]]:
    """A word that is plainly something else than the corpus says is left without labels.

    The Xhosa corpus has few slips, so its words only get their stem and part of speech in our conventions.
    """

    @cache
    def mend(text: str, gold: Analysis) -> Analysis | None:
        readings = grammar.readings(text, *WIDE_SEARCH)
        if lang == "xh":
            unstemmed = gold._replace(stem="")
            fits = fitting(readings, unstemmed)
            is_guess = fits and fits[0].body.pos == "VERB" and not _is_listed(fits[0])
            return _with_stem(gold, (is_guess and fitting(list(filter(_is_listed, readings)), unstemmed)) or fits)
        return _corrected(readings, _with_locative(text, readings, _with_possible_concords(lang, gold)))

    def word_from(word: Word) -> Word:
        old = Analysis(**word.extensions, stem=word.lemma, pos=word.pos)
        if not (new := mend(word.text, old)):
            return Word(word.text)
        own, tag = noun_class(new.canonical_labels), word.tag.replace("Poss", "POSS")
        if _NOUN_TAG.fullmatch(tag) and own != noun_class(old.canonical_labels):
            tag = "N" + own.zfill(2 + own.endswith("a"))
        if new.canonical_labels[0] == "LocPre" and (tag == "REL" or old.canonical_labels[0] != "LocPre"):
            tag = "NLOC"
        return replace(
            word, tag=tag, pos=new.pos, lemma=new.stem, extensions={name: getattr(new, name) for name in _FIELDS}
        )

    return [list(map(word_from, words)) for words in sentences]


def _corrected(readings: list[Reading], gold: Analysis) -> Analysis | None:
    """The corpus is overruled only by a reading with a listed stem that is too long to be found by chance."""
    listed, unstemmed = list(filter(_is_listed, readings)), gold._replace(stem="")
    cheap = [one for one in listed if one.cost <= readings[0].cost + 1.5 and one.body.pos not in ("PROPN", "X")]
    sure = [one for one in cheap if len(one.body.stem) > 3 or "inf" in one.chain.marks or not one.body.is_open]
    # The corpus often reads the n of class 10 as part of a stem of class 8: izi-ngane.
    with_nasal = [one for one in sure if one.chain.last.nasal and noun_class(gold.canonical_labels) == "8"]
    if not with_nasal and (fits := fitting(listed, unstemmed)):
        # A noun that has lost its prefix is rarer than a slip that leaves one out: e-manti for e-ma-nti.
        is_far_fetched = "rare" in fits[0].chain.marks and fits[0].cost > listed[0].cost + 2
        return None if is_far_fetched or all(_is_belied(gold, fit) for fit in fits) else _with_stem(gold, fits)
    for reading in with_nasal + sure:
        if reading.body.pos == "NOUN" and fitting([reading], as_noun := _as_noun(unstemmed, reading)):
            return _with_stem(as_noun, [reading])
    fits = fitting(readings, unstemmed)
    return None if sure and not (fits and fits[0].cost <= sure[0].cost + 1) else _with_stem(gold, fits)


def _is_belied(gold: Analysis, reading: Reading) -> bool:
    """The corpus may cut up a conjunction as a noun, or take a verb's concord for a noun's prefix."""
    _, chain, body = reading
    if body.pos in ("CCONJ", "SCONJ"):
        return "NStem" in gold.canonical_labels
    label = gold.canonical_labels[0]
    is_nominal = without_class(label) in (*_NOUN_PREFIXES, "LocPre") and not label.endswith(("15", "17"))
    return is_nominal and body.pos == "VERB" and bool(chain.morphemes) and chain.morphemes[0].kind in ("SC", "RelConc")


def _with_stem(gold: Analysis, fits: list[Reading]) -> Analysis:
    """The corpus cites a verb without its extensions, and does not tell some parts of speech apart."""
    if not fits:
        return gold
    body = fits[0].body
    return gold._replace(stem=body.stem, pos=body.pos * all(fit.body.pos == body.pos for fit in fits))


def _is_listed(reading: Reading) -> bool:
    body = reading.body
    return LISTED in body.evidence or body.evidence == DERIVED or body.pos not in ("NOUN", "VERB")


def _as_noun(gold: Analysis, reading: Reading) -> Analysis:
    """With the root labelled as a noun's stem, and the prefix before it in the reading's class."""
    labels, place = gold.canonical_labels, root_place(gold)
    changes = {labels[place]: "NStem"} if labels[place] in ("Adv", "AdjStem", "RelStem") else {}
    for label in reversed(labels[:place]):
        if without_class(label) not in _NOUN_PREFIXES:
            break
        changes[label] = without_class(label) + reading.chain.noun_class
    return _relabelled(gold, changes)


def _with_locative(text: str, readings: list[Reading], gold: Analysis) -> Analysis:
    """The corpus often takes a locative's e for a concord or an augment: esi-khwameni for e-si-khwameni."""
    place, labels = root_place(gold), gold.canonical_labels
    kinds = set(map(without_class, labels[:place]))
    if labels[place:] != ("NStem", "LocSuf") or not kinds <= {"RelConc", *_NOUN_PREFIXES}:
        return gold
    for _, chain, body in filter(_is_listed, readings[:2]):
        if body.pos == "NOUN" and body.ending.spelling and chain.morphemes[0].kind == "LocPre":
            prefixes = [one for one in chain.morphemes if one.kind != "NPrePre"]
            parts = (*(one.text for one in prefixes), body.stem, *gold.canonical_morphemes[place + 1 :])
            labels = (*(one.kind + "".join(one.classes) for one in prefixes), *labels[place:])
            return Analysis(*surface_analysis(text, parts, labels), parts, labels, stem=body.stem, pos="NOUN")
    return gold


def _with_possible_concords(lang: str, gold: Analysis) -> Analysis:
    """A concord gets a class that it can have. The corpus often writes class 1 or 2 for the first or second person."""
    changes = {}
    for text, label in zip(gold.canonical_morphemes, gold.canonical_labels, strict=True):
        kind = without_class(label)
        own, classes = label.removeprefix(kind), shared_classes(lang).get((fold(text), kind), ())
        meant = classes if len(classes) == 1 else [name for name in classes if name.startswith(own + "p")]
        if meant and own not in (*classes, "16", "17"):
            changes[label] = kind + meant[0]
    return _relabelled(gold, changes)


def _relabelled(gold: Analysis, changes: dict[str, str]) -> Analysis:
    return gold._replace(
        canonical_labels=tuple(changes.get(label, label) for label in gold.canonical_labels),
        morpheme_labels=tuple(changes.get(label, label) for label in gold.morpheme_labels),
    )
