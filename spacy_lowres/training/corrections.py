"""Teaching a pipeline a few sentences of its own language, so that all else stays as it is."""

import json
from collections.abc import Callable, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lowres import bundled
from spacy_lowres.errors import LowresError
from spacy_lowres.pipeline.component import Component
from spacy_lowres.training.custom import COMPONENTS, no_component
from spacy_lowres.training.gold import gold_example, without_entity_tags
from spacy_lowres.training.kinds import Task

_FEW_TOKENS, _MOST_TOKENS = 1_000, 25_000
#: Any of these corrects whichever tagger a pipeline has.
_TAGGING = (Task.TAGGER, Task.CASE, Task.EAGLES)


def language_is_same(start: str, blank: Language) -> bool:
    """Whether the pipeline is for the language of a `custom.blank` one, and so is to be corrected, not adapted."""
    folder = bundled.folder_of(start)
    try:
        meta = json.loads((folder / "meta.json").read_bytes()) if folder else {}
    except (OSError, ValueError):
        return False  # Loading it will name the damaged file.
    return meta.get("lang") == blank.lang and (
        blank.lang != "xx" or meta.get("language_code") == blank.meta["language_code"]
    )


def corrected(start: str, docs: Sequence[Doc], task: Task | None = None) -> Language:
    """The whole pipeline, in which each of our components has learned whatever gold the docs hold for it.

    The docs keep a vocabulary of their own, so their text does not linger in the pipeline's.
    """
    nlp = bundled.load(start)
    if task in COMPONENTS and task not in _TAGGING and COMPONENTS[task] not in nlp.pipe_factories.values():
        raise no_component(start, COMPONENTS[task], nlp)
    examples = list(map(gold_example, without_entity_tags(nlp, docs)))
    taught = [one for _, one in nlp.pipeline if isinstance(one, Component) and any(one.lessons(examples))]
    if not taught:
        raise LowresError(f"These files have no gold for any of {start}'s components: {', '.join(nlp.pipe_names)}.")
    for name, component in nlp.pipeline:
        if isinstance(component, Component):
            if component in taught and _are_corrections(component, examples):
                component.correct(examples)
            elif component in taught:
                component.learn(examples, nlp=nlp)
            nlp.config["initialize"]["components"][name] = {"start_from": start}
        # A later component learns from what it will be given.
        examples = _annotated(component, examples)
    nlp.meta.update(name="custom", description=f"{nlp.meta['description']} With corrections.".lstrip(), test_scores={})
    return nlp


def _are_corrections(component: Component, examples: Sequence[Example]) -> bool:
    """Rather than a corpus, which is large or labelled in another way, and which all of the weights learn from."""
    if not _FEW_TOKENS < (size := sum(map(len, examples))) <= _MOST_TOKENS:
        return size <= _FEW_TOKENS
    measured = component.measure(_annotated(component, examples)).items()
    return next((score for name, score in measured if name.endswith("_acc") and score is not None), 1) > 0.5


def _annotated(component: Callable[[Doc], Doc], examples: Sequence[Example]) -> list[Example]:
    return [Example(component(example.predicted.copy()), example.reference) for example in examples]
