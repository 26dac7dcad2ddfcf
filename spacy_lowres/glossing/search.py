"""The likeliest ways to spell a word from known morphemes and at most one new stem: a beam search along its letters."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import NamedTuple

from spacy_lowres.glossing.entries import PREFIX, STEM, Chunk, Chunks, Entry, Morpheme, Morphemes, flattened
from spacy_lowres.glossing.inventory import EDGE, END, NEW_STEM, Inventory
from spacy_lowres.glossing.leipzig import UNKNOWN
from spacy_lowres.morphology.alignment import LONGEST_WORD

_BEAM, _MARGIN = 10, 12.0
_MOST_NEW, _MOST_BESIDE_SEEN, _WELL_KNOWN = 16, 6, 8
_LONGEST_PIECE = 24
_INFIX_COST, _DOUBT_COST = 2.0, 5.0
NONE_OF_THEM = (EDGE,)


class Candidate(NamedTuple):
    cost: float
    #: The word that the chunks spell: without any infix.
    form: str
    chunks: Chunks
    morphemes: Morphemes
    #: How often the corpus analyses the word so.
    seen: float = 0


# A step along the word: its cost, the morphemes that it starts and ends with, and its chunk.
_Step = tuple[float, Morpheme, Morpheme, Chunk]


class Search:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self._link = cache(inventory.link_cost)
        self._letter = cache(inventory.letter_cost)
        self._steps: dict[str, list[_Step]] = defaultdict(list)
        for chunk, cost in inventory.spellings.items():
            self._steps[chunk.piece].append(self._step(chunk, cost))

    def _step(self, chunk: Chunk, cost: float) -> _Step:
        inner = sum(self._link(*pair) for pair in pairwise(chunk.morphemes))
        return cost + inner, chunk.morphemes[0], chunk.morphemes[-1], chunk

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
        link, size = self._link, len(form)
        steps = [list(self._steps_from(form, start)) for start in range(size)]
        # A new stem can end only where known morphemes can spell the rest.
        may_end = [False] * size + [True]
        for start in reversed(range(size)):
            may_end[start] = any(may_end[end] and first.side != PREFIX for end, (_, first, _, _) in steps[start])
        inner = list(accumulate(map(self._letter, form, form[1:]), initial=0.0))
        # Paths with a new stem and paths without have a beam each, or the first kind would crowd out the second.
        beams: list[tuple[list, list]] = [([], []) for _ in range(size + 1)]
        beams[0][0].append((0.0, EDGE, ()))
        for start in range(size):
            for is_new, beam in enumerate(map(_pruned, beams[start])):
                for end, (step_cost, first, last, chunk) in steps[start] if beam else ():
                    if may_end[end] or last.side == PREFIX:
                        beams[end][is_new].extend(
                            [(cost + step_cost + link(at, first), last, (*path, chunk)) for cost, at, path in beam]
                        )
                opening = [] if is_new else [path for path in beam if path[1] is EDGE or path[1].side == PREFIX][:3]
                for end in filter(may_end.__getitem__, range(start + 1, size + 1)) if opening else ():
                    edges = self._letter("<", form[start]) + self._letter(form[end - 1], ">")
                    step_cost, chunk = edges + inner[end - 1] - inner[start], Chunk(form[start:end], (NEW_STEM,))
                    beams[end][1].extend(
                        [
                            (cost + step_cost + link(at, NEW_STEM), NEW_STEM, (*path, chunk))
                            for cost, at, path in opening
                        ]
                    )
        whole = [path for beam in beams[size] for path in _pruned(beam, 2 * _BEAM)]
        found = [(cost + link(at, EDGE), path) for cost, at, path in whole]
        for step_cost, first, last, chunk in self._steps.get("", ()):
            found += [
                (cost + step_cost + link(at, first) + link(last, EDGE), (*path, chunk))
                for cost, at, path in whole
                if (at, first) in self.inventory.after.counts
            ]
        return found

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
                morphemes: list[Morpheme] = []
                for start, chunk in zip(accumulate((len(c.piece) for c in chunks), initial=0), chunks, strict=False):
                    placed = [infix._replace(joint=f"{infix.joint}{place - start}")]
                    placed *= start < place < start + len(chunk.piece) and len(chunk.morphemes) == 1
                    morphemes += [*placed, *chunk.morphemes] if infix.joint == "<" else [*chunk.morphemes, *placed]
                if len(morphemes) > sum(len(chunk.morphemes) for chunk in chunks):
                    yield Candidate(cost + _INFIX_COST, rest, chunks, tuple(morphemes))

    def spelt_out(self, candidate: Candidate) -> Morphemes:
        """Its morphemes, with a form for any new stem."""
        if NEW_STEM not in candidate.morphemes:
            return candidate.morphemes
        chunks = [*candidate.chunks, END]
        place = next(place for place, chunk in enumerate(chunks) if chunk.morphemes[0] is NEW_STEM)
        form = self.inventory.citation_form(chunks[place].piece, chunks[place + 1])
        stem = Morpheme(form, UNKNOWN * self.inventory.is_glossed, STEM)
        return tuple(stem if morpheme is NEW_STEM else morpheme for morpheme in candidate.morphemes)


def _pruned(paths: list, most: int = _BEAM) -> list:
    paths.sort(key=itemgetter(0))
    return [path for path in paths[:most] if path[0] < paths[0][0] + _MARGIN]
