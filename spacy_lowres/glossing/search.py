"""The likeliest ways to spell a word from known morphemes and at most one new stem: a beam search along its letters."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import NamedTuple

from spacy_lowres.glossing.entries import PREFIX, STEM, Chunk, Chunks, Entry, Morpheme, Morphemes, flattened
from spacy_lowres.glossing.inventory import EDGE, END, NEW_STEM, Inventory
from spacy_lowres.glossing.leipzig import UNKNOWN
from spacy_lowres.morphology.alignment import LONGEST_WORD

#: So many paths are kept at each letter, and none that costs this much more than the best.
_BEAM, _MARGIN = 10, 12.0
_BEFORE_NEW_STEM = 3
#: How many analyses are proposed for a new word, and for a known one. One that was seen often enough gets none.
_MOST_NEW, _MOST_BESIDE_SEEN, _WELL_KNOWN = 16, 6, 8
_LONGEST_PIECE = 24
_INFIX_COST, _DOUBT_COST = 2.0, 5.0
NONE_OF_THEM = (EDGE,)


class Candidate(NamedTuple):
    #: Its negative log probability.
    cost: float
    #: The word that the chunks spell: without any infix.
    form: str
    chunks: Chunks
    morphemes: Morphemes
    #: How often the corpus analyses the word so.
    seen: float = 0


class _Step(NamedTuple):
    cost: float
    first: Morpheme
    last: Morpheme
    chunk: Chunk


# Its cost, its last morpheme, and its chunks. There are too many for a named tuple.
_Path = tuple[float, Morpheme, Chunks]


class Search:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self._link = lru_cache(500_000)(inventory.link_cost)
        self._letter = cache(inventory.letter_cost)
        self._steps: dict[str, list[_Step]] = defaultdict(list)
        for chunk, cost in inventory.spellings.items():
            self._steps[chunk.piece].append(self._step(chunk, cost))

    def _step(self, chunk: Chunk, cost: float) -> _Step:
        inner = sum(self._link(*pair) for pair in pairwise(chunk.morphemes))
        return _Step(cost + inner, chunk.morphemes[0], chunk.morphemes[-1], chunk)

    def __call__(self, form: str) -> list[Candidate]:
        """The last stands for the chance that none of the others is right."""
        found = self._candidates(form)
        return [*found, Candidate(min(candidate.cost for candidate in found) + _DOUBT_COST, form, (), NONE_OF_THEM)]

    def _candidates(self, form: str) -> list[Candidate]:
        """The analyses that the corpus gives a word, commonest first, and then the cheapest others."""
        seen = self.inventory.analyses.get(form, {})
        found = {entry.morphemes: self._seen(entry, seen[entry]) for entry in sorted(seen, key=lambda e: -seen[e])}
        if not (any(map(str.isalpha, form)) and len(form) <= LONGEST_WORD and form.isprintable()):
            return list(found.values()) or [Candidate(0, form, (Chunk(form, (NEW_STEM,)),), (NEW_STEM,))]
        if sum(seen.values()) < _WELL_KNOWN:
            for candidate in self._cheapest(form, _MOST_BESIDE_SEEN if seen else _MOST_NEW):
                if not (seen and NEW_STEM in candidate.morphemes):
                    found.setdefault(candidate.morphemes, candidate)
        return list(found.values())

    def _seen(self, entry: Entry, count: float) -> Candidate:
        links = sum(self._link(*pair) for pair in pairwise((EDGE, *flattened(entry.chunks), EDGE)))
        cost = links + sum(self.inventory.spellings[chunk] for chunk in entry.chunks)
        return Candidate(cost, "".join(chunk.piece for chunk in entry.chunks), entry.chunks, entry.morphemes, count)

    def _cheapest(self, form: str, most: int) -> list[Candidate]:
        """The last has a new stem if no other has."""
        found = [Candidate(cost, form, chunks, tuple(flattened(chunks))) for cost, chunks in self._paths(form)]
        found += self._with_infixes(form)
        found.sort(key=itemgetter(0))
        kept = [candidate for candidate in found[:most] if candidate.cost < found[0].cost + _MARGIN]
        if not any(NEW_STEM in candidate.morphemes for candidate in kept):
            kept.append(next(candidate for candidate in found if NEW_STEM in candidate.morphemes))
        return kept

    def _paths(self, form: str) -> list[tuple[float, Chunks]]:
        size = len(form)
        steps = [list(self._steps_from(form, start)) for start in range(size)]
        # A stem can end only where known morphemes can spell the rest.
        may_end = [False] * size + [True]
        for start in reversed(range(size)):
            may_end[start] = any(may_end[end] and step.first.side != PREFIX for end, step in steps[start])
        # Paths with a new stem have a beam of their own, or they would crowd out the others.
        known: list[list[_Path]] = [[(0.0, EDGE, ())], *([] for _ in form)]
        new: list[list[_Path]] = [[] for _ in known]
        for start in range(size):
            for beams in (known, new):
                beams[start] = beam = _pruned(beams[start], _BEAM)
                for end, step in steps[start] if beam else ():
                    if may_end[end] or step.last.side == PREFIX:
                        beams[end] += self._extended(beam, step)
            if prefixes := [path for path in known[start] if path[1].side in (EDGE.side, PREFIX)][:_BEFORE_NEW_STEM]:
                for end, step in self._new_stems(form, start, may_end):
                    new[end] += self._extended(prefixes, step)
        whole = _pruned(known[size], 2 * _BEAM) + _pruned(new[size], 2 * _BEAM)
        links = self.inventory.after.counts
        # A last morpheme that leaves no trace follows only those that it was seen after.
        silent = (
            ([path for path in whole if (path[1], step.first) in links], step) for step in self._steps.get("", ())
        )
        ended = whole + [path for paths, step in silent for path in self._extended(paths, step)]
        return [(cost + self._link(last, EDGE), chunks) for cost, last, chunks in ended]

    def _extended(self, paths: list[_Path], step: _Step) -> list[_Path]:
        link, (step_cost, first, last, chunk) = self._link, step
        return [(cost + step_cost + link(before, first), last, (*chunks, chunk)) for cost, before, chunks in paths]

    def _new_stems(self, form: str, start: int, may_end: list[bool]) -> Iterator[tuple[int, _Step]]:
        costs = accumulate(map(self._letter, f"<{form[start:]}", form[start:]))
        for end, cost in enumerate(costs, start + 1):
            if may_end[end]:
                chunk = Chunk(form[start:end], (NEW_STEM,))
                yield end, _Step(cost + self._letter(form[end - 1], ">"), NEW_STEM, NEW_STEM, chunk)

    def _steps_from(self, form: str, start: int) -> Iterator[tuple[int, _Step]]:
        for end in range(start + 1, min(len(form), start + _LONGEST_PIECE) + 1):
            piece = form[start:end]
            for step in self._steps.get(piece, ()):
                yield end, step
            for kind in self.inventory.reduplicants:
                if form.startswith(piece, end) if kind.side == PREFIX else form.endswith(piece, 0, start):
                    chunk = Chunk(piece, (kind._replace(form=piece),))
                    if chunk.morphemes[0] not in self.inventory.uses:
                        yield end, self._step(chunk, 0.0)

    def _with_infixes(self, form: str) -> Iterator[Candidate]:
        for infix in sorted(self.inventory.infixes):
            if (place := form.find(infix.form, 1)) < 0:
                continue
            for cost, chunks in self._paths(rest := form[:place] + form[place + len(infix.form) :]):
                if morphemes := _infixed(chunks, infix, place):
                    yield Candidate(cost + _INFIX_COST, rest, chunks, morphemes)

    def spelt_out(self, candidate: Candidate) -> Morphemes:
        """Its morphemes, with a form for any new stem."""
        if NEW_STEM not in candidate.morphemes:
            return candidate.morphemes
        chunks = [*candidate.chunks, END]
        place = next(place for place, chunk in enumerate(chunks) if chunk.morphemes[0] is NEW_STEM)
        form = self.inventory.citation_form(chunks[place].piece, chunks[place + 1])
        stem = Morpheme(form, UNKNOWN * self.inventory.is_glossed, STEM)
        return tuple(stem if morpheme is NEW_STEM else morpheme for morpheme in candidate.morphemes)


def _infixed(chunks: Chunks, infix: Morpheme, place: int) -> Morphemes:
    """The morphemes with an infix at this letter of the word. None, if the letter is not inside one of them."""
    for number, chunk in enumerate(chunks):
        if 0 < place < len(chunk.piece) and len(chunk.morphemes) == 1:
            at = number + (infix.joint == ">")
            return *flattened(chunks[:at]), infix._replace(joint=f"{infix.joint}{place}"), *flattened(chunks[at:])
        place -= len(chunk.piece)
    return ()


def _pruned(paths: list[_Path], most: int) -> list[_Path]:
    paths.sort(key=itemgetter(0))
    return [path for path in paths[:most] if path[0] < paths[0][0] + _MARGIN]
