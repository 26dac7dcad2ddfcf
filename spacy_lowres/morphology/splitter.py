"""Cuts words into their written morphemes: a chain CRF over letters."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np

from spacy_lowres.features.keys import Keys, code_points, combine
from spacy_lowres.features.sequences import Lengths, flatten, positions, sizes_of
from spacy_lowres.features.templates import Items
from spacy_lowres.features.words import capped
from spacy_lowres.learn.crf import Crf
from spacy_lowres.learn.saved import Saved, saved_as
from spacy_lowres.morphology.alignment import fold
from spacy_lowres.morphology.known_morphemes import KnownMorphemes
from spacy_lowres.morphology.letters import Letters
from spacy_lowres.morphology.parses import Parse
from spacy_lowres.morphology.stems import stem_atoms

_KINDS = 20
#: `letters[-2,1]` runs from two letters before a possible cut to one after it, and 99 reaches the edge of the word.
TEMPLATES = """
    letters[-1,0]; letters[-2,0]; letters[-3,0]; letters[-4,0]; letters[-6,0]; letters[-99,0]
    letters[0,1]; letters[0,2]; letters[0,3]; letters[0,4]; letters[0,5]; letters[0,7]; letters[0,99]
    letters[-1,1]; letters[-2,1]; letters[-1,2]; letters[-2,2]; letters[-3,2]; letters[-2,3]; letters[-4,2]
    letters[-1,4]; letters[-3,3]; letters[-5,1]; letters[-99,1]; letters[-99,2]; letters[-99,4]; letters[-1,99]
    letters[-3,99]; letters[1,3]; letters[-99,0] last; letters[-99,0] ending; letters[-99,0] room
    letters[0,99] opening; letters[0,99] place; after_head before_tail room
    capitals strangeness; capitals letters[0,1]; strangeness tail is_strange
    stems_starts; stems_starts_with_tail; stems_ends; stems_ends_with_tail; stems_goes_on; stems_began
    trunks_starts; trunks_starts_with_tail; trunks_ends; trunks_ends_with_tail; trunks_goes_on; trunks_began
    related_starts; related_starts_with_tail; related_ends; related_ends_with_tail; related_goes_on; related_began
"""
# Prefixes, and then a name, an abbreviation or a number: e-Afrika, eJohannesburg, ngo2019.
_PREFIXED_NAME = re.compile(r"(?:[A-Za-z][a-z]*[aeiou]|[aeiouAEIOU])(?:[-‐‑]|(?=[A-Z][a-z'’])|(?<=[a-z])(?=[A-Z\d]))")


@dataclass
class Splitter(Saved):
    """A letter's label tells its morpheme's role and whether it opens it, so that the chain learns their order."""

    saved = saved_as("crf", roles=lambda roles: list(map(tuple, roles)))

    crf: Crf
    roles: list[tuple[str, int]] = field(default_factory=list)

    def add_roles(self, parses: Sequence[Parse], *, is_batch: bool = False) -> list[list[int]]:
        """The number of each piece's role. Rare ones keep only their side of the stem, and a batch only fills up."""
        most = max(0, _KINDS - len(self.roles) * is_batch)
        roles = list(map(roles_of, parses))
        numbers = {role: number for number, role in enumerate(self.roles)}
        kept = {*numbers, *dict(Counter(chain.from_iterable(roles)).most_common(most))}
        found = [
            [numbers.setdefault(role if role in kept else ("", role[1]), len(numbers)) for role in some]
            for some in roles
        ]
        self.roles = list(numbers)
        return found

    def exercises(
        self, parses: Sequence[Parse], roles: Sequence[list[int]], lexicon: KnownMorphemes
    ) -> tuple[Keys, Lengths, Lengths]:
        """The features and label of each letter, and the words' lengths."""
        self.crf.set_labels(2 * len(self.roles))
        sizes = sizes_of(flatten(parse.pieces for parse in parses)[0])
        gold = 2 * np.array(flatten(roles)[0]).repeat(sizes) + (positions(sizes) > 0)
        letters = _letters(["".join(parse.pieces) for parse in parses], lexicon)
        return self.crf.features(letters), gold, sizes_of(["".join(parse.pieces) for parse in parses])

    def cuts(self, words: Sequence[str], lexicon: KnownMorphemes) -> list[list[int]]:
        """Where each word's morphemes start, and where the last ends."""
        lengths = sizes_of(words)
        opens = self.crf.marginals(self.crf.scores(_letters(words, lexicon)), lengths)[:, ::2].sum(axis=1) > 0.5
        marks = opens.tobytes()
        cuts = []
        for word, (start, end) in zip(words, pairwise([0, *lengths.cumsum().tolist()]), strict=True):
            inner = [place for place, is_cut in enumerate(marks[start + 1 : end], 1) if is_cut]
            if not (word.isalpha() and word[1:].islower()):
                inner = _spare_name(word, inner, lexicon)
            cuts.append([0, *inner, len(word)])
        return cuts


def _spare_name(word: str, cuts: list[int], lexicon: KnownMorphemes) -> list[int]:
    """An abbreviation, a foreign name or a number is one morpheme, whatever it ends in."""
    if word.isupper():
        return []
    prefixes = _PREFIXED_NAME.match(word)
    if prefixes and prefixes.end() < len(word):
        start = prefixes.end()
        # With a capital, the first part may be a name itself, as in MasterCard, unless it is short or was cut.
        is_prefix = word[0].islower() or start <= 2 or any(cut <= start for cut in cuts)
        if is_prefix and lexicon.is_foreign(fold(word[start:])):
            return [*(cut for cut in cuts if cut < start and word[cut].isalpha()), start]
    return [cut for cut in cuts if word[cut].isalnum()]


def roles_of(parse: Parse) -> list[tuple[str, int]]:
    """Each piece's kind, and whether it stands before the stem, is the stem, or follows it.

    In a corpus without labels, each affix is a kind of its own.
    """
    return [
        (kind or ("" if place == parse.stem else fold(piece)), (place >= parse.stem) + (place > parse.stem))
        for place, (piece, kind) in enumerate(zip(parse.pieces, parse.kinds, strict=True))
    ]


def _letters(words: Sequence[str], lexicon: KnownMorphemes) -> Items:
    """A head is a known run of prefixes, and a tail one of suffixes. A strange letter is in an unknown trigram."""
    letters = Letters(list(map(fold, words)))
    tables, word, begin, here, end = lexicon.runs, letters.word, letters.begin, letters.here, letters.end
    head = tables["heads"][letters.keys(begin, here)] + (here == begin)
    tail = tables["tails"][letters.keys(here, end)]
    is_strange = tables["trigrams"][letters.keys(here - 1, here + 2)] == 0

    codes = code_points("".join(words))
    sign = ((codes - ord("A") < 26) + 2 * (codes < ord("A")) + (codes == ord("-"))).astype(np.uint32)
    signs = sign.cumsum(dtype=np.uint32)
    signs_before = capped(signs - sign - signs[letters.starts][word], 2) * (here > begin)
    signs_after = capped(signs[letters.starts + letters.lengths - 1][word] - signs, 2)
    atoms = {
        "opening": letters.keys(begin, np.minimum(begin + 2, end)),
        "ending": letters.keys(np.maximum(end - 2, begin), end),
        "last": letters.keys(end - 1, end),
        "place": capped(here - begin, 9),
        "room": capped(end - here, 9),
        "after_head": head != 0,
        "before_tail": tail != 0,
        "tail": tail,
        "is_strange": is_strange,
        "strangeness": capped(np.add.reduceat(is_strange, letters.starts, dtype=np.uint32), 3)[word],
        "capitals": combine(sign, signs_before, signs_after, sign[letters.starts][word], capped(here - begin, 2)),
    }
    for table in ("stems", "trunks", "related"):
        atoms |= {f"{table}_{name}": keys for name, keys in stem_atoms(tables[table], letters, head, tail).items()}
    return Items(atoms, letters.lengths, spans={"letters": letters.runs})
