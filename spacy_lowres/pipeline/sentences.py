"""The rules that end sentences, applied to a batch of Docs."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_lowres.features.sequences import sizes_of
from spacy_lowres.pipeline.token_arrays import Attributes
from spacy_lowres.sentences import CLOSING_MARKS, later_starts

# Only a token that starts with one of these can end a sentence. 0 stands for a first character that is not on record.
_ENDINGS = "".join([CLOSING_MARKS, *filter(str.isspace, map(chr, range(0x3001)))])
_ENDING_IDS = np.array(sorted({0, *map(get_string_id, _ENDINGS)}), np.uint64)


def ruled_starts(docs: Sequence[Doc], prefixes: Attributes, offsets: Attributes) -> NDArray[np.bool_]:
    """Whether each token, white space included, opens a sentence. It takes the tokens' PREFIX and IDX."""
    opens = offsets == 0
    may_end = _ENDING_IDS.take(_ENDING_IDS.searchsorted(prefixes), mode="clip") == prefixes
    (endings,) = (may_end[:-1] > opens[1:]).nonzero()
    if len(endings):
        bounds = sizes_of(docs).cumsum()
        owners = bounds.searchsorted(endings, "right").tolist()
        for number, group in groupby(zip(owners, endings.tolist(), strict=True), itemgetter(0)):
            doc = docs[number]
            first = bounds.item(number) - len(doc)
            for start in later_starts(doc, [ending - first for _, ending in group], doc.vocab.lang):  # type: ignore[arg-type]
                opens[first + start] = True
    return opens
