"""The facts by which a ranker chooses among a word's analyses.

An analysis has an item for each morpheme, and a last one for the word's end, which also has the facts of the whole.
"""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys, combine, hash_strings
from spacy_lowres.features.sequences import Lengths, flatten, numbered, positions, sizes_of, starts
from spacy_lowres.features.templates import Atoms
from spacy_lowres.features.words import capped, string_atoms
from spacy_lowres.glossing.entries import STEM, Chunk, Morpheme, Morphemes
from spacy_lowres.glossing.inventory import EDGE, END, NEW_STEM, Inventory, change_of, role
from spacy_lowres.glossing.search import Candidate
from spacy_lowres.morphology.letters import Letters

#: Offsets count words. `left2` is the two letters before a morpheme, and `right2` the two that it starts with.
TEMPLATES = """
    morpheme; gloss; morpheme piece; role uses; role spelt; kind size uses; kind spelt size
    previous morpheme; previous_role role; previous_gloss gloss; kind previous_kind links
    second_role previous_role role; usual_before role; usual_after role; stem role; role next_role size
    previous_change role change; previous_coda role change; size coda kind next_role; change coda next_role kind
    piece previous_coda kind; uses kind next_role; links role; spelt kind change
    left1 role; left2 role; left3 role; left4 right1 kind; left2 right2; left3 right3; left1 right4; left1 right1 kind
    left2 right1; left1 right2; left3 right1; left1 right3; piece kind; piece kind next_role; opening next_role; ending
    analysis; seen word_count; share word_count if share; gap word_count; rank word_count; gap is_new; parts is_new
    parts word_count; parts word_count gap; stem parts if parts
    pattern; pattern_uses is_new; pattern usual_after if pattern; glosses
    capital is_new if is_new; capital is_name if is_name
    gloss form[-1] if gloss; gloss form[+1] if gloss; gloss form[-2] if gloss; gloss form[+2] if gloss
    gloss last_gloss[-1] if gloss; gloss last_gloss[+1] if gloss; gloss last_gloss[-2] if gloss
    gloss last_gloss[+2] if gloss; gloss first_gloss[-1] if gloss; gloss first_gloss[+1] if gloss
    gloss word_stem[-1] if gloss as before; gloss word_stem[-2] if gloss as before
    gloss word_stem[-3] if gloss as before; gloss word_stem[+1] if gloss as after
    gloss word_stem[+2] if gloss as after; gloss first_gloss[-2] if gloss as agreeing
    gloss first_gloss[-3] if gloss as agreeing; gloss first_gloss[+2] if gloss as agreeing
    analysis form[-1] if analysis; analysis form[+1] if analysis; analysis last_gloss[-1] if analysis
    analysis last_gloss[+1] if analysis
"""


def word_atoms(forms: Sequence[str], likeliest: Sequence[Morphemes]) -> Atoms:
    """What a word's neighbours see of it."""
    rows = [
        (form, _gloss(morphemes[0]), " ".join(stem_of(morphemes)), _gloss(morphemes[-1]))
        for form, morphemes in zip(forms, likeliest, strict=True)
    ]
    return string_atoms(("form", "first_gloss", "word_stem", "last_gloss"), rows)


def item_atoms(inventory: Inventory, candidates: Sequence[Candidate], counts: Lengths) -> tuple[Atoms, Lengths]:
    """The atoms of the items of some words' candidates, and how many items each candidate has."""
    chunks, chunk_counts = flatten((*candidate.chunks, END) for candidate in candidates)
    distinct, numbers = numbered(chunks)
    morphemes = list(chain.from_iterable(chunk.morphemes for chunk in chunks))
    in_chunk = sizes_of([chunk.morphemes for chunk in distinct])[numbers]
    sizes = np.add.reduceat(in_chunk, starts(chunk_counts))
    # A piece is counted as the spelling of its last morpheme.
    is_written = positions(in_chunk) == in_chunk.repeat(in_chunk) - 1
    spelt = _binned([inventory.chunks[chunk] for chunk in distinct]) + 16 * np.array(list(map(_is_plain, distinct)))
    letters = sizes_of([chunk.piece for chunk in distinct])[numbers].repeat(in_chunk) * is_written
    atoms = _morpheme_atoms(inventory, morphemes, sizes) | {"spelt": spelt[numbers].repeat(in_chunk)}
    changes = hash_strings(
        ">".join(change_of(chunk.piece, chunk.morphemes[-1].form or chunk.piece)) for chunk in distinct
    )
    atoms["change"] = changes[numbers].repeat(in_chunk)
    atoms["previous_change"] = np.roll(atoms["change"], 1)
    atoms |= _letter_atoms([candidate.form for candidate in candidates], letters, sizes)
    wholes = _whole_atoms(inventory, candidates, counts, atoms, sizes)
    is_last = positions(sizes) == sizes.repeat(sizes) - 1
    atoms |= {name: values.astype(np.uint32).repeat(sizes) * is_last for name, values in wholes.items()}
    stems, stem_numbers = numbered([stem_of(candidate.morphemes) for candidate in candidates])
    rows = [(" ".join(s), inventory.usual_before.get(s, "new"), inventory.usual_after.get(s, "new")) for s in stems]
    of_stems = string_atoms(("stem", "usual_before", "usual_after"), rows)
    atoms |= {name: keys[stem_numbers].repeat(sizes) for name, keys in of_stems.items()}
    return atoms, sizes


def _morpheme_atoms(inventory: Inventory, morphemes: list[Morpheme], sizes: Lengths) -> Atoms:
    distinct, numbers = numbered(morphemes)
    rows = [
        (" ".join(m), " ".join(role(m)), _gloss(m), "new" if m is NEW_STEM else m.side, m.form[-1:]) for m in distinct
    ]
    atoms = string_atoms(("morpheme", "role", "gloss", "kind", "coda"), rows)
    atoms["uses"] = _binned([inventory.uses[morpheme] for morpheme in distinct])
    atoms = {name: values[numbers] for name, values in atoms.items()}
    # Each analysis ends with the word's edge, which thus also stands before the next.
    atoms |= {f"previous_{name}": np.roll(atoms[name], 1) for name in ("role", "gloss", "kind", "coda")}
    pairs = zip([EDGE, *morphemes], morphemes, strict=False)
    return atoms | {
        "previous": np.roll(atoms["morpheme"], 1),
        "second_role": np.roll(atoms["role"], 2) * (positions(sizes) > 0),
        "next_role": np.roll(atoms["role"], -1) * (positions(sizes) < sizes.repeat(sizes) - 1),
        "links": _binned(list(map(inventory.after.counts.get, pairs, repeat(0)))),
    }


def _letter_atoms(forms: Sequence[str], letters: Lengths, sizes: Lengths) -> Atoms:
    """From the number of letters that each item takes up."""
    distinct, numbers = numbered(forms)
    text = Letters(distinct)
    begin, end = (places[text.starts][numbers].repeat(sizes) for places in (text.begin, text.end))
    before = starts(letters)
    here = begin + before - before[starts(sizes)].repeat(sizes)
    atoms = {"piece": text.keys(here, here + letters), "size": capped(letters, 8) + 1}
    for reach in range(1, 5):
        atoms[f"left{reach}"] = text.keys(np.maximum(here - reach, begin - 1), here)
        atoms[f"right{reach}"] = text.keys(here, np.minimum(here + reach, end + 1))
    return atoms | {"opening": text.keys(begin - 1, here + letters), "ending": text.keys(here, end + 1)}


def _whole_atoms(
    inventory: Inventory, candidates: Sequence[Candidate], counts: Lengths, atoms: Atoms, sizes: Lengths
) -> Atoms:
    def joined(name: str) -> Keys:
        return np.add.reduceat(combine(atoms[name], positions(sizes).astype(np.uint32)), starts(sizes))

    seen, costs = np.array([(candidate.seen, candidate.cost) for candidate in candidates]).T
    totals = np.add.reduceat(seen, starts(counts)).repeat(counts)
    stems = [stem_of(candidate.morphemes) for candidate in candidates]
    return {
        "analysis": joined("morpheme"),
        "glosses": joined("gloss"),
        "pattern": joined("role"),
        "pattern_uses": _binned([inventory.patterns[tuple(map(role, found.morphemes))] for found in candidates]),
        "parts": sizes,
        "seen": _binned(seen),
        "word_count": _binned(totals),
        "share": np.ceil(6 * seen / np.maximum(totals, 1e-6)),
        "gap": capped(gaps(costs, counts), 10) + 1,
        "rank": capped(positions(counts), 5) + 1,
        "is_new": np.array([1 + (stem is NEW_STEM) for stem in stems]),
        "is_name": np.array([1 + (stem.gloss[:1].isupper() and not stem.gloss.isupper()) for stem in stems]),
    }


def gaps(costs: NDArray, counts: Lengths) -> NDArray:
    """How much dearer each candidate is than its word's cheapest."""
    return costs - np.minimum.reduceat(costs, starts(counts)).repeat(counts)


def stem_of(morphemes: Morphemes) -> Morpheme:
    for morpheme in morphemes:
        if morpheme.side == STEM:
            return morpheme
    return morphemes[0]


def _gloss(morpheme: Morpheme) -> str:
    """Where there are no glosses, an affix stands for itself."""
    return morpheme.gloss or role(morpheme).form


def _is_plain(chunk: Chunk) -> bool:
    return chunk.piece == chunk.morphemes[-1].form


def _binned(counts: Sequence[float] | NDArray) -> Keys:
    """A number for 0, and for 1, 2, 3 to 4, 5 to 8 and so on."""
    return capped(np.ceil(np.log2(np.maximum(counts, 0.5))) + 2, 9)
