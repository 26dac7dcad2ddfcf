"""`lowres_sentencizer`: sentence boundaries from punctuation and line breaks."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import SENT_START
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.batch_pipe import BatchPipe

_GOES_ON, _OPENS = np.uint64(2**64 - 1), np.uint64(1)  # spaCy's -1 and 1


class Sentencizer(BatchPipe):
    """Sets `is_sent_start` by the rules in `sentences.py`, where no earlier component has or `overwrite` is on."""

    def __init__(self, name: str, *, overwrite: bool = False) -> None:
        self.name = name
        self.overwrite = overwrite

    def annotate(self, docs: Sequence[Doc]) -> None:
        batch = Batch(docs)
        marks = np.where(batch.ruled_starts(), _OPENS, _GOES_ON)
        if not self.overwrite:
            np.copyto(marks, batch.sentence_marks, where=batch.sentence_marks != 0)
        batch.set_all([SENT_START], marks)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        scores = Scorer.score_spans(examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START"))
        del scores["sents_per_type"]
        return scores
