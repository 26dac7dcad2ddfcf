"""Which stems exist, of what kind, and how well each is attested."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from spacy_lowres.morphology.nguni.concords import PAIRED

#: The sources of a stem: a dictionary or list, a sister language, unlabelled text, and one or more training words.
LISTED, SISTER, RAW, SEEN, SEEN_OFTEN = "L", "S", "R", "1", "2"
#: A known verb with extensions.
DERIVED = "derived"
#: What little speaks for a noun that is not known in its class: it is known in another, or there is a verb like it.
OTHER_CLASS, DEVERBAL = "?", "deverbal"
ENGLISH = "english"
GUESSED = ("", OTHER_CLASS, DEVERBAL, ENGLISH)
#: An entry is a stem and its kind: a universal part of speech, a noun class, or RELATIVE for a relative stem.
Entry = tuple[str, str]
_UNKNOWN: dict[str, str] = {}


class Stems:
    def __init__(self, listed: Mapping[str, dict[str, str]], seen: dict[str, dict[str, int]]) -> None:
        #: By stem and kind: its sources outside the training data, and the number of training words that have it.
        self.listed, self._seen = listed, seen
        #: Each kind that a stem is known as, with its sources.
        self.kinds = {**listed, **{stem: self._merged(stem) for stem in seen}}

    def count(self, entries: Iterable[Entry], times: int = 1) -> None:
        for stem, kind in entries:
            counts = self._seen.setdefault(stem, {})
            counts[kind] = counts.get(kind, 0) + times
            self.kinds[stem] = self._merged(stem)

    def _merged(self, stem: str) -> dict[str, str]:
        kinds = dict(self.listed.get(stem, ()))
        for kind, count in self._seen[stem].items():
            if count:
                kinds[kind] = kinds.get(kind, "") + (SEEN if count == 1 else SEEN_OFTEN)
        return kinds

    @contextmanager
    def without(self, entries: Collection[Entry], *, at_all: Collection[Entry]) -> Iterator[None]:
        """As if one word fewer had each of these entries, and as if some of them were not known at all."""
        self.count(entries, -1)
        for stem, kind in at_all:
            hidden = PAIRED if kind in PAIRED else (kind,)
            self.kinds[stem] = {other: sources for other, sources in self.kinds[stem].items() if other not in hidden}
        yield
        self.count(entries)

    def uses(self, stem: str, kind: str) -> int:
        return self._seen[stem][kind]

    def sources(self, stem: str, kind: str) -> str:
        return self.kinds.get(stem, _UNKNOWN).get(kind, "")

    def as_noun(self, stem: str) -> "NounEvidence":
        kinds = self.kinds.get(stem)
        return _noun_evidence(tuple(kinds.items())) if kinds else NO_EVIDENCE


class NounEvidence(dict[str, str]):
    """For each class, the sources of a noun in it or else in its pair, which is marked with ~.

    A class that training words alone give it, where the lists give another, is likely a slip and is marked with !.
    """

    def __init__(self, kinds: Mapping[str, str]) -> None:
        is_noun = not PAIRED.keys().isdisjoint(kinds)
        #: What speaks for it in any other class.
        self.hint = OTHER_CLASS if is_noun else ENGLISH * ("X" in kinds)
        slip = "!" * any(LISTED in sources for kind, sources in kinds.items() if kind in PAIRED)
        for noun_class, others in PAIRED.items() if is_noun else ():
            own, paired = kinds.get(noun_class, ""), next(filter(None, map(kinds.get, others)), "")
            if LISTED in own:
                self[noun_class] = own
            elif LISTED in paired:
                self[noun_class] = LISTED + own if own else paired + "~"
            elif own or paired:
                self[noun_class] = (own or paired + "~") + slip


@cache
def _noun_evidence(kinds: tuple[tuple[str, str], ...]) -> NounEvidence:
    return NounEvidence(dict(kinds))


NO_EVIDENCE = NounEvidence({})


def is_trusted(evidence: str) -> bool:
    return LISTED in evidence or SEEN in evidence or SEEN_OFTEN in evidence
