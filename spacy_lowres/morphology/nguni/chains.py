"""The chains of prefixes that the start of a word can be. They are worked out a letter at a time, and kept."""

from collections import defaultdict
from functools import cache, lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from spacy_lowres.morphology.nguni.junctions import CONSONANT, FREE, FUSED, VOWEL, VOWELS, Morpheme, Prefix, spelt_after
from spacy_lowres.morphology.nguni.prefixes import FIRST, slots

#: Of the chains with one spelling only so many are kept, and none that costs much more than the cheapest.
_MOST_CHAINS, _MARGIN, _MOST_COST = 14, 3.0, 7.5
_LONGEST_PREFIX = 5
_MOST_KEPT = 50_000
Step = tuple[float, "Chain", Prefix, "Following"]


class Following:
    """The prefixes that can come next, by their spelling there, each with what can follow it in turn."""

    def __init__(self, slots: tuple[str, ...] = ()) -> None:
        self.slots = frozenset(slots)
        #: First those that can stand before a consonant, and then those that can before a vowel.
        self.prefixes: tuple[dict[str, list[tuple[Prefix, Following]]], ...] = defaultdict(list), defaultdict(list)


class Chain:
    """Most chains lead nowhere, so what they hold is only put together when it is asked for."""

    __slots__ = ("_earlier", "_parts", "cost", "following", "last", "marks", "noun_class", "spelling")

    def __init__(self, spelling: str, cost: float, earlier: "Chain | None", last: Prefix, following: Following) -> None:
        self.spelling, self.cost, self.following = spelling, cost, following
        self._earlier, self.last = earlier, last
        self._parts: _Parts | None = None
        self.marks: frozenset[str] = earlier.marks if earlier else frozenset()
        if last.marks:
            self.marks = _with_marks(self.marks, last.marks)
        self.noun_class: str = last.noun_class or (earlier.noun_class if earlier else "")

    def _put_together(self) -> "_Parts":
        chain, morphemes = self, self.last.morphemes
        while chain._earlier:
            chain = chain._earlier
            morphemes = chain.last.morphemes + morphemes
        concords = tuple([one for one in morphemes if one.classes and one.kind not in ("NPrePre", "BPre")])
        pattern = " ".join([one.kind for one in morphemes]) + self.noun_class
        name = f"{self.spelling} {' '.join([one.text for one in morphemes])} {pattern}"
        self._parts = _Parts(morphemes, concords, pattern, name)
        return self._parts

    @property
    def morphemes(self) -> tuple[Morpheme, ...]:
        return (self._parts or self._put_together()).morphemes

    @property
    def concords(self) -> tuple[Morpheme, ...]:
        """The prefixes that agree with another word."""
        return (self._parts or self._put_together()).concords

    @property
    def pattern(self) -> str:
        """The kinds of its prefixes."""
        return (self._parts or self._put_together()).pattern

    @property
    def name(self) -> str:
        return (self._parts or self._put_together()).name


class _Parts(NamedTuple):
    morphemes: tuple[Morpheme, ...]
    concords: tuple[Morpheme, ...]
    pattern: str
    name: str


NO_PREFIXES = Chain("", 0, None, Prefix("", (), FREE, FIRST), Following())


class NounChains(NamedTuple):
    """Chains that have the same effect on the noun stem after them, cheapest first."""

    #: The n or m that they end in.
    nasal: str
    is_locative: bool
    #: Whether they are of class 9 or 10 and lack that nasal, and whether they are of class 10 and have it.
    could_have_nasal: bool
    is_plural_of_11: bool
    chains: list[Chain]


class Start:
    """The chains that one start of a word can be, cheapest first."""

    __slots__ = ("before_nouns", "before_verbs", "chains", "next_spellings")

    def __init__(self, chains: list[Chain]) -> None:
        self.chains = chains
        self.before_verbs = self.before("VERB")
        groups = defaultdict(list)
        for chain in self.before("NOUN"):
            nasal, own = chain.last.nasal, chain.noun_class
            effect = nasal, "e" in chain.marks, not nasal and own in ("9", "10"), bool(nasal) and own == "10"
            groups[effect].append(chain)
        self.before_nouns = tuple([NounChains(*effect, some) for effect, some in groups.items()])
        #: How the next prefix can be spelt.
        self.next_spellings = _spellings(frozenset([chain.following for chain in chains]))

    def before(self, kind: str) -> list[Chain]:
        """The chains that this kind of stem can follow."""
        return [chain for chain in self.chains if kind in chain.following.slots]


@lru_cache(maxsize=_MOST_KEPT)
def _spellings(followings: frozenset[Following]) -> tuple[frozenset[str], ...]:
    return tuple(frozenset().union(*(one.prefixes[side] for one in followings)) for side in (0, 1))


_MID_PREFIX, _DEAD_END = Start([]), Start([])


class Chains:
    def __init__(self, lang: str) -> None:
        self._slots = slots(lang)
        self._following: dict[tuple[str, tuple[str, ...]], Following] = {}
        self._first = Chain("", 0, None, NO_PREFIXES.last, self._after(NO_PREFIXES.last))
        spellings = {spelling for one in self._following.values() for side in one.prefixes for spelling in side}
        self._unfinished = {spelling[:end] for spelling in spellings for end in range(1, len(spelling))}
        #: By spelling: those that a consonant follows, and those that a vowel does.
        self._starts: tuple[dict[str, Start], dict[str, Start]] = {}, {}

    def starts(self, form: str) -> list[Start]:
        """What the first 0, 1, 2... letters of a word can be, for as long as they can be prefixes."""
        if len(self._starts[0]) > _MOST_KEPT:
            self._starts = {}, {}
        found: list[Start] = []
        for end, letter in enumerate(form):
            spelling, known = form[:end], self._starts[letter in VOWELS]
            if not (start := known.get(spelling)):
                start = known[spelling] = self._start(spelling, found, letter in VOWELS)
            if start is _DEAD_END:
                break
            found.append(start)
        return found

    def before_name(self, spelling: str) -> list[Chain]:
        """Prefixes keep their last vowel before a name, whatever it starts with: kaAyanda."""
        starts = self.starts(spelling + "-")
        return starts[-1].before("NAME") if len(starts) > len(spelling) else []

    def _start(self, spelling: str, shorter: list[Start], is_before_vowel: bool) -> Start:
        steps: list[Step] = []
        without_chains = _DEAD_END
        for cut in range(max(0, len(spelling) - _LONGEST_PREFIX), len(spelling)):
            if (earlier := shorter[cut]).chains:
                if (prefix := spelling[cut:]) in earlier.next_spellings[is_before_vowel]:
                    steps += _steps(earlier.chains, prefix, is_before_vowel)
                if prefix in self._unfinished:
                    without_chains = _MID_PREFIX
        if not (chains := _cheapest(spelling, steps) if spelling else [self._first]):
            return without_chains
        if silent := _steps(chains, "", is_before_vowel):
            limit = chains[0].cost + _MARGIN
            chains += _cheapest(spelling, [step for step in silent if step[0] <= limit])
            chains.sort(key=attrgetter("cost"))
        return Start(chains)

    def _after(self, last: Prefix) -> Following:
        key = last.junction, last.then
        if key not in self._following:
            found = self._following[key] = Following(last.then)
            for slot in last.then:
                for prefix in self._slots.get(slot, ()):
                    spelling = spelt_after(last.junction, prefix.spelling, slot)
                    # A concord that is one vowel can vanish before another, but only at the start of a word.
                    if spelling or (spelling == "" and (prefix.noun_class or not last.morphemes)):
                        for by_spelling, ruled_out in zip(found.prefixes, ((VOWEL, FUSED), (CONSONANT,)), strict=True):
                            if prefix.junction not in ruled_out:
                                by_spelling[spelling].append((prefix, self._after(prefix)))
        return self._following[key]


def _steps(chains: list[Chain], spelling: str, is_before_vowel: bool) -> list[Step]:
    """The ways to go on from these chains with one prefix that is spelt so."""
    return [
        (chain.cost + prefix.cost, chain, prefix, following)
        for chain in chains
        for prefix, following in chain.following.prefixes[is_before_vowel].get(spelling, ())
    ]


def _cheapest(spelling: str, steps: list[Step]) -> list[Chain]:
    if not steps:
        return []
    steps.sort(key=itemgetter(0))
    limit = min(_MOST_COST, steps[0][0] + _MARGIN)
    return [Chain(spelling, *step) for step in steps[:_MOST_CHAINS] if step[0] <= limit]


@cache
def _with_marks(marks: frozenset[str], more: tuple[str, ...]) -> frozenset[str]:
    return marks.union(more)
