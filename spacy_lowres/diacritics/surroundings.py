"""The features that tie a spelling to the words around it."""

import re

import numpy as np

from spacy_lowres.diacritics.reading import Context
from spacy_lowres.learn.cache import RowCache
from spacy_lowres.learn.hashing import Keys, combine, hash_strings
from spacy_lowres.learn.sequences import Lengths, window

# A template joins a class of the spelling with facts about its surroundings. A fact is a neighbour's word (w),
# beginning (b), ending (e) or capital (c) with its offset, or the punctuation before (p) or after (q) it.
# Templates marked * share their weights whatever the offset, as agreement reaches across other words.
_TEMPLATES = {
    "spelling": """
        - c0,p0 q0 p0,q0 w-1,p0 w1,q0 w-2 w2 w-3 w3 w-2,w-1 w1,w2 w-1,w1 w-3,w-2,w-1 w1,w2,w3 w-2,w1 w-1,w2
        e-1 e1 b-1 b1 c1,q0 c-1,p0 w1,c2 w1,e2 w1,q1 e-1,w1 w-1,c1
    """,
    "pattern": "c0,p0 w-1,p0 w1,q0 w-2 w2 w-2,w-1 w1,w2 w-1,w1",
    "standing": "c0,p0 c0,c-1,c1",
    # The rest are for languages whose prefixes and endings agree with other words.
    "initial": "w-1,p0 w1,q0 b-1 b1 b-2 w-2 *w-1 *w-2 *w-3 *w-4 *w-5 *w1 *w2 *b-1 *b-2 *b-3 *b-4 *b-5 *b2",
    "ending": "w-1 w1,q0 e-1 e1 q0",
}
_OFFSETS = range(-5, 4)
_KINDS = "wbecpq"


def _parse() -> tuple[np.ndarray, Keys, np.ndarray]:
    """For each template: the column of its class, its own key, and the rows of its three facts (the last is blank)."""
    classes, names, facts = [], [], []
    for column, templates in enumerate(_TEMPLATES.values()):
        for template in templates.split():
            parts = re.findall(r"(\w)(-?\d)", template)
            rows = [_OFFSETS.index(int(offset)) * len(_KINDS) + _KINDS.index(kind) for kind, offset in parts]
            classes.append(column)
            names.append(f"{column} {template[:2] if template[0] == '*' else template}")
            facts.append([*rows, -1, -1, -1][:3])
    return np.array(classes), hash_strings(names)[:, None], np.array(facts).T


_CLASS_COLUMNS, _TEMPLATE_KEYS, _FACT_ROWS = _parse()
_WITHOUT_AGREEMENT = slice(_CLASS_COLUMNS.searchsorted(list(_TEMPLATES).index("initial")))


def _word_facts(words: list[str]) -> Keys:
    lower = [word.lower() for word in words]
    # A word all in capitals says nothing of whether it is a name, and must read the same as in lower case.
    capitals = np.array([2 + word.istitle() for word in words], np.uint32)
    return np.column_stack(
        [hash_strings(lower), hash_strings(w[:2] for w in lower), hash_strings(w[-3:] for w in lower), capitals]
    )


_cached_word_facts = RowCache(_word_facts)


def candidate_features(context: Context, items: Lengths, classes: Keys, agreement: bool) -> Keys:
    """A row for each candidate, given the place of its word and its classes."""
    facts = np.column_stack([_cached_word_facts(context.words), context.before, context.after])
    near = window(facts, context.lengths, _OFFSETS, at=items)
    rows = np.zeros((len(near) * len(_KINDS) + 1, len(items)), np.uint32)
    rows[:-1] = near.transpose(0, 2, 1).reshape(len(rows) - 1, len(items))
    used = slice(None) if agreement else _WITHOUT_AGREEMENT
    return combine(classes.T[_CLASS_COLUMNS[used]] + _TEMPLATE_KEYS[used], *rows[_FACT_ROWS[:, used]]).T
