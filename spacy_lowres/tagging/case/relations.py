"""How two places in a sentence stand to each other: what lies between them, and whether they agree."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from spacy_lowres.features.keys import Keys
from spacy_lowres.features.sequences import Lengths
from spacy_lowres.features.templates import Atoms
from spacy_lowres.tagging.case.traits import TALLIES

#: A subject or an object that is fairly sure counts as this many.
SURE_COUNT = 16
_DISTANCES = np.array([0, 1, 2, 4, 8], np.uint32)


def relations(traits: Atoms) -> dict[str, Callable[[Lengths, Lengths], NDArray]]:
    """From each word's traits. A relation's value is a small number."""
    running = np.array([traits[kind] for kind in TALLIES]).cumsum(axis=1, dtype=np.uint32)
    totals = dict(zip(TALLIES, running, strict=True))

    def between(kind: str, starts: Lengths, ends: Lengths) -> Keys:
        return totals[kind].take(ends - 1, mode="clip") - totals[kind].take(starts)

    def differs(trait: str, starts: Lengths, ends: Lengths) -> NDArray:
        return traits[trait].take(starts) != traits[trait].take(ends)

    def gap(*span: Lengths) -> NDArray:
        signs = between("punctuation", *span)
        joints = (between("subordinators", *span) > 0) + 2 * (between("coordinators", *span) > 0)
        return joints + 4 * (signs > 0) + 8 * (signs > 1)

    def arguments(*span: Lengths) -> NDArray:
        """For each of subject and object: none, a doubtful one, or a sure one."""
        subjects, objects = (np.searchsorted([0, SURE_COUNT - 1], between(k, *span)) for k in ("subjects", "objects"))
        return subjects + 3 * objects

    return {
        "gap": gap,
        "arguments": arguments,
        "reach": lambda *span: np.sign(between("obstacles", *span)) + np.sign(between("breaks", *span)),
        "distance": lambda *span: _DISTANCES.searchsorted(between("words", *span)),
        "clitics": lambda *span: between("clitics", *span) > 0,
        "agrees": lambda *span: differs("number", *span) + 2 * differs("person", *span),
        "alike": lambda *span: differs("concord", *span) + 2 * differs("pos", *span),
    }
