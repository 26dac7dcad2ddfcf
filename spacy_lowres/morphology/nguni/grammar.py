"""The readings that the grammar allows a word: a chain of prefixes, a stem and an ending that all fit together."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.nguni.chains import NO_PREFIXES, Chain, Chains, Start
from spacy_lowres.morphology.nguni.closed_words import Body, closed_words
from spacy_lowres.morphology.nguni.junctions import VOWELS, Morpheme, spelt_after
from spacy_lowres.morphology.nguni.names import name_readings, unanalysed
from spacy_lowres.morphology.nguni.spelling import (
    cited_after_nasal,
    has_prefix_nasal,
    is_foreign,
    name_start,
    without_nasal_change,
)
from spacy_lowres.morphology.nguni.stems import DERIVED, DEVERBAL, ENGLISH, GUESSED, Stems, is_trusted, noun_evidence
from spacy_lowres.morphology.nguni.suffixes import (
    EXTENDED,
    LATENT,
    LOCATIVE,
    NO_ENDING,
    Ending,
    Suffixes,
    ending,
    split_extensions,
)
from spacy_lowres.morphology.parses import is_word

#: How many readings to keep, and how much dearer than the first, where one is to be found that fits some gold.
WIDE_SEARCH = 20, 6
#: A word in lower case that can be read this cheaply is no name.
_PLAIN_WORD = 4.5
_LONGEST_DETACHED = 5
_ENCLITIC = ending("ke:Adv")
#: What a stem costs if this language's lists or labels have it, and if only a sister or unlabelled text does.
_KNOWN, _SEEN_ELSEWHERE = 1.5, 2.5
_NEW, _PER_LETTER = 3.3, 0.35
#: How much cheaper a guess is if the stem is known in another class, or as a verb.
_HINTED = 1.5


class Reading(NamedTuple):
    #: How unusual its prefixes are, and how unlikely its stem.
    cost: float
    chain: Chain
    body: Body

    @property
    def name(self) -> str:
        """What tells it from the word's other readings, whatever the lexicon holds."""
        return f"{self.chain.name} {self.body.pos} {fold(self.body.stem)} {self.body.ending.name}"

    @property
    def concords(self) -> tuple[Morpheme, ...]:
        """The morphemes that stand for another word's class, a pronoun's stem among them."""
        own = self.body.morphemes[:1]
        return self.chain.concords + own if own and own[0].classes else self.chain.concords


class _Found:
    """The readings so far. One that would cost more than `limit` is not worth making."""

    __slots__ = ("limit", "margin", "readings")

    def __init__(self, margin: float) -> None:
        self.readings: list[tuple[float, Chain, Body]] = []
        self.limit, self.margin = 100.0, margin

    def add(self, cost: float, chain: Chain, body: Body) -> None:
        self.readings.append((cost, chain, body))
        if cost + self.margin < self.limit:
            self.limit = cost + self.margin


class Grammar:
    def __init__(self, lang: str, stems: Stems) -> None:
        self.stems = stems
        self._chains = Chains(lang)
        self._suffixes = Suffixes(lang)
        self._closed = closed_words(lang, stems.listed)

    def readings(self, word: str, most: int = 8, margin: float = 3.5) -> list[Reading]:
        """The cheapest readings, first to last. There is always one."""
        if not is_word(word):
            return [Reading(0, NO_PREFIXES, unanalysed(word))]
        if word[-3:].lower() == "-ke" and len(word) > 3:
            return [
                Reading(cost, chain, body._replace(ending=body.ending.then(_ENCLITIC)))
                for cost, chain, body in self.readings(word[:-3], most, margin)
            ]
        form, boundary = fold(word), name_start(word)
        before_name = self._chains.before_name(form[:boundary].rstrip("-")) if boundary else []
        last_cut = len(form)
        if before_name and form[boundary - 1] == "-":
            form = form[: boundary - 1] + form[boundary:]
            # A hyphen between vowels is there to end the prefixes: i-internet.
            last_cut = boundary if form[boundary - 1] in VOWELS else last_cut
        starts, found = self._chains.starts(form)[:last_cut], _Found(margin)
        self._native(form, starts, found)
        if prefixes := self.detached_prefixes(form):
            found.add(3, NO_PREFIXES, Body("PART", form, "prefix", "closed", prefixes))
        if not word.islower() or boundary or found.limit > margin + _PLAIN_WORD or self.stems.sources(form, "X"):
            for reading in name_readings(word, boundary, before_name, starts, self.stems, self._suffixes):
                found.add(*reading)
        found.readings.sort(key=itemgetter(0))
        return [Reading(*reading) for reading in found.readings[:most] if reading[0] <= found.limit]

    def detached_prefixes(self, form: str) -> tuple[Morpheme, ...]:
        """The prefixes that a word is, if it can be those of a name that are written apart: e Kapa, ngo 2019."""
        form = form.rstrip("-")
        chains = self._chains.before_name(form) if len(form) <= _LONGEST_DETACHED else []
        return next((one.morphemes for one in chains if "bare" not in one.marks and one.cost <= _PLAIN_WORD), ())

    def is_verb(self, stem: str) -> bool:
        return is_trusted(self.stems.sources(stem, "VERB"))

    def _native(self, form: str, starts: list[Start], found: _Found) -> None:
        """Known stems come first, as they leave little room for guesses."""
        verbs, known, size = self._suffixes.verbs(form), self.stems.kinds, len(form)
        cuts = [(cut, start, form[cut:]) for cut, start in enumerate(starts) if start.chains]
        is_suffixed = form.endswith("ni")
        for cut, start, rest in cuts:
            if rest in self._closed:
                self._closed_words(form, rest, start, found)
            if start.before_nouns and (rest in known or start.has_nasal or (is_suffixed and start.is_locative)):
                self._nouns(rest, start, found, is_guess=False)
            for cited, suffix, latest, _ in verbs if start.before_verbs else ():
                if cut <= latest and ((stem := cited[cut:]) in known or stem in LATENT):
                    self._known_verbs(stem, suffix, start.before_verbs, found)
        for cut, start, rest in reversed(cuts):
            needed = _NEW + _PER_LETTER * (size - cut - 2 * is_suffixed)
            if start.before_nouns:
                room = found.limit - start.before_nouns[0].cost
                if room >= needed or (room >= _KNOWN and (rest in known or "-" in rest)):
                    self._nouns(rest, start, found, is_guess=True)
            if start.before_verbs and found.limit - start.before_verbs[0].cost >= _SEEN_ELSEWHERE:
                for cited, suffix, latest, may_be_new in verbs:
                    if may_be_new and cut < latest - 1:
                        self._new_verb(cited[cut:], suffix, start.before_verbs, found)

    def _closed_words(self, form: str, rest: str, start: Start, found: _Found) -> None:
        for slot, text, body in self._closed[rest]:
            for chain in start.before(slot):
                if spelt_after(chain.last.junction, text) == rest:
                    is_adverb = "manner" in chain.marks
                    found.add(chain.cost + 1, chain, body._replace(pos="ADV", stem=form) if is_adverb else body)

    def _nouns(self, rest: str, start: Start, found: _Found, *, is_guess: bool) -> None:
        kinds_of = self.stems.kinds.get
        plain = located = [(rest, kinds_of(rest) or kinds_of(rest.partition("-")[0]), NO_ENDING)]
        if start.is_locative and rest.endswith("ni"):
            undone = [(stem, kinds_of(stem), LOCATIVE) for stem in self._suffixes.without_locative(rest)]
            located = [*plain, *(stem for place, stem in enumerate(undone) if stem[1] or place < 2)]
        for chain in start.before_nouns:
            if chain.cost + (_SEEN_ELSEWHERE if is_guess else _KNOWN) > found.limit:
                break
            nasal, is_locative = chain.last.nasal, "e" in chain.marks
            for text, kinds, suffix in located if is_locative else plain:
                stem = cited_after_nasal(nasal, text) if nasal else text
                if not nasal and chain.noun_class in ("9", "10") and has_prefix_nasal(text):
                    continue
                if stem != text:
                    kinds = kinds_of(stem) or kinds
                elif nasal and chain.noun_class == "10" and "11" in kinds_of(single := without_nasal_change(text), ()):
                    stem, kinds = single, kinds_of(single)
                evidence = noun_evidence(kinds, chain.noun_class) if kinds else ""
                # Few nouns of classes 3 and 14 have lost their prefix, as unyaka and utshani have.
                if "rare" in chain.marks and not is_trusted(evidence):
                    continue
                if stem and is_guess == (evidence in GUESSED or "-" in rest):
                    if not evidence and stem[-1] in "io" and "VERB" in kinds_of(stem[:-1] + "a", ()):
                        evidence = DEVERBAL
                    # A foreign word without a prefix is only foreign.
                    if not chain.spelling and (evidence == ENGLISH or (not evidence and is_foreign(stem))):
                        continue
                    cost = chain.cost + _stem_cost(stem, evidence) + (is_locative and suffix is NO_ENDING)
                    if cost <= found.limit:
                        found.add(cost, chain, Body("NOUN", stem, chain.noun_class, evidence, (), suffix, text))

    def _known_verbs(self, written: str, suffix: Ending, chains: Sequence[Chain], found: _Found) -> None:
        for stem in (written, LATENT[written]) if written in LATENT else (written,):
            kinds = self.stems.kinds.get(stem, {})
            for pos in ("VERB",) if "pass" in suffix.marks else ("VERB", "AUX"):
                if pos in kinds:
                    _add_verb(Body(pos, stem, pos, kinds[pos], (), suffix), chains, found)

    def _new_verb(self, stem: str, suffix: Ending, chains: Sequence[Chain], found: _Found) -> None:
        is_derived = stem.endswith(EXTENDED) and len(split_extensions(stem[:-1], self.is_verb)) > 1
        has_room = chains[0].cost + suffix.cost + _NEW + _PER_LETTER * len(stem) <= found.limit
        if (is_derived or (has_room and not is_foreign(stem))) and "VERB" not in self.stems.kinds.get(stem, ()):
            _add_verb(Body("VERB", stem, "VERB", DERIVED * is_derived, (), suffix), chains, found)


def _add_verb(body: Body, chains: Sequence[Chain], found: _Found) -> None:
    suffix = body.ending
    cost = suffix.cost + _stem_cost(body.stem, body.evidence)
    for chain in chains:
        if chain.cost + cost > found.limit:
            break
        if suffix.needs and suffix.needs not in chain.marks:
            continue
        if "subject" in chain.marks or "rel" in chain.marks:
            found.add(chain.cost + cost, chain, body)
        elif "inf" in chain.marks:
            if "sbjv" not in suffix.marks:
                found.add(chain.cost + cost, chain, body)
        elif _is_command(chain, suffix):
            found.add(chain.cost + cost + 1, chain, body)


def _is_command(chain: Chain, suffix: Ending) -> bool:
    """Without a subject a verb is a command: hamba, or with an object ngisize."""
    has_object = "object" in chain.marks or "refl" in chain.marks
    return suffix.marks.isdisjoint(("past", "pass", "relative")) and has_object == ("sbjv" in suffix.marks)


def _stem_cost(stem: str, evidence: str) -> float:
    """A short stem is often found by chance, and a long unknown one usually hides a prefix."""
    if evidence in GUESSED:
        return _NEW + _PER_LETTER * len(stem) + 3 * (len(stem) < 4) - _HINTED * bool(evidence)
    return (_KNOWN if is_trusted(evidence) else _SEEN_ELSEWHERE) + 0.7 * (len(stem) < 4)
