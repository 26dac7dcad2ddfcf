"""Features by name. An atom is a fact about an item, such as `suffix3`, and a template joins atoms at places.

    form suffix2[-1]        this item's form, with the last two letters of the one before
    case[verb]              an atom at a place that the task names
    letters[-2,1]           an atom of the stretch between two places
    form[+1] if is_prefix   absent where that atom is 0
    form[-2] as near        shares its weights with the other templates of that name

A key depends on its template's name and facts alone, so one template cannot disturb another.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.errors import LowresError
from spacy_lowres.features.formulas import Formula, joining
from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Lengths, spaced_places

#: For each atom, a key or a small number for each item.
Atoms = dict[str, NDArray]
#: What every atom is beyond the ends of a sequence.
EDGE = 1
_FACT = re.compile(r"(\w+)(?:\[([+-]?\d\d?|[a-z]\w*|[+-]?\d\d?,[+-]?\d\d?|[a-z]\w*,[a-z]\w*)\])?", re.ASCII)
_TEMPLATE = re.compile(r"(.*?)(?: if (\w+))?(?: as (\S+))?")


@dataclass
class Items:
    """Words, letters or morphemes, as templates see them."""

    atoms: Atoms
    #: Of their sequences. Templates that use no offset need none.
    lengths: Lengths | None = None
    #: The items to describe, if not each once; and further atoms with a value for each of those.
    at: Lengths | None = None
    own: Atoms = field(default_factory=dict)
    #: For each item described, the item at each named place.
    places: Mapping[str, Lengths] = field(default_factory=dict)
    #: Atoms of two places. Each is given a row of offsets, or of the items at a named place, for each use.
    spans: Mapping[str, Callable[[Lengths, Lengths], Keys]] = field(default_factory=dict)


class Fact(NamedTuple):
    atom: str
    places: tuple = ()

    @property
    def kind(self) -> str:
        """Facts of a kind are looked up together."""
        kind = ("here", "near", f"span {self.atom}")[len(self.places)]
        return f"{kind} by name" if self.places and isinstance(self.places[0], str) else kind


class Template(NamedTuple):
    facts: tuple[Fact, ...]
    condition: str
    name: str

    @classmethod
    def parse(cls, line: str) -> "Template":
        body, condition, name = _TEMPLATE.fullmatch(" ".join(str(line).split())).groups("")  # type: ignore[union-attr]
        facts = []
        for part in body.split(" "):
            if not (match := _FACT.fullmatch(part)):
                raise LowresError(f"The template {line!r} is malformed at {part!r}. One is like 'form suffix2[-1]'.")
            places = tuple(at if at[0].isalpha() else int(at) for at in (match[2] or "0").split(","))
            facts.append(Fact(match[1], () if places == (0,) else places))
        return cls(tuple(facts), condition, name or "|".join(" ".join(map(str, (a, *at))) for a, at in facts))

    def formula(self) -> Formula:
        kind, *numbers = self.name.split("/")
        if kind in ("sum", "joiner", "column", "nested") and all(map(str.isdecimal, numbers)) and len(numbers) == 3:
            return Formula(kind, *map(int, numbers))
        return Formula("joiner", hash_strings([self.name]).item())


def lines_of(text: str) -> list[str]:
    """The templates in a text that has line ends or semicolons between them."""
    return [line.strip() for line in re.split("[;\n]", text) if line.strip()]


class Templates:
    """The one extractor: from items to the keys of all their features, in a few array operations."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = list(lines)
        self._parsed = list(map(Template.parse, self.lines))
        used = {fact for template in self._parsed for fact in template.facts}
        used |= {Fact(template.condition) for template in self._parsed if template.condition}
        facts = sorted(used, key=attrgetter("kind", "atom", "places"))
        self._lookups = [_Lookup(list(alike)) for _, alike in groupby(facts, attrgetter("kind"))]
        rows = {fact: row for row, fact in enumerate(facts)}
        by_formula = defaultdict(list)
        for template in self._parsed:
            by_formula[template.formula().kind].append(template)
        self._joiners = [_Joiner(templates, rows) for templates in by_formula.values()]

    def __call__(self, items: Items) -> Keys:
        """`keys[item, feature]`. A feature is absent, with the key 0, where all its facts are 0."""
        if not self.lines:
            return np.zeros((len(next(iter(items.atoms.values())) if items.at is None else items.at), 1), np.uint32)
        try:
            facts = _stacked([lookup(items) for lookup in self._lookups])
        except KeyError as error:
            known = [*items.atoms, *items.own, *(f"{name}[FROM,TO]" for name in items.spans)]
            places = f" The places are: {', '.join(items.places)}." if items.places else ""
            raise LowresError(
                f"A template cannot use {error} there. The atoms are: {', '.join(known)}.{places}"
            ) from None
        return _stacked([join(facts) for join in self._joiners]).T

    def split(self, atoms: Collection[str]) -> tuple["Templates", "Templates"]:
        """Those that need only these atoms of the item itself, and the rest."""
        given = {Fact(""), *map(Fact, atoms)}
        fits = [given.issuperset((*template.facts, Fact(template.condition))) for template in self._parsed]
        own, rest = ([line for line, fit in zip(self.lines, fits, strict=True) if fit == side] for side in (1, 0))
        return Templates(own), Templates(rest)

    def naming(self, atoms: Collection[str]) -> Lengths:
        """The columns of the features that take in one of these atoms of the item itself."""
        return np.flatnonzero([any(Fact(atom) in template.facts for atom in atoms) for template in self._columns()])

    def columns_of(self, line: str) -> Lengths:
        """Those of the features that join the same facts as this template."""
        wanted = Template.parse(line)[:2]
        return np.flatnonzero([template[:2] == wanted for template in self._columns()])

    def _columns(self) -> list[Template]:
        return [template for joiner in self._joiners for template in joiner.templates]

    def extended(self, lines: Iterable[str]) -> "Templates":
        """With those of the lines that join other facts than any here."""
        known = {(template.facts, template.condition) for template in self._parsed}
        new = [line for line in lines if ((added := Template.parse(line)).facts, added.condition) not in known]
        return Templates(self.lines + new) if new else self


class _Lookup:
    """Gives a row for each of some facts of one kind."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._kind, self._atoms = facts[0].kind, list(dict.fromkeys(fact.atom for fact in facts))
        self._rows = np.array([[self._atoms.index(fact.atom)] for fact in facts])
        self._names = list(dict.fromkeys(at for fact in facts for at in fact.places if isinstance(at, str)))
        places = [[self._names.index(at) if self._names else at for at in fact.places] for fact in facts]
        self._places = np.array(places, np.int64).T
        self._reach = int(abs(self._places).max(initial=0))

    def __call__(self, items: Items) -> Keys:
        if self._kind == "here":
            at = slice(None) if items.at is None else items.at
            return np.array([items.own[a] if a in items.own else items.atoms[a][at] for a in self._atoms], np.uint32)
        places = self._places[:, :, None]
        if self._names:
            places = np.array([items.places[name] for name in self._names]).take(self._places, axis=0)
        if len(places) == 2:
            if self._atoms[0] not in items.spans:
                raise KeyError(f"{self._atoms[0]}[FROM,TO]")
            return items.spans[self._atoms[0]](*places).astype(np.uint32, copy=False)
        table = np.array([items.atoms[atom] for atom in self._atoms], np.uint32)
        if self._names:
            return table.take(self._rows * table.shape[1] + places[0])
        if items.lengths is None:
            raise KeyError("an offset")
        columns = spaced_places(table.shape[1], items.lengths, self._reach)
        spaced = np.full((len(table), table.shape[1] + self._reach * (len(items.lengths) + 1)), EDGE, np.uint32)
        spaced[:, columns] = table
        firsts = self._rows * spaced.shape[1] + places[0]
        return spaced.take(firsts + (columns if items.at is None else columns[items.at]))


class _Joiner:
    """Joins the facts of many templates at once: all their first facts, then all their second ones, and so on."""

    def __init__(self, templates: Sequence[Template], rows: Mapping[Fact, int]) -> None:
        self.templates = templates = sorted(templates, key=lambda template: -len(template.facts))
        rounds = [list(filter(None, facts)) for facts in zip_longest(*(template.facts for template in templates))]
        self._rows = np.array([rows[fact] for facts in rounds for fact in facts])
        self._join = joining([template.formula() for template in templates], list(map(len, rounds)))
        self._conditional = np.flatnonzero([template.condition for template in templates])
        self._conditions = np.array([rows[Fact(template.condition)] for template in templates if template.condition])

    def __call__(self, facts: Keys) -> Keys:
        keys = self._join(facts.take(self._rows, axis=0))
        if len(self._conditional):
            keys[self._conditional] *= facts.take(self._conditions, axis=0) != 0
        return keys


def _stacked(blocks: list[Keys]) -> Keys:
    return blocks[0] if len(blocks) == 1 else np.concatenate(blocks)
