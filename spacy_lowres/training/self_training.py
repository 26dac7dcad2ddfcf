"""Adapts a trained pipeline to unlabelled text, by learning from the surest of its own output."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_lowres.errors import LowresError
from spacy_lowres.morphology.noun_classes import class_bit, without_class
from spacy_lowres.morphology.segmenter import Analysis
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.component import Component
from spacy_lowres.pipeline.lowres_tagger import LowresTagger
from spacy_lowres.pipeline.morpheme_segmenter import MorphemeSegmenter
from spacy_lowres.tagging.function_words import new_function_words
from spacy_lowres.tagging.tagger import Label
from spacy_lowres.training.gold import Word, gold_doc, gold_example

Kind = TypeVar("Kind", bound=Component)
#: Of a longer text, lines from all through it are taken.
_MOST_WORDS = 100_000
_SURE = 0.7
#: A morpheme that is found as the stem of so many different words is taken to be one.
_WORDS_PER_STEM = 3
#: Beside a labelled sentence.
_WEIGHT = 0.3


def self_train(nlp: Language, texts: list[str], labelled: Sequence[Doc] = ()) -> None:
    """Adapt the pipeline's segmenter and tagger in place. They go over the `labelled` docs again, to keep to them."""
    segmenter, tagger = _find(nlp, MorphemeSegmenter), _find(nlp, LowresTagger)
    if segmenter is None and tagger is None:
        raise LowresError("Unlabelled text can adapt a morpheme_segmenter or a lowres_tagger, and there is neither.")
    lines = [line for text in texts for line in text.splitlines()]
    step = ceil(sum(len(line.split()) for line in lines) / _MOST_WORDS)
    if not step:
        raise LowresError("The unlabelled text has no words.")
    batch = Batch(list(nlp.pipe(lines[::step])))
    words = [Word(token.text, bool(token.whitespace_)) for token in batch.tokens()]
    if segmenter is not None:
        _keep_sure_morphemes(words, batch, segmenter)
    if tagger is not None:
        _keep_sure_tags(words, batch, tagger)
    docs = [*labelled, *(gold_doc(nlp.vocab, sentence, _WEIGHT) for sentence in batch.sentences(words))]
    examples = list(map(gold_example, docs))
    if segmenter is not None:
        _go_on_learning(segmenter, examples)
        list(segmenter.pipe(example.predicted for example in examples))  # For the tagger to read.
    if tagger is not None:
        _go_on_learning(tagger, examples)


def _find(nlp: Language, kind: type[Kind]) -> Kind | None:
    return next((component for _, component in nlp.pipeline if isinstance(component, kind)), None)


def _go_on_learning(component: Component, examples: Sequence[Example]) -> None:
    if any(component.lessons(examples)):
        component.learn(examples)


def _keep_sure_morphemes(words: list[Word], batch: Batch, segmenter: MorphemeSegmenter) -> None:
    stems = Counter(stem for _, stem in {(token.lower_, token.lemma_) for token in batch.tokens()})
    for word, token, is_known in zip(words, batch.tokens(), segmenter.learner.knows(batch.words), strict=True):
        if is_known or stems[token.lemma_] >= _WORDS_PER_STEM:
            word.lemma = token.lemma_
            word.extensions = {name: token._.get(name) for name in Analysis._fields[:4]}


def _keep_sure_tags(words: list[Word], batch: Batch, tagger: LowresTagger) -> None:
    tokens = list(batch.tokens())
    tags = [without_class(token.tag_) for token in tokens]
    is_known = tagger.learner.knows(tagger.words(batch))
    function_words = new_function_words([token.lower_ for token in tokens], tags, is_known, batch.lengths)
    labels = [label for label, _ in Counter(Label(token.tag_, token.pos_) for token in tokens).most_common()]
    for word, token in zip(words, tokens, strict=True):
        if token.lower_ in function_words:
            word.tag, word.pos = _label_for(token, function_words[token.lower_], labels)
        elif token._.tag_confidence >= _SURE:
            word.tag, word.pos = token.tag_, token.pos_


def _label_for(token: Token, tag: str, labels: Iterable[Label]) -> Label:
    """The commonest label with this tag; if it has noun classes, in the one that the word's first morpheme shows."""
    shown = next(map(class_bit, token._.canonical_labels), 0)
    return max(
        (label for label in labels if without_class(label.tag) == tag), key=lambda label: class_bit(label.tag) == shown
    )
