"""Telling tiers apart by what they hold, where their names are a project's own or in another language."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from math import hypot

from spacy_lowres.morphology.alignment import fold

_PART = re.compile(r"[^\s=~-]*\w[^\s=~-]*")
_BOUNDARY = re.compile(r"[-=~] ?[^\W\d]|[^\W\d][-=~]")
_LONGEST_SAMPLE = 20_000
_LEAST_LIKENESS = 0.85


class _Tier:
    def __init__(self, text: str) -> None:
        self.parts = _PART.findall(fold(text))
        self.is_cut = len(_BOUNDARY.findall(text)) > len(self.parts) / 20

    @cached_property
    def letter_pairs(self) -> Counter[tuple[str, str]]:
        return Counter(pairwise(filter(str.isalpha, "".join(self.parts)[:_LONGEST_SAMPLE])))

    def is_spelt_like(self, other: "_Tier") -> bool:
        ours, theirs = self.letter_pairs, other.letter_pairs
        shared = sum(count * theirs[pair] for pair, count in ours.items())
        return shared > _LEAST_LIKENESS * hypot(*ours.values()) * hypot(*theirs.values())

    def may_gloss(self, morphemes: "_Tier") -> bool:
        """It has a part for each morpheme, and more kinds of them than there are parts of speech."""
        is_as_long = abs(len(self.parts) - len(morphemes.parts)) <= len(morphemes.parts) / 10
        is_varied = len(set(self.parts)) > len(set(morphemes.parts)) / 2
        return is_as_long and is_varied and not self.is_spelt_like(morphemes)


def roles_by_contents(texts: Mapping[str, str], known: Mapping[str, str]) -> dict[str, str]:
    """The tiers that are the `text`, `morphemes` or `glosses`, for those of the roles that no `known` tier has.

    Morphemes have boundaries, the text is spelt like them, and glosses match them part for part.
    """
    if {"text", "morphemes", "glosses"} <= set(known.values()):
        return {}
    tiers = {name: _Tier(text) for name, text in texts.items()}
    free = [name for name in tiers if name not in known]

    def named(role: str) -> list[str]:
        return [name for name in tiers if known.get(name) == role]

    for cut in named("morphemes") or [name for name in free if tiers[name].is_cut]:
        others = [name for name in free if name != cut]
        alike = named("text") + [name for name in others if tiers[name].is_spelt_like(tiers[cut])]
        glossing = named("glosses") or [name for name in others if tiers[name].may_gloss(tiers[cut])]
        if cut in known or (glossing and any(tiers[name].is_spelt_like(tiers[cut]) for name in alike)):
            found = {cut: "morphemes"} | dict.fromkeys(glossing[:1], "glosses") | dict.fromkeys(alike, "text")
            return {name: role for name, role in found.items() if role not in known.values()}
    return {}


def telling(roles: Mapping[str, str]) -> str:
    listed = ", ".join(f"{name} as the {role}" for name, role in roles.items())
    return f"going by the contents, it reads {listed}."
