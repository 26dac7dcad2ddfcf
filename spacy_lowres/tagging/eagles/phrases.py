"""What the tagger sees of a Māori word and of its place in the phrase."""

import numpy as np

from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Lengths, starts, window
from spacy_lowres.features.templates import EDGE, Atoms
from spacy_lowres.features.words import shape
from spacy_lowres.tagging.eagles.word_classes import Entry

TEMPLATES = """
    form; role; bare; kind; shape; suffix2; suffix3; suffix4; prefix3; prefix5; form has_marks
    left; left left2; left left2 role[-3]; role[+1]; role[+1] role[+2]; form_before; form[+1]
    kind left; kind role[+1]; kind left left2; kind shape
    form left; form role[+1]; form left left2; form role[+1] role[+2]; form form_before; form form[+1]; form governor
    shape left; shape role[+1]; shape shape[-1] shape[+1]; shape opener; shape before_name
    shape before_name next_content; role left role[+1]; role governor role[+1]
"""
#: The last five are for content words only.
WORD_ATOMS = "form function governs able plain_role plain_content marked role bare kind shape".split()  # noqa: SIM905
WORD_ATOMS += ["suffix2", "suffix3", "suffix4", "prefix3", "prefix5"]

# After these, a later te may open a verb phrase: ka taea e ia te haere.
_ABILITY = ("taea", "āhei")
# Until an i or a pause, these tell whether an i or e is a preposition: nā Mere i tuhi, mā Mere e tuhi.
_GOVERNORS = {
    **{word: word for word in (*_ABILITY, "nō", "kaua", "kore", "i", ",", ";", ":")},
    **dict.fromkeys(["nā", "nāku", "nāu", "nāna"], "nā"),
    **dict.fromkeys(["mā", "māku", "māu", "māna"], "mā"),
    **dict.fromkeys(["kāore", "kāre", "kāhore", "kīhai", "horekau"], "not"),
}
_I, _TE, _NOT, _VERBAL_TE = hash_strings(["i", "te", "not", "verbal te"])
_PROGRESSIVE = hash_strings(["kei", "kai"])
_PREPOSITIONS = hash_strings(["e", "i", "ki", "o", "a", "me", "mā", "mō", "nā", "nō", "ko"])


def word_facts(word: str, form: str, entry: Entry) -> list[str]:
    """In the order of `WORD_ATOMS`. A plain word is one without a capital."""
    bare, has_capital = strip_marks(form), word[0].isupper()
    function = entry.role if entry.is_function_word else ""
    role, standard = function or entry.role + "^" * has_capital, function or form
    facts = [form, function, _GOVERNORS.get(standard, ""), "able" * (standard in _ABILITY)]
    facts += "" if has_capital else role, "" if has_capital or function else bare, "marked" * (bare != form)
    facts += role, bare, entry.kind, shape(word)
    return facts if function else [*facts, bare[-2:], bare[-3:], bare[-4:], bare[:3], bare[:5]]


def phrase_atoms(atoms: Atoms, lengths: Lengths) -> Atoms:
    """`left` and `left2` are the roles of the two words before."""
    left3, left2, left = window(atoms["role"], lengths, [-3, -2, -1], EDGE)
    (form_before,) = window(atoms["form"], lengths, [-1], EDGE)
    opener, governor, able, before_name = (
        _latest(atoms[name], lengths) for name in ("function", "governs", "able", "plain_role")
    )
    # A te that tends to open a verb phrase: kei te haere, kāore i te haere, taea te haere.
    i_is_tense = (left3 == EDGE) | (window(governor, lengths, [-2])[0] == _NOT)
    is_progressive = (left2[:, None] == _PROGRESSIVE).any(axis=1) | ((left2 == _I) & i_is_tense)
    is_infinitive = (able != EDGE) & (left2[:, None] != _PREPOSITIONS).all(axis=1)
    after_verbal_te = (left == _TE) & (is_progressive | is_infinitive)
    # These frames look alike, so that each teaches the others, and unlike an article's.
    frame = {"left": left, "left2": left2, "form_before": form_before, "opener": opener, "governor": governor}
    for keys in frame.values():
        keys[after_verbal_te] = _VERBAL_TE
    return frame | {
        "before_name": before_name,
        "next_content": _latest(atoms["plain_content"][::-1], lengths[::-1])[::-1],
        # In a sentence that has macrons, a word without them means what it says: aku is not āku.
        "has_marks": np.maximum.reduceat(atoms["marked"], starts(lengths)).repeat(lengths),
    }


def _latest(keys: Keys, lengths: Lengths) -> Keys:
    """For each word, the last key before it in its sentence that is not absent, or else `EDGE`."""
    (before,) = window(keys, lengths, [-1], EDGE)
    return before[np.maximum.accumulate(np.arange(len(keys)) * (before != 0))]
