"""A reading's morphemes and labels, written as the training corpus writes them where it has its own habits."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile

from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.nguni.grammar import Reading
from spacy_lowres.morphology.nguni.junctions import Morpheme
from spacy_lowres.morphology.nguni.suffixes import split_extensions

Morphemes = tuple[Morpheme, ...]
#: A word's prefixes, its stem with any extensions, and its ending.
Spelt = tuple[Morphemes, Morphemes, Morphemes]
ROOTS = frozenset(("VRoot", "Intrans", "NStem", "AdjStem", "RelStem", "ProperName", "Abbr", "Foreign", "Num"))
_ENDINGS = frozenset(("PassExt", "Perf", "VerbTerm", "LocSuf", "RelSuf", "NegPre", "ImpSuf", "InterrogSuf"))


class Conventions:
    """Corpora differ in such things as m or mu, ile or il-e, and how far they take a verb apart."""

    def __init__(self, habits: dict[str, str], is_verb: Callable[[str], bool]) -> None:
        #: For chains of prefixes, stems, endings and whole words: their morphemes, where those are not the grammar's.
        self.habits = habits
        self._is_verb = is_verb

    def spelt(self, form: str, reading: Reading) -> Spelt:
        if whole := self.habits.get(_word_key(form, reading)):
            return tuple(map(_from_text, whole.split("\n")))  # type: ignore[return-value]
        return self._by_parts(reading)

    def _by_parts(self, reading: Reading) -> Spelt:
        prefixes, stem, ending = self._plain(reading)
        of_chain, of_stem, of_ending = map(self.habits.get, _part_keys(reading))
        return (
            self._by_prefix(prefixes, reading.body.pos) if of_chain is None else _from_text(of_chain),
            stem if of_stem is None else _from_text(of_stem),
            ending if of_ending is None else _from_text(of_ending),
        )

    def _by_prefix(self, prefixes: Morphemes, pos: str) -> Morphemes:
        habits = zip(prefixes, map(self.habits.get, _prefix_keys(prefixes, pos)), strict=True)
        return tuple([one for own, text in habits for one in ((own,) if text is None else _from_text(text))])

    def _plain(self, reading: Reading) -> Spelt:
        """As the grammar has them."""
        _, chain, body = reading
        stem = body.morphemes or tuple([Morpheme(part, "NStem") for part in body.text.split("-") if part])
        root = body.stem[: -2 if "deponent" in body.ending.marks else -1]
        return chain.morphemes, stem or self._root(root), body.ending.morphemes

    def _root(self, root: str) -> Morphemes:
        """Cut back to a verb that the corpus has its own way of cutting, or else to the shortest known one."""
        parts = split_extensions(root, self._is_verb)
        for size in range(len(parts) - 1, 0, -1):
            if habit := self.habits.get(f"stem {''.join(part.text for part in parts[:size])}a False"):
                return _from_text(habit) + parts[size:]
        return parts

    def learn(self, seen: Iterable[tuple[str, Reading, Morphemes, int]], *, generalise: bool) -> None:
        """From distinct forms, each with a reading, the corpus's morphemes for it and how often it has those."""
        found = [(form, reading, _in_three(morphemes), count) for form, reading, morphemes, count in seen]
        if generalise:
            self._learn_parts([(reading, spelt) for _, reading, spelt, _ in found])
        words = _Votes()
        for form, reading, spelt, count in found:
            key = _word_key(form, reading)
            self.habits.pop(key, None)
            words.add(key, *("\n".join(map(_as_text, some)) for some in (self._by_parts(reading), spelt)), count)
        self.habits |= words.winners(lead=0.01)

    def _learn_parts(self, found: list[tuple[Reading, Spelt]]) -> None:
        prefixes, *parts = (_Votes() for _ in range(4))
        for reading, (given, _, _) in found:
            own = reading.chain.morphemes
            for key, plain, written in zip(_prefix_keys(own, reading.body.pos), own, _aligned(own, given), strict=True):
                prefixes.add(key, _as_text((plain,)), _as_text(written))
        self.habits |= prefixes.winners(lead=3)
        for reading, spelt in found:
            if spelt[0] or not reading.chain.morphemes:
                keys, so_far = _part_keys(reading), self._by_parts(reading)
                for votes, key, old, new in zip(parts, keys, so_far, spelt, strict=True):
                    votes.add(key, _as_text(old), _as_text(new))
        # One word is enough to show how a stem is cut, but it may be a slip in the prefixes.
        for votes, lead in zip(parts, (3, 0.3, 0.3), strict=True):
            self.habits |= votes.winners(lead)


class _Votes:
    def __init__(self) -> None:
        self._votes: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, key: str, so_far: str, given: str, count: int = 1) -> None:
        self._votes[key, so_far][given] += count

    def winners(self, lead: float) -> dict[str, str]:
        """The spellings that share most with all that were given, where they beat the one so far by this lead."""
        found = {}
        for (key, so_far), votes in self._votes.items():
            if key and votes.keys() != {so_far}:
                shares = {one: sum(n * _likeness(one, other) for other, n in votes.items()) for one in (so_far, *votes)}
                shares[so_far] += lead
                if (best := max(shares, key=shares.__getitem__)) != so_far:
                    found[key] = best
        return found


def _aligned(own: Morphemes, given: Morphemes) -> list[Morphemes]:
    """For each of the grammar's prefixes, what the corpus has in its place: one morpheme, or none."""
    found: list[Morphemes] = [()] * len(own)
    matcher = SequenceMatcher(None, [one.kind for one in own], [one.kind for one in given])
    for _, start, end, given_start, given_end in matcher.get_opcodes():
        found[start:end] = [(one,) for one in given[given_start:given_end][: end - start]] + found[
            start + given_end - given_start : end
        ]
    return found


def _likeness(one: str, other: str) -> float:
    """The number of morphemes and labels that two spellings share, less those that they do not."""
    first, second = (
        set(re.findall(r"([^\t \n]+)(?=\t[A-Z])|\t([A-Z][\w-]*(?:\t\w+)?)", text)) for text in (one, other)
    )
    return len(first & second) - 0.9 * max(len(first), len(second))


@lru_cache(maxsize=20_000)
def _prefix_keys(prefixes: Morphemes, pos: str) -> list[str]:
    """A prefix between the kinds of its neighbours."""
    kinds = ["", *(prefix.kind + prefix.text * (prefix.kind == "AdvPre") for prefix in prefixes), pos]
    return [
        f"prefix {kinds[place]} {prefix} {kinds[place + 2]}"
        for place, prefix in enumerate(map(_as_text, zip(prefixes)))
    ]


def _word_key(form: str, reading: Reading) -> str:
    _, chain, body = reading
    first = chain.morphemes[0].kind if chain.morphemes else ""
    return f"word {form} {fold(body.stem)} {first.replace('BPre', 'SC')} {chain.noun_class * (body.pos == 'NOUN')}"


def _part_keys(reading: Reading) -> tuple[str, str, str]:
    """Only nouns and verbs have stems and endings to learn: other words are remembered whole."""
    _, chain, body = reading
    prefixes, ending = f"prefixes {chain.name} {body.pos.replace('AUX', 'VERB')}", body.ending.name
    if body.morphemes:
        return prefixes, "", ""
    if body.pos == "AUX" or body.stem == "ba":
        # A corpus may leave an auxiliary in one piece with its ending.
        return prefixes, f"stem {body.stem} {ending}", f"ending {body.stem} {ending}"
    return prefixes, f"stem {body.stem} {body.text or 'fused' in body.ending.marks}", f"ending {ending}"


def _in_three(morphemes: Morphemes) -> Spelt:
    prefixes = tuple(takewhile(lambda morpheme: morpheme.kind not in ROOTS, morphemes[:-1]))
    rest = morphemes[len(prefixes) :]
    stem = rest[:1] + tuple(takewhile(lambda morpheme: morpheme.kind not in _ENDINGS, rest[1:]))
    return prefixes, stem, rest[len(stem) :]


def _as_text(morphemes: Morphemes) -> str:
    return " ".join("\t".join((text, kind, *classes)) for text, kind, classes in morphemes)


@lru_cache(maxsize=20_000)
def _from_text(text: str) -> Morphemes:
    fields = (part.split("\t") for part in text.split(" ") if part)
    return tuple(Morpheme(spelling, kind, tuple(classes)) for spelling, kind, *classes in fields)
