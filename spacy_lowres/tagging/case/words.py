"""What the word model sees of words and their neighbours, in text with or without capitals and accents."""

import numpy as np

from spacy_lowres.features.keys import hash_strings, prefix_keys
from spacy_lowres.features.sequences import Lengths, sizes_of, starts
from spacy_lowres.features.templates import Atoms, Items
from spacy_lowres.features.words import capped, series
from spacy_lowres.tagging.case.listed_forms import AFFIX, ListedForms, spellings

TEMPLATES = """
    word; shape; length; readings; listed; class; stem; prefix3; suffix1; suffix2; suffix3; suffix4; suffix5
    written; written_suffix2; written_suffix3; written_suffix4; written_suffix5
    word[-1]; suffix2[-1]; readings[-1]; shape[-1]; written[-1]; word[-2]; suffix2[-2]
    word[+1]; suffix2[+1]; readings[+1]; shape[+1]; written[+1]; word[+2]; suffix2[+2]
    word suffix2[-1]; word readings[+1]; suffix2 word[-1]; shape shape[-1] shape[+1]
"""
_STEM_LETTERS = 5
_HAS_LOWER_CASE = 2


def word_atoms(listed_forms: ListedForms, words: list[str]) -> Atoms:
    """`word` and its affixes are without accents, and the `marked` ones with."""
    written, bare = spellings(words)
    forms, marked = hash_strings(bare + written).reshape(2, -1)
    # An ending never takes in the first letter, or every word in -σε would resemble the preposition σε.
    both_ends = bare + [form[:0:-1] for form in bare + written]
    beginnings, endings, marked_endings = prefix_keys(both_ends, AFFIX).reshape(3, -1, AFFIX)
    stems = beginnings[:, _STEM_LETTERS - 1]
    return {
        "word": forms,
        "characters": np.fromiter(map(_characters, words, bare), np.uint32),
        "length": capped(sizes_of(bare), 6),
        "stem": np.where(stems, stems, forms),
        "prefix3": beginnings[:, 2],
        "marked": marked,
        **listed_forms.atoms(forms, beginnings, endings),
        **series("suffix", endings[:, :5]),
        **series("marked_suffix", marked_endings[:, 1:5], first=2),
    }


def in_sentences(atoms: Atoms, lengths: Lengths) -> Items:
    """Adds `written` and `shape`: a bare vowel or a capital says nothing in a sentence that has no other kind."""
    signs = np.array([atoms["word"] != atoms["marked"], atoms["characters"] & _HAS_LOWER_CASE], np.uint32)
    has_marks, has_lower_case = np.maximum.reduceat(signs, starts(lengths), axis=1).repeat(lengths, axis=1)
    written = {name.replace("marked", "written"): atoms[name] * has_marks for name in atoms if "marked" in name}
    return Items(atoms | written | {"shape": atoms["characters"] + (has_lower_case << 8)}, lengths)


def _characters(word: str, bare: str) -> int:
    """Yes-or-no facts about its case and script, one to a bit."""
    cases = _HAS_LOWER_CASE * (word != word.upper()) + 4 * word[0].isupper()
    return 1 + cases + 8 * bare.isalpha() + 16 * bare.isascii() + 32 * word[0].isalnum()
