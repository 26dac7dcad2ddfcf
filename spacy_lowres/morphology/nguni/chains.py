"""The chains of prefixes that the start of a word can be. They are worked out a letter at a time, and kept."""

from collections import defaultdict
from functools import cached_property
from operator import itemgetter

from spacy_lowres.morphology.nguni.junctions import CONSONANT, FREE, FUSED, VOWEL, VOWELS, Morpheme, Prefix, spelt_after
from spacy_lowres.morphology.nguni.prefixes import FIRST, slots

#: Of the chains with one spelling only so many are kept, and none that costs much more than the cheapest.
_MOST_CHAINS, _MARGIN, _MOST_COST = 18, 3.0, 7.5
_LONGEST_PREFIX = 5
_MOST_KEPT = 200_000
#: The prefixes that can come next, by their spelling there, each with what can follow it in turn.
Following = dict[str, list[tuple[Prefix, "Following"]]]


class Chain:
    """Most chains lead nowhere, so what they hold is only put together when it is asked for."""

    def __init__(self, spelling: str, cost: float, earlier: "Chain | None", last: Prefix, following: Following) -> None:
        self.spelling, self.cost, self.following = spelling, cost, following
        self._earlier, self.last = earlier, last
        self.marks: frozenset[str] = earlier.marks if earlier else frozenset()
        if last.marks:
            self.marks = self.marks.union(last.marks)
        self.noun_class: str = last.noun_class or (earlier.noun_class if earlier else "")

    @cached_property
    def morphemes(self) -> tuple[Morpheme, ...]:
        return self._earlier.morphemes + self.last.morphemes if self._earlier else ()

    @cached_property
    def concords(self) -> tuple[Morpheme, ...]:
        """The prefixes that agree with another word."""
        return tuple([one for one in self.morphemes if one.classes and one.kind not in ("NPrePre", "BPre")])

    @cached_property
    def pattern(self) -> str:
        """The kinds of its prefixes."""
        return " ".join([morpheme.kind for morpheme in self.morphemes]) + self.noun_class

    @cached_property
    def name(self) -> str:
        return f"{self.spelling} {' '.join([morpheme.text for morpheme in self.morphemes])} {self.pattern}"


NO_PREFIXES = Chain("", 0, None, Prefix("", (), FREE, FIRST), {})


class Start:
    """The chains that one start of a word can be, cheapest first."""

    __slots__ = ("_before", "chains", "has_nasal", "is_locative")

    def __init__(self, chains: list[Chain]) -> None:
        self.chains = chains
        self.is_locative = any("e" in chain.marks for chain in chains if chain.noun_class)
        self.has_nasal = any(chain.last.nasal for chain in chains)
        self._before: dict[tuple[str, bool], list[Chain]] = {}

    def before(self, kind: str, stem: str) -> list[Chain]:
        """The chains that this kind of stem can follow, given its first sound."""
        key = kind, stem[:1] in VOWELS
        if key not in self._before:
            ruled_out = (CONSONANT,) if key[1] else (VOWEL, FUSED)
            self._before[key] = [
                one for one in self.chains if kind in one.last.then and one.last.junction not in ruled_out
            ]
        return self._before[key]


_DEAD_END = Start([])


class Chains:
    def __init__(self, lang: str) -> None:
        self._slots = slots(lang)
        self._following: dict[tuple[str, tuple[str, ...]], Following] = {}
        self._first = Chain("", 0, None, NO_PREFIXES.last, self._after(NO_PREFIXES.last))
        self._starts: dict[str, Start] = {}
        spellings = {spelling for following in self._following.values() for spelling in following}
        self._openings = {spelling[:end] for spelling in spellings for end in range(len(spelling) + 1)}

    def starts(self, form: str) -> list[Start]:
        """What the first 0, 1, 2... letters of a word can be, for as long as they can be prefixes."""
        if len(self._starts) > _MOST_KEPT:
            self._starts = {}
        known, found, alive = self._starts, [], 0
        for end in range(len(form)):
            spelling = form[:end]
            cuts = range(max(0, end - _LONGEST_PREFIX), alive + 1)
            if end > alive + 1 and self._openings.isdisjoint([form[cut:end] for cut in cuts]):
                break
            start = known.get(spelling) or known.setdefault(spelling, self._start(spelling, found))
            found.append(start)
            if start.chains:
                alive = end
        return found[: alive + 1]

    def _start(self, spelling: str, shorter: list[Start]) -> Start:
        steps = []
        for cut in range(max(0, len(spelling) - _LONGEST_PREFIX), len(spelling)):
            last = spelling[cut:]
            for chain in shorter[cut].chains:
                if last in chain.following:
                    steps += [(chain.cost + prefix.cost, chain, prefix, then) for prefix, then in chain.following[last]]
        chains = _cheapest(spelling, steps) if spelling else [self._first]
        silent = [(chain.cost + step[0].cost, chain, *step) for chain in chains for step in chain.following.get("", ())]
        if silent:
            limit = chains[0].cost + _MARGIN
            chains += _cheapest(spelling, [step for step in silent if step[0] <= limit])
            chains.sort(key=lambda chain: chain.cost)
        return Start(chains) if chains else _DEAD_END

    def _after(self, last: Prefix) -> Following:
        key = last.junction, last.then
        if key not in self._following:
            found = self._following[key] = defaultdict(list)
            for slot in last.then:
                for prefix in self._slots.get(slot, ()):
                    spelling = spelt_after(last.junction, prefix.spelling, slot)
                    # A concord that is one vowel can vanish before another, but only at the start of a word.
                    may_vanish = prefix.noun_class or "past" in prefix.marks or not last.morphemes
                    if spelling or (spelling == "" and may_vanish):
                        found[spelling].append((prefix, self._after(prefix)))
        return self._following[key]


def _cheapest(spelling: str, steps: list[tuple[float, Chain, Prefix, Following]]) -> list[Chain]:
    steps.sort(key=itemgetter(0))
    limit = min(_MOST_COST, steps[0][0] + _MARGIN) if steps else 0
    return [Chain(spelling, *step) for step in steps[:_MOST_CHAINS] if step[0] <= limit]
