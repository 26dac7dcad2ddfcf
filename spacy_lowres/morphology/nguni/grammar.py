"""The readings that the grammar allows a word: a chain of prefixes, a stem and an ending that all fit together."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.nguni.chains import NO_PREFIXES, Chain, Chains, NounChains, Start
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
from spacy_lowres.morphology.nguni.stems import DERIVED, DEVERBAL, ENGLISH, GUESSED, NounEvidence, Stems, is_trusted
from spacy_lowres.morphology.nguni.suffixes import (
    EXTENDED,
    LATENT,
    LOCATIVE,
    NO_ENDING,
    Ending,
    Suffixes,
    Verb,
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
#: A place in a word, what the letters before it can be, and those after it.
_Cut = tuple[int, Start, str]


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

    def readings(self, word: str, most: int = 8, margin: float = 3.5, *, is_met: bool = False) -> list[Reading]:
        """The cheapest readings, first to last. There is always one. A word that was met has a known stem."""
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
        cuts = [(cut, start, form[cut:]) for cut, start in enumerate(starts) if start.chains]
        verbs = self._suffixes.verbs(form)
        # Known stems come first, as they leave little room for guesses.
        self._known_stems(form, cuts, verbs, found)
        if not (is_met and found.readings):
            self._new_stems(form, cuts, [verb for verb in verbs if verb.may_be_new], found)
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

    def _known_stems(self, form: str, cuts: list[_Cut], verbs: list[Verb], found: _Found) -> None:
        known, is_suffixed, has_hyphen = self.stems.kinds, form.endswith("ni"), "-" in form
        for cut, start, rest in cuts:
            if rest in self._closed:
                self._closed_words(form, rest, start, found)
            for group in start.before_nouns:
                if rest in known or group.nasal or has_hyphen or (is_suffixed and group.is_locative):
                    self._known_nouns(rest, group, found)
            if start.before_verbs:
                for cited, suffix, latest, _ in verbs:
                    if cut <= latest and ((stem := cited[cut:]) in known or stem in LATENT):
                        self._known_verbs(stem, suffix, start.before_verbs, found)

    def _new_stems(self, form: str, cuts: list[_Cut], verbs: list[Verb], found: _Found) -> None:
        size = len(form) - 2 * form.endswith("ni")
        for cut, start, rest in reversed(cuts):
            least = _NEW + _PER_LETTER * (size - cut)
            for group in start.before_nouns:
                room = found.limit - group.chains[0].cost
                if room >= least or (room >= least - _HINTED and rest in self.stems.kinds):
                    self._new_nouns(rest, group, found)
            if start.before_verbs and found.limit - start.before_verbs[0].cost >= _SEEN_ELSEWHERE:
                for cited, suffix, latest, _ in verbs:
                    if cut < latest - 1:
                        self._new_verb(cited[cut:], suffix, start.before_verbs, found)

    def _closed_words(self, form: str, rest: str, start: Start, found: _Found) -> None:
        for slot, text, body in self._closed[rest]:
            for chain in start.before(slot):
                if spelt_after(chain.last.junction, text) == rest:
                    is_adverb = "manner" in chain.marks
                    found.add(chain.cost + 1, chain, body._replace(pos="ADV", stem=form) if is_adverb else body)

    def _noun_stems(self, rest: str, group: NounChains) -> list[tuple[str, str, NounEvidence, Ending]]:
        """What may follow these prefixes: each stem as it is written and cited, what is known of it, and its ending."""
        as_noun, nasal, stems = self.stems.as_noun, group.nasal, []
        written = [(rest, NO_ENDING)]
        if group.is_locative and rest.endswith("ni"):
            undone = enumerate(self._suffixes.without_locative(rest))
            written += [(text, LOCATIVE) for place, text in undone if place < 2 or text in self.stems.kinds]
        for text, suffix in written:
            stem = cited_after_nasal(nasal, text) if nasal else text
            if not stem or (group.could_have_nasal and has_prefix_nasal(text)):
                continue
            if stem == text and group.is_plural_of_11 and self.stems.sources(without_nasal_change(text), "11"):
                stem = without_nasal_change(text)
            listed = stem if stem in self.stems.kinds else text if text in self.stems.kinds else text.partition("-")[0]
            stems.append((text, stem, as_noun(listed), suffix))
        return stems

    def _known_nouns(self, rest: str, group: NounChains, found: _Found) -> None:
        for text, stem, by_class, suffix in self._noun_stems(rest, group):
            for chain in group.chains if by_class else ():
                # Few nouns of classes 3 and 14 have lost their prefix, as unyaka and utshani have.
                if (evidence := by_class.get(chain.noun_class)) and ("rare" not in chain.marks or is_trusted(evidence)):
                    cost = chain.cost + _stem_cost(stem, evidence) + (group.is_locative and suffix is NO_ENDING)
                    if cost <= found.limit:
                        found.add(cost, chain, Body("NOUN", stem, chain.noun_class, evidence, (), suffix, text))

    def _new_nouns(self, rest: str, group: NounChains, found: _Found) -> None:
        for text, stem, by_class, suffix in self._noun_stems(rest, group):
            hint = by_class.hint or DEVERBAL * bool(stem[-1] in "io" and self.stems.sources(stem[:-1] + "a", "VERB"))
            cost = _stem_cost(stem, hint) + (group.is_locative and suffix is NO_ENDING)
            for chain in group.chains:
                if chain.cost + cost > found.limit:
                    break
                # A foreign word without a prefix is only foreign.
                is_only_foreign = not chain.spelling and (hint == ENGLISH or (not hint and is_foreign(stem)))
                if chain.noun_class not in by_class and "rare" not in chain.marks and not is_only_foreign:
                    found.add(chain.cost + cost, chain, Body("NOUN", stem, chain.noun_class, hint, (), suffix, text))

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
