"""A reading's morphemes and labels, written as the training corpus writes them where it has its own habits."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import compress, takewhile

from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.nguni.closed_words import Body
from spacy_lowres.morphology.nguni.grammar import Reading
from spacy_lowres.morphology.nguni.junctions import VOWELS, Morpheme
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
        self._by_prefix = lru_cache(maxsize=20_000)(self._prefix_by_prefix)

    def spelt(self, form: str, reading: Reading) -> Spelt:
        if whole := self.habits.get(_word_key(form, reading)):
            return tuple(map(_from_text, whole.split("\n")))  # type: ignore[return-value]
        return self._by_parts(reading)

    def _by_parts(self, reading: Reading) -> Spelt:
        _, chain, body = reading
        of_chain, of_stem, of_ending = map(self.habits.get, _part_keys(reading))
        return (
            self._by_prefix(chain.morphemes, body.pos) if of_chain is None else _from_text(of_chain),
            self._stem(body) if of_stem is None else _from_text(of_stem),
            body.ending.morphemes if of_ending is None else _from_text(of_ending),
        )

    def _prefix_by_prefix(self, prefixes: Morphemes, pos: str) -> Morphemes:
        habits = zip(prefixes, map(self.habits.get, _prefix_keys(prefixes, pos)), strict=True)
        return tuple([one for own, text in habits for one in ((own,) if text is None else _from_text(text))])

    def _stem(self, body: Body) -> Morphemes:
        stem = body.morphemes or tuple([Morpheme(part, "NStem") for part in body.text.split("-") if part])
        return stem or self._root(_root_of(body))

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
            so_far, given = ("\n".join(map(_as_text, some)) for some in (self._by_parts(reading), spelt))
            words.add(key, so_far, given, count)
        self.habits |= words.winners(lead=0.01)

    def _learn_parts(self, found: list[tuple[Reading, Spelt]]) -> None:
        prefixes, *parts = (_Votes() for _ in range(4))
        alike = [_are_cut_alike(reading, spelt) for reading, spelt in found]
        for reading, (given, _, _) in compress(found, (flags[0] for flags in alike)):
            own = reading.chain.morphemes
            for key, plain, written in zip(_prefix_keys(own, reading.body.pos), own, _aligned(own, given), strict=True):
                prefixes.add(key, _as_text((plain,)), _as_text(written))
        self.habits |= prefixes.winners(lead=2)
        self._by_prefix.cache_clear()
        for (reading, spelt), flags in zip(found, alike, strict=True):
            if spelt[0] or not reading.chain.morphemes:
                rows = zip(parts, _part_keys(reading), self._by_parts(reading), spelt, strict=True)
                for votes, key, old, new in compress(rows, flags):
                    votes.add(key, _as_text(old), _as_text(new))
        # One word is enough to show how a stem is cut, but it may be a slip in the prefixes.
        for votes, lead in zip(parts, (2, 0.3, 0.3), strict=True):
            self.habits |= votes.winners(lead)


class _Votes:
    def __init__(self) -> None:
        self._so_far: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._given: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, key: str, so_far: str, given: str, count: int = 1) -> None:
        self._so_far[key][so_far] += count
        self._given[key][given] += count

    def winners(self, lead: float) -> dict[str, str]:
        """The spellings that share most with all that were given, where they beat the one so far by this lead."""
        found = {}
        for key, votes in self._given.items():
            if key and votes != self._so_far[key]:
                so_far = max(self._so_far[key], key=self._so_far[key].__getitem__)
                shares = {one: sum(n * _likeness(one, other) for other, n in votes.items()) for one in (so_far, *votes)}
                shares[so_far] += lead
                # Several readings may share a key, and then the rarer ones need the habit too.
                if (best := max(shares, key=shares.__getitem__)) != so_far or len(self._so_far[key]) > 1:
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
    first = chain.morphemes[0].kind if chain.morphemes and body.pos != "ADV" else ""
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


def _root_of(body: Body) -> str:
    return body.stem[: -2 if "deponent" in body.ending.marks else -1]


def _letters(morphemes: Morphemes) -> str:
    return "".join([morpheme.text for morpheme in morphemes])


def _consonants(text: str) -> str:
    """Those that no sound change adds, drops or exchanges."""
    return re.sub("[^b-df-gj-np-tvxz]", "", text).replace("m", "n")


def _are_cut_alike(reading: Reading, spelt: Spelt) -> tuple[bool, bool, bool]:
    """Whether the corpus's prefixes, stem and ending cover what the reading's do. If not, they fit no other word."""
    _, chain, body = reading
    prefixes, stem, ending = map(_letters, spelt)

    def covers(text: str, *own: str) -> bool:
        return _consonants(text) in map(_consonants, own)

    if body.text:
        has_augment = stem[0] in VOWELS and stem[0] != body.stem[0]
        is_stem_alike = covers(stem, body.text, body.stem) and not has_augment
    else:
        is_stem_alike = covers(stem, _root_of(body), body.stem)
    written = body.ending.spelling
    is_ending_alike = is_stem_alike and covers(ending, written, "il" * ("fused" in body.ending.marks) + written)
    are_prefixes_alike = covers(prefixes, chain.spelling, _letters(chain.morphemes)) and not _is_slip(reading, spelt)
    return are_prefixes_alike, is_stem_alike, is_ending_alike


def _is_slip(reading: Reading, spelt: Spelt) -> bool:
    """Whether the corpus takes the first prefix for another with its letters, as a relative for the "of" in omfula."""
    _, chain, body = reading
    own, given = (morphemes[0].kind if morphemes else "" for morphemes in (chain.morphemes, spelt[0]))
    if own == "LocPre" and "e" in chain.marks:
        return given != own
    if own == "PossConc" and body.pos == "NOUN":
        return given in ("RelConc", "Pres", "NegPre")
    return own == "Past" and given == "PossConc"


def _in_three(morphemes: Morphemes) -> Spelt:
    prefixes = tuple(takewhile(lambda morpheme: morpheme.kind not in ROOTS, morphemes[:-1]))
    rest = morphemes[len(prefixes) :]
    size = 1 + max((place for place, morpheme in enumerate(rest) if morpheme.kind in ROOTS), default=0)
    stem = rest[:size] + tuple(takewhile(lambda morpheme: morpheme.kind not in _ENDINGS, rest[size:]))
    return prefixes, stem, rest[len(stem) :]


def _as_text(morphemes: Morphemes) -> str:
    return " ".join("\t".join((text, kind, *classes)) for text, kind, classes in morphemes)


@lru_cache(maxsize=20_000)
def _from_text(text: str) -> Morphemes:
    fields = (part.split("\t") for part in text.split(" ") if part)
    return tuple(Morpheme(spelling, kind, tuple(classes)) for spelling, kind, *classes in fields)
