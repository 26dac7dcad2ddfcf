"""Which morpheme is the stem, how a corpus cites it, and which class a noun usually has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from spacy_lowres.learn.saved import Saved, saved_as
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.noun_classes import class_bit, noun_class, without_class
from spacy_lowres.morphology.segmenter import Analysis, Strings

Value = TypeVar("Value")


@dataclass
class Roles(Saved):
    saved = saved_as("affixes", "affix_kinds", "citations", "capitalised", "classes", "concords")

    #: For morphemes, and for labels without their class: in how many of a hundred uses it is not the stem.
    affixes: dict[str, int] = field(default_factory=dict)
    affix_kinds: dict[str, int] = field(default_factory=dict)
    #: By kind, or by kind and stem where that differs: whether the citation form takes the prefix, and what it adds.
    citations: dict[str, Sequence] = field(default_factory=dict)
    #: The kinds that keep their capitals, such as names.
    capitalised: list[str] = field(default_factory=list)
    #: By a noun's last prefix, or by that and its stem where that differs.
    classes: dict[str, int] = field(default_factory=dict)
    #: The classes that a morpheme often marks. Here and above, each class is one bit.
    concords: dict[str, int] = field(default_factory=dict)

    def learn(self, stems: Mapping[Analysis, int]) -> None:
        """Add to what is known, from distinct analyses and the places of their stems."""
        uses, kind_uses, capitals, citations, classes = [], [], [], [], []
        marked: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for analysis, place in stems.items():
            morphemes = list(map(fold, analysis.canonical_morphemes))
            kinds = list(map(without_class, analysis.canonical_labels))
            uses += [(morpheme, number != place) for number, morpheme in enumerate(morphemes)]
            kind_uses += [(kind, number != place) for number, kind in enumerate(kinds)]
            stem, kind, prefix = morphemes[place], kinds[place] if kinds else "", morphemes[place - 1] if place else ""
            capitals.append((kind, stem != analysis.canonical_morphemes[place]))
            cited = fold(analysis.stem)
            if cited.startswith(stem):
                citations.append((kind, stem, (False, cited.removeprefix(stem))))
            elif cited == prefix + stem:
                citations.append((kind, stem, (True, "")))
            if prefix:
                classes.append((prefix, stem, class_bit(noun_class(analysis.canonical_labels))))
            for morpheme, label in zip(morphemes, analysis.canonical_labels, strict=False):
                marked[morpheme][class_bit(label)] += 1
        self.affixes |= {key: share for key, share in _shares(uses).items() if share}
        self.affix_kinds |= _shares(kind_uses)
        self.capitalised = sorted(
            {*self.capitalised, *(kind for kind, share in _shares(capitals).items() if share > 40)}
        )
        self.citations |= _rules_and_exceptions(citations)
        self.classes |= _rules_and_exceptions(classes)
        for morpheme, counts in marked.items():
            del counts[0]
            if counts:
                self.concords[morpheme] = sum(bit for bit, count in counts.items() if count > counts.total() / 25)

    def fill_in(self, stems: Mapping[Analysis, int]) -> None:
        """Learn only of what is new, since a few analyses must not overrule a corpus."""
        other = Roles()
        other.learn(stems)
        for name in ("affixes", "affix_kinds", "citations", "classes", "concords"):
            setattr(self, name, getattr(other, name) | getattr(self, name))

    def stem_place(self, morphemes: Strings, labels: Strings = ()) -> int:
        if labels:
            shares = [self.affix_kinds.get(without_class(label), 100) // 50 for label in labels]
            if min(shares) == 0:
                return shares.index(0)
        costs = [self.affixes.get(morpheme, 0) - 4 * len(morpheme) for morpheme in morphemes]
        return costs.index(min(costs))

    def citation(self, morphemes: Strings, place: int, kind: str) -> str:
        """The stem as the corpus lists it: a verb root with its final vowel, for one."""
        stem = morphemes[place]
        takes_prefix, ending = self.citations.get(f"{kind} {stem}") or self.citations.get(kind, (False, ""))
        return (morphemes[place - 1] if takes_prefix and place else "") + stem + ending

    def usual_class(self, morphemes: Strings, place: int) -> int:
        prefix = morphemes[place - 1] if place else ""
        return self.classes.get(f"{prefix} {morphemes[place]}", self.classes.get(prefix, 0))


def _shares(outcomes: Iterable[tuple[str, bool]]) -> dict[str, int]:
    counts = Counter(outcomes)
    return {key: 100 * counts[key, True] // (counts[key, True] + counts[key, False]) for key, _ in counts}


def _commonest(pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    counts: defaultdict[str, Counter[Value]] = defaultdict(Counter)
    for key, value in pairs:
        counts[key][value] += 1
    return {key: max(values, key=values.__getitem__) for key, values in counts.items()}


def _rules_and_exceptions(cases: Sequence[tuple[str, str, Value]]) -> dict[str, Value]:
    rules = _commonest((key, value) for key, _, value in cases)
    by_stem = _commonest((f"{key} {stem}", value) for key, stem, value in cases)
    return rules | {
        f"{key} {stem}": value for key, stem, _ in cases if (value := by_stem[f"{key} {stem}"]) != rules[key]
    }
