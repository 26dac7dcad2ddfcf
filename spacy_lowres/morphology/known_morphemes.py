"""What the training words teach about any other word: their stems, their affixes and their spelling."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from spacy_lowres.features.keys import KeyMap
from spacy_lowres.learn.saved import Saved, saved_as
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.parses import AND, Parse
from spacy_lowres.morphology.stems import describe, run_table

_FOLDS = 8
_ENDING = re.compile(r"w?[aeiou]?$")

Tables = dict[str, dict[str, str]]


class KnownMorphemes(Saved):
    saved = saved_as("tables")

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    @classmethod
    def of(cls, parses: Sequence[Parse], related: Mapping[str, str]) -> "KnownMorphemes":
        """`related` gives the kinds of stems known from elsewhere, such as a sister language."""
        return cls._from_entries([_entries(parse) for parse in parses], related)

    @classmethod
    def held_out(cls, parses: Sequence[Parse], related: Mapping[str, str]) -> Iterator[tuple["KnownMorphemes", slice]]:
        """Parts of the training words, each with a lexicon that lacks it, as the lexicon will lack a new word."""
        entries = [_entries(parse) for parse in parses]
        for part in range(min(_FOLDS, len(parses))):
            others = [entry for number, entry in enumerate(entries) if number % _FOLDS != part]
            yield cls._from_entries(others, related), slice(part, None, _FOLDS)

    @classmethod
    def _from_entries(cls, entries: list[tuple[str, ...]], related: Mapping[str, str]) -> "KnownMorphemes":
        heads, stems, tails, kinds, sources, prefixes, natives = zip(*entries, strict=True) if entries else [()] * 7
        trunks = list(map(trunk, stems))
        endings = [
            source.removeprefix(start) if source.startswith(start) else "?"
            for source, start in zip(sources, trunks, strict=True)
        ]
        spelling = "".join(natives)
        trigrams = {spelling[start : start + 3] for start in range(len(spelling) - 2)}
        return cls(
            {
                "stems": describe(zip(stems, kinds, strict=True)),
                "trunks": describe(zip(trunks, kinds, strict=True)),
                "related": dict(related),
                "heads": {head: head for head in heads if head},
                "tails": {tail: tail for tail in tails if tail},
                "endings": describe(zip(trunks, map(str.__add__, kinds, endings), strict=True)),
                "prefixes": describe(pair for pair in zip(trunks, prefixes, strict=True) if pair[1]),
                "trigrams": dict.fromkeys(sorted(trigrams), "+"),
            }
        )

    @cached_property
    def runs(self) -> dict[str, KeyMap]:
        """The tables that are searched letter by letter."""
        names = ("stems", "trunks", "related", "heads", "tails", "trigrams")
        return {name: run_table(self.tables[name]) for name in names}

    def is_foreign(self, form: str) -> bool:
        """Whether it has three letters in a row, or an ending, that no ordinary training word has."""
        trigrams, text = self.tables["trigrams"], form + "\x03"
        return any(text[start : start + 3] not in trigrams for start in range(len(form) - 1))


def trunk(stem: str) -> str:
    """What stays of a stem when its ending changes: hlel of hlelo, hlela and hlelw."""
    return stem[: _ENDING.search(stem, max(0, len(stem) - 2)).start()] or stem  # type: ignore[union-attr]


def _entries(parse: Parse) -> tuple[str, ...]:
    pieces = list(map(fold, parse.pieces))
    place = parse.stem
    kind = parse.kinds[place]
    prefix = parse.sources[place - 1].rpartition(AND)[2] if place else ""
    word = "".join(parse.pieces)
    return (
        "".join(pieces[:place]),
        pieces[place],
        "".join(pieces[place + 1 :]),
        kind,
        parse.sources[place].partition(AND)[0],
        prefix if kind != "VRoot" else "",
        f"\x02{word}\x03" if len(pieces) > 1 and word.isalpha() and word.islower() else "",
    )
