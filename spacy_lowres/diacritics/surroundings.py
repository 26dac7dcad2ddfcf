"""The features that tie a spelling to the words around it."""

import re
from itertools import chain

import numpy as np

from spacy_lowres.diacritics.reading import Context
from spacy_lowres.features.cache import RowCache
from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.features.sequences import Lengths
from spacy_lowres.learn.joiner import Joiner, SpacedKeys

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
_REACH = 5
_KINDS = "wbecpq"


class _Plan:
    """Works out the features of some templates at once."""

    def __init__(self, n_classes: int) -> None:
        templates = [(row, one) for row, some in enumerate([*_TEMPLATES.values()][:n_classes]) for one in some.split()]
        facts = [[(_KINDS.index(kind), int(at)) for kind, at in re.findall(r"(\w)(-?\d)", one)] for _, one in templates]
        distinct = list(dict.fromkeys(chain.from_iterable(facts)))
        self._kinds, self._offsets = np.array(distinct).T[:, :, None]
        names = hash_strings(f"{row} {one[:2] if one[0] == '*' else one}" for row, one in templates)
        self._joiner = Joiner(
            [
                [len(distinct) + row, *map(distinct.index, some)]
                for (row, _), some in zip(templates, facts, strict=True)
            ],
            names,
        )

    def __call__(self, facts: SpacedKeys, items: Lengths, classes: Keys) -> Keys:
        return self._joiner(np.concatenate([facts.near(self._kinds, self._offsets, items), classes.T]))


_WITH_AGREEMENT, _WITHOUT_AGREEMENT = _Plan(len(_TEMPLATES)), _Plan(list(_TEMPLATES).index("initial"))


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
    word_facts = _cached_word_facts(context.forms).T.take(context.numbers, axis=1)
    facts = np.concatenate([word_facts, [context.before, context.after]])
    plan = _WITH_AGREEMENT if agreement else _WITHOUT_AGREEMENT
    return plan(SpacedKeys(facts, context.lengths, _REACH), items, classes)
