"""Scoring a pipeline on gold tokens."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lowres.pipeline.component import Component
from spacy_lowres.training.gold import gold_example, without_entity_tags


def annotated(nlp: Language, docs: Sequence[Doc]) -> list[Example]:
    """The pipeline's output for the gold docs' words, beside the gold."""
    examples = [gold_example(doc) for doc in without_entity_tags(nlp, docs)]
    for example, predicted in zip(examples, nlp.pipe(example.predicted for example in examples), strict=True):
        example.predicted = predicted
    return examples


def scores(nlp: Language, examples: Sequence[Example]) -> dict[str, Any]:
    """What our components score on annotated examples, leaving out whatever has no gold."""
    measured = (component.score(examples) for _, component in nlp.pipeline if isinstance(component, Component))
    return {name: score for found in measured for name, score in found.items() if score not in (None, {})}
