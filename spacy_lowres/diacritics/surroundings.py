"""The features that tie a spelling to the words around it."""

import numpy as np

from spacy_lowres.diacritics.reading import Context
from spacy_lowres.learn.cache import RowCache
from spacy_lowres.learn.hashing import Keys, by_column, combine, hash_strings
from spacy_lowres.learn.sequences import Lengths, window

# A template joins a class of the spelling with facts about its surroundings. A fact is a neighbour's word (w),
# beginning (b), ending (e) or capital (c) with its offset, or the punctuation before (p) or after (q) it.
_CLASSES = ("spelling", "pattern", "beginning", "ending", "standing")
_TEMPLATES = {
    "spelling": """
        - c0,p0 q0 p0,q0 w-1,p0 w1,q0 w-2 w2 w-3 w3 w-2,w-1 w1,w2 w-1,w1 w-3,w-2,w-1 w1,w2,w3 w-2,w1 w-1,w2
        e-1 e1 b-1 b1 c1,q0 c-1,p0 w1,c2 w1,e2 w1,q1 e-1,w1 w-2,e-1 w-1,c1 w-3,w-2 w2,w3
    """,
    "pattern": "c0,p0 w-1,p0 w1,q0 w-2 w2 w-2,w-1 w1,w2 w-1,w1",
    "beginning": "w-1,p0 w1,q0 b-1 b1 b-2 w-2 e-1",
    "ending": "w-1 w1,q0 e-1 e1 q0",
    "standing": "c0,p0 c0,c-1,c1",
}
_REACH = 3
_KINDS = "wbecpq"


def _parse() -> tuple[np.ndarray, np.ndarray]:
    """For each template, the column of its class and the rows of its three facts; the last row is all zeros."""
    classes, facts = [], []
    for name, templates in _TEMPLATES.items():
        for template in templates.split():
            rows = [(int(f[1:]) + _REACH) * len(_KINDS) + _KINDS.index(f[0]) for f in template.split(",") if f != "-"]
            classes.append(_CLASSES.index(name))
            facts.append([*rows, -1, -1, -1][:3])
    return np.array(classes), np.array(facts).T


_CLASS_COLUMNS, _FACT_ROWS = _parse()


def _word_facts(words: list[str]) -> Keys:
    lower = [word.lower() for word in words]
    # A word all in capitals says nothing of whether it is a name, and must read the same as in lower case.
    capitals = np.array([2 + word.istitle() for word in words], np.uint32)
    return np.column_stack(
        [hash_strings(lower), hash_strings(w[:2] for w in lower), hash_strings(w[-3:] for w in lower), capitals]
    )


_cached_word_facts = RowCache(_word_facts)


def candidate_features(context: Context, items: Lengths, counts: Lengths, classes: Keys) -> Keys:
    """A row for each candidate of the words at `items`, which have `counts` candidates with these classes."""
    facts = np.column_stack([_cached_word_facts(context.words), context.before, context.after])
    near = window(facts, context.lengths, range(-_REACH, _REACH + 1), at=items)
    rows = np.zeros((len(near) * len(_KINDS) + 1, len(items)), np.uint32)
    rows[:-1] = near.transpose(0, 2, 1).reshape(len(rows) - 1, len(items))
    surroundings = by_column(combine(*rows[_FACT_ROWS]).T | 1)
    # Both sides are well stirred already, so their sum is as good a key as any.
    return surroundings.repeat(counts, axis=0) + classes[:, _CLASS_COLUMNS]
