"""What a corpus shows of a language's morphemes: how each is spelt, and which may follow which."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from math import log
from typing import Any

from spacy_lowres.glossing.entries import INFIX, STEM, Chunk, Entry, Morpheme, Morphemes, flattened
from spacy_lowres.glossing.leipzig import UNKNOWN
from spacy_lowres.morphology.alignment import fold

#: Stand for the two ends of a word, and for any stem that the corpus lacks.
EDGE, NEW_STEM = Morpheme("", "", "edge"), Morpheme("", UNKNOWN, STEM)
END = Chunk("", (EDGE,))
_LONGEST_CHANGE, _MOST_CHANGES = 3, 40
_DISCOUNT = 0.7


class Chances:
    """The probability of an outcome after a context, with a discount left for those that were not seen there."""

    def __init__(self, counts: Iterable[tuple[tuple[Any, Any], int]]) -> None:
        self.counts: dict[tuple[Any, Any], int] = {}
        self.totals: Counter[Any] = Counter()
        for pair, count in counts:
            self.counts[pair] = self.counts.get(pair, 0) + count
            self.totals[pair[0]] += count
        self._kinds = Counter(context for context, _ in self.counts)

    def __call__(self, context: Hashable, outcome: Hashable, otherwise: float) -> float:
        if not (total := self.totals.get(context)):
            return otherwise
        seen = max(self.counts.get((context, outcome), 0) - _DISCOUNT, 0)
        return (seen + _DISCOUNT * self._kinds[context] * otherwise) / total


@lru_cache(maxsize=100_000)
def role(morpheme: Morpheme) -> Morpheme:
    """What a morpheme is to its neighbours: all stems are alike, and so are the reduplicants with one gloss."""
    if morpheme.side == STEM:
        return NEW_STEM
    return morpheme._replace(form="") if morpheme.joint == "~" else morpheme


class Inventory:
    """Morphemes are counted once for each distinct word, since it is new words that they have to explain."""

    def __init__(self, counts: Mapping[Entry, float]) -> None:
        self.is_glossed = any(entry.morphemes[0].gloss for entry in counts)
        self.analyses: dict[str, dict[Entry, float]] = defaultdict(dict)
        for entry, count in counts.items():
            self.analyses[entry.form][entry] = count
        pairs = Counter(pair for entry in counts for pair in pairwise((EDGE, *flattened(entry.chunks), EDGE)))
        self.after = Chances(pairs.items())
        self.uses = self.after.totals
        self._after_role = Chances(((role(first), role(second)), n) for (first, second), n in pairs.items())
        self._after_side = Chances(((first.side, second.side), n) for (first, second), n in pairs.items())
        self._within_side = Chances(((found.side, role(found)), n) for found, n in self.uses.items())
        self._stems = Chances(((STEM, found), n) for found, n in self.uses.items() if found.side == STEM)
        self._role_chance = cache(self._chance_of_role)
        self.patterns = Counter(tuple(map(role, entry.morphemes)) for entry in counts)
        self.infixes = {m._replace(joint=m.joint[0]) for found in self.patterns for m in found if m.side == INFIX}
        self.reduplicants = {role(morpheme) for morpheme in self.uses if morpheme.joint == "~"}
        #: What most often stands before each stem, and after it, which hints at its part of speech.
        rarest_first = sorted(pairs, key=pairs.__getitem__)
        self.usual_before = _commonest_neighbours((second, first) for first, second in rarest_first)
        self.usual_after = _commonest_neighbours(rarest_first)

        self.chunks = Counter(chunk for entry in counts for chunk in entry.chunks)
        stems = [(chunk.piece, fold(chunk.morphemes[0].form)) for chunk in self.chunks if _is_bare_stem(chunk)]
        self._letters = Chances((pair, 1) for piece, _ in stems for pair in pairwise(f"<{piece}>"))
        #: The negative log probability of each piece, given its morphemes.
        self.spellings = dict(_spellings(self.chunks, Counter(change_of(*pair) for pair in stems)))
        has_changes = any(piece != form for piece, form in stems)
        self._changes = Chances((pair, 1) for pair in _changes_in_context(counts if has_changes else ()))
        self._endings: dict[str, set[str]] = defaultdict(set)
        for _, (written, canonical) in self._changes.counts:
            self._endings[written].add(canonical)

    def link_cost(self, first: Morpheme, second: Morpheme) -> float:
        chance = self._role_chance(role(first), role(second))
        if second.side == STEM:
            chance *= self._stems(STEM, second, 1.0 if second is NEW_STEM else 0.0)
        return -log(self.after(first, second, chance) + 1e-12)

    def _chance_of_role(self, first: Morpheme, second: Morpheme) -> float:
        by_side = self._after_side(first.side, second.side, 0.01) * self._within_side(second.side, second, 1e-4)
        return self._after_role(first, second, by_side)

    def letter_cost(self, first: str, second: str) -> float:
        """Of one letter after another in a new stem, which `<` opens and `>` closes."""
        uses = self._letters.totals
        return -log(self._letters(first, second, (uses["<" if second == ">" else second] + 0.1) / (uses.total() + 1)))

    def citation_form(self, piece: str, following: Chunk) -> str:
        """A new stem as it would be without the sound changes that stems usually undergo before what follows."""

        def chance(change: tuple[str, str]) -> float:
            found = 0.5 if change == ("", "") else 0.0
            for context in _contexts(piece, following):
                found = self._changes(context, change, found)
            return found

        endings = (piece[len(piece) - size :] for size in range(min(_LONGEST_CHANGE + 1, len(piece))))
        changes = [("", ""), *((old, new) for old in endings for new in sorted(self._endings.get(old, ())))]
        written, canonical = max(changes, key=chance)
        return piece.removesuffix(written) + canonical


def _is_bare_stem(chunk: Chunk) -> bool:
    return len(chunk.morphemes) == 1 and chunk.morphemes[0].side == STEM


def change_of(piece: str, form: str) -> tuple[str, str]:
    """How a stem's ending is written, and what it is in the citation form."""
    shared = sum(takewhile(bool, map(str.__eq__, piece, form)))
    return piece[shared:], form[shared:]


def _contexts(piece: str, following: Chunk) -> list[Hashable]:
    """From the most general."""
    last, after = piece[-1:], following.morphemes[0]
    return [last, after, (last, after), (last, following), (piece[-2:], following)]


def _changes_in_context(entries: Iterable[Entry]) -> Iterator[tuple[Hashable, tuple[str, str]]]:
    for entry in entries:
        for chunk, following in pairwise([*entry.chunks, END]):
            if _is_bare_stem(chunk):
                change = change_of(chunk.piece, fold(chunk.morphemes[0].form))
                if len(change[0]) < len(chunk.piece) and max(map(len, change)) <= _LONGEST_CHANGE:
                    yield from ((context, change) for context in _contexts(chunk.piece, following))


def _spellings(chunks: Counter[Chunk], changes: Counter[tuple[str, str]]) -> Iterator[tuple[Chunk, float]]:
    """Those that were seen, and those that a stem would have under a change that other stems show."""
    uses: Counter[Morphemes] = Counter()
    for chunk, count in chunks.items():
        uses[chunk.morphemes] += count
    yield from ((chunk, log(uses[chunk.morphemes] / count)) for chunk, count in chunks.items())
    common = [(change, count) for change, count in changes.most_common(_MOST_CHANGES) if count > 1 or not any(change)]
    for stem in {morpheme: None for chunk in chunks for morpheme in chunk.morphemes if morpheme.side == STEM}:
        form = fold(stem.form)
        for (written, canonical), count in common:
            if form.endswith(canonical) and len(form) > len(canonical):
                chunk = Chunk(form.removesuffix(canonical) + written, (stem,))
                if chunk not in chunks:
                    yield chunk, log((uses[chunk.morphemes] + 2) * changes.total() / count)


def _commonest_neighbours(pairs: Iterable[tuple[Morpheme, Morpheme]]) -> dict[Morpheme, str]:
    """From each stem and a neighbour, rarest first. The word's edge counts only for a stem that has no other."""
    found: dict[Morpheme, str] = {}
    for stem, other in pairs:
        if stem.side == STEM and (other is not EDGE or stem not in found):
            found[stem] = other.gloss or other.form or other.side
    return found
