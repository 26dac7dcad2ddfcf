"""spaCy's own `trainable_lemmatizer` and `ner` with their default models, for timing.

They get a few steps only: their speed depends on their labels and their size, which more steps do not change.
"""

from pathlib import Path

import spacy
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_lowres.training.gold import gold_example

_SENTENCES = 1000


def train(factory: str, lang: str, docs: list[Doc], folder: Path) -> None:
    nlp = spacy.blank(lang if lang in ("mr", "el") else "xx")
    nlp.add_pipe(factory)
    examples = list(map(gold_example, docs[:_SENTENCES]))
    optimizer = nlp.initialize(lambda: examples)
    for batch in minibatch(examples, 16):
        nlp.update(batch, sgd=optimizer)
    nlp.to_disk(folder)
