"""`lowres_sentencizer`: sentence boundaries from punctuation and line breaks."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import IDX, PREFIX, SENT_START
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lowres.pipeline.batch_pipe import BatchPipe
from spacy_lowres.pipeline.sentences import ruled_starts
from spacy_lowres.pipeline.token_arrays import read_attributes, write_attributes

# spaCy's marks for a token that goes on with a sentence, and for one that opens it.
_MARKS = np.array([-1, 1]).astype(np.uint64)


class Sentencizer(BatchPipe):
    """Sets `is_sent_start` by the rules in `sentences.py`, where no earlier component has or `overwrite` is on."""

    def __init__(self, name: str, *, overwrite: bool = False) -> None:
        self.name = name
        self.overwrite = overwrite

    def annotate(self, docs: Sequence[Doc]) -> None:
        prefixes, offsets, present = read_attributes(docs, [PREFIX, IDX, SENT_START]).T
        marks = _MARKS.take(ruled_starts(docs, prefixes, offsets))
        write_attributes(docs, [SENT_START], marks if self.overwrite else np.where(present, present, marks))

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        scores = Scorer.score_spans(examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START"))
        del scores["sents_per_type"]
        return scores
