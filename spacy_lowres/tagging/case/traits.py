"""What matters about an analysis when reading a clause, in Universal Dependencies' terms alone."""

from collections.abc import Callable, Sequence

import numpy as np

from spacy_lowres.features.keys import Keys, hash_strings
from spacy_lowres.tagging.case.analyser import Morphosyntax

_EDGE = Morphosyntax("EDGE")


def _is_verb(word: Morphosyntax) -> bool:
    return not word.case and (word.pos == "VERB" or (word.pos == "AUX" and bool(word.person or word.verb_form)))


def _is_filler(word: Morphosyntax) -> bool:
    """Whether it may stand between a phrase and what governs it."""
    return (
        word.pos == "ADV" or word.case == "Gen" or (not word.case and word.pos in ("NOUN", "PROPN", "NUM", "X", "SYM"))
    )


def _is_particle(word: Morphosyntax) -> bool:
    """Whether it may lean on the verb that follows."""
    is_clitic = word.pos == "PRON" and bool(word.person) and word.case != "Nom"
    return is_clitic or (word.pos in ("AUX", "PART", "ADV") and not _is_verb(word))


#: Values that features can name.
VALUES: dict[str, Callable[[Morphosyntax], str]] = {
    "analysis": lambda word: "|".join(word[: Morphosyntax._fields.index("tense")]),
    "pos": lambda word: word.pos,
    "case": lambda word: word.case,
    "number": lambda word: word.number,
    "tag": lambda word: word.pos + word.case,
    "concord": lambda word: word.gender + word.number,
    "agreement": lambda word: word.case and word.case + word.gender + word.number,
    "verb_kind": lambda word: word.pos + word.voice + word.verb_form + word.mood,
    "person": lambda word: word.person if word.person in ("1", "2") else "",
}
#: Kinds of word that can be looked for on either side. The edge of a sentence is of every kind.
LANDMARKS: dict[str, Callable[[Morphosyntax], bool]] = {
    "verb": _is_verb,
    "finite": lambda word: _is_verb(word) and bool(word.person or word.verb_form == "Fin"),
    "clause_edge": lambda word: _is_verb(word) or word.pos == "SCONJ",
    "solid": lambda word: not _is_filler(word),
    "stressed": lambda word: not _is_particle(word),
    "numbered": lambda word: bool(word.number),
    "cased": lambda word: bool(word.case),
    "argument": lambda word: word.case not in ("", "Gen"),
    "linking": lambda word: bool(word.case) or not _is_filler(word),
    "addressing": lambda word: word.person == "2",
}
#: Kinds of word that are counted between two places.
TALLIES: dict[str, Callable[[Morphosyntax], bool]] = {
    "subjects": lambda word: word.case == "Nom",
    "objects": lambda word: word.case == "Acc",
    "clitics": lambda word: word.case == "Acc" and _is_particle(word),
    "obstacles": lambda word: not (_is_filler(word) or _is_particle(word)),
    "words": lambda word: True,
    "breaks": lambda word: word.pos in ("SCONJ", "CCONJ", "PUNCT"),
    "subordinators": lambda word: word.pos == "SCONJ",
    "coordinators": lambda word: word.pos == "CCONJ",
    "punctuation": lambda word: word.pos == "PUNCT",
}
FLAGS: dict[str, Callable[[Morphosyntax], int]] = {
    "is_adposition": lambda word: word.pos == "ADP",
    "is_verb": _is_verb,
    # Two words are in different phrases if the first one's `ends` and the second one's `begins` have a bit in common.
    "ends": lambda word: 1 if word.pos in ("NOUN", "PROPN") else 3 * (word.pos == "PRON"),
    "begins": lambda word: 2 + (word.pos in ("DET", "ADP", "PRON")),
}
NAMES = (*VALUES, *LANDMARKS, *TALLIES, *FLAGS)


def trait_table(analyses: Sequence[Morphosyntax]) -> Keys:
    """A row for each of `NAMES`, and a column for each analysis and then one for the edge of a sentence."""
    words = [*analyses, _EDGE]
    return np.array(
        [
            *(hash_strings(map(value, words)) for value in VALUES.values()),
            *([*map(test, analyses), True] for test in LANDMARKS.values()),
            *(list(map(test, words)) for test in (*TALLIES.values(), *FLAGS.values())),
        ],
        np.uint32,
    )
