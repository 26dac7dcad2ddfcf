"""What the components that give each word a label share: its spaCy attributes, and an optional `tok2vec`."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Linear, Model, set_dropout_rate, to_numpy

from spacy_lowres.errors import LowresError
from spacy_lowres.features.sequences import Floats, Lengths, ranges, sizes_of, split, starts
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.learner import Course, Resources
from spacy_lowres.learn.saved import State
from spacy_lowres.learn.table import OPS, padded
from spacy_lowres.pipeline.batch import Batch
from spacy_lowres.pipeline.component import AnyLearner, Component
from spacy_lowres.pipeline.token_arrays import Attributes


class WordTagger(Component[AnyLearner]):
    """A linear layer turns each token's vector into scores, which add to those of the learner's features.

    That layer starts at zero, and it and the `tok2vec` learn in spaCy's loop only, by its optimizer.
    """

    option_names: ClassVar[tuple[str, ...]] = ("tok2vec",)
    _head: Model | None = None
    _known_attributes: tuple = (None, None)

    @property
    def tok2vec(self) -> Model | None:
        """Kept in the model alone, where `replace_listeners` swaps it."""
        return self.model.get_ref("tok2vec") if self.model.has_ref("tok2vec") else None

    @tok2vec.setter
    def tok2vec(self, layer: Model | None) -> None:
        if layer is not None:
            self.model.layers.append(layer)
            self.model.set_ref("tok2vec", layer)

    @abstractmethod
    def lessons_by_sentence(self, batch: Batch, examples: Sequence[Example]) -> Iterable[Any]:
        """For each sentence in the batch of the examples' gold, a lesson or None."""

    @abstractmethod
    def label_attributes(self, vocab: Vocab) -> list[tuple[int, ...]]:
        """The spaCy attributes of each label, whose strings it adds to the vocabulary."""

    def lessons(self, examples: Sequence[Example]) -> Iterable[Any]:
        return filter(None, self.lessons_by_sentence(Batch([example.reference for example in examples]), examples))

    def attributes(self, vocab: Vocab) -> Attributes:
        known_for, attributes = self._known_attributes
        if known_for is not vocab:
            attributes = np.array(self.label_attributes(vocab), np.uint64)
            # Strings that are added in a memory zone are freed as it closes.
            if not vocab.in_memory_zone:  # type: ignore[attr-defined]
                self._known_attributes = vocab, attributes
        return attributes

    def prepare(self) -> None:
        self._known_attributes = None, None

    def _adopt(self, learner: AnyLearner, *, is_trained: bool = True) -> None:
        super()._adopt(learner, is_trained=is_trained)
        self.attributes(self.vocab)
        if self.tok2vec is not None:
            if not getattr(learner, "takes_offsets", False):
                raise LowresError(f"{learner.name} cannot use a tok2vec.")
            self._set_head(self._head if is_trained else None)

    def _set_head(self, head: Model | None) -> None:
        self._head = head
        self.model.layers[:] = filter(None, [*self._learner.networks, self.tok2vec, head])  # type: ignore[attr-defined]

    def _learn(
        self, examples: Sequence[Example], *, nlp: Language | None = None, resources: Resources | None = None
    ) -> None:
        if self.tok2vec is not None and self._head is None:
            self.tok2vec.initialize(X=[example.predicted for example in examples[:10]])
        super()._learn(examples, nlp=nlp, resources=resources)

    def offsets(self, batch: Batch) -> dict[str, Floats]:
        """The keyword argument, if any, that gives a learner's `predict` the scores from the token vectors."""
        if self.tok2vec is None or self._head is None or not batch.words:
            return {}
        vectors = np.vstack(list(map(to_numpy, self.tok2vec.predict(list(filter(len, batch.docs))))))
        return {"offsets": self._fitted_head(vectors).predict(batch.of_words(vectors))}

    def _fitted_head(self, vectors: Floats) -> Model:
        """With a row for each label, since a later batch can bring new ones."""
        count = len(self._learner.networks[0].bias)  # type: ignore[attr-defined]
        if self._head is None or self._head.get_dim("nO") != count:
            weights = _weights(self._head) or {"W": vectors[:0], "b": np.zeros(0, np.float32)}
            self._set_head(_linear({name: padded(old, (count, *old.shape[1:])) for name, old in weights.items()}))
        return self._head  # type: ignore[return-value]

    def _backprop(self, examples: Sequence[Example], homework: Course, drop: float) -> float:
        if self.tok2vec is None or not any(len(example.predicted) for example in examples):
            return super()._backprop(examples, homework, drop)
        set_dropout_rate(self.tok2vec, drop)
        by_doc, backprop_vectors = self.tok2vec.begin_update([example.predicted for example in examples])
        vectors = np.vstack(list(map(to_numpy, by_doc)))
        d_vectors, loss = np.zeros_like(vectors), 0.0
        if homework:
            network = self._learner.networks[0]  # type: ignore[attr-defined]
            exercises = homework.pop(network)
            tokens = self._tokens_of(exercises, examples)
            exercises.offsets, backprop_head = self._fitted_head(vectors).begin_update(vectors[tokens])
            loss, d_scores = network.backprop(exercises, drop)
            np.add.at(d_vectors, tokens, backprop_head(np.vstack(d_scores)))
        # Even with no gold, as a shared tok2vec learns only once its last listener has answered.
        backprop_vectors(list(map(self.tok2vec.ops.asarray, split(d_vectors, sizes_of(by_doc)))))
        return loss + super()._backprop(examples, homework, drop)

    def _tokens_of(self, exercises: Exercises, examples: Sequence[Example]) -> Lengths:
        """For each word in the exercises, the place of its first token among all the examples' predicted ones."""
        batch, firsts = Batch([example.reference for example in examples]), []
        for example, start in zip(examples, starts(sizes_of([example.predicted for example in examples])), strict=True):
            aligned = example.alignment.y2x
            firsts.append(start + np.append(aligned.data, np.int32(0))[starts(aligned.lengths)])
        lesson_starts = starts(batch.lengths)[list(map(bool, self.lessons_by_sentence(batch, examples)))]
        return batch.of_words(np.concatenate(firsts))[ranges(lesson_starts[exercises.lessons], exercises.lengths)]

    def _contents(self) -> State:
        if self.tok2vec is None or not self._is_trained:
            return super()._contents()
        return super()._contents() | {"tok2vec": {"model": self.tok2vec.to_bytes(), "head": _weights(self._head)}}

    def _take_contents(self, contents: State, origin: str) -> None:
        saved, self._head = contents.get("tok2vec"), None
        if saved and self.tok2vec is None:
            raise LowresError(f"The weights in {origin} were learned with a tok2vec, but the config gives none.")
        if saved and self.tok2vec is not None:
            try:
                self.tok2vec.from_bytes(saved["model"])
            except ValueError as error:
                raise LowresError(f"The weights in {origin} are for another tok2vec than the config gives.") from error
            self._head = _linear(saved["head"]) if saved["head"] else None
        elif contents["state"] and self.tok2vec is not None:
            self.tok2vec.initialize()
        super()._take_contents(contents, origin)


def _weights(head: Model | None) -> dict[str, Any]:
    return {name: head.get_param(name) for name in head.param_names} if head else {}


def _linear(weights: dict[str, Floats]) -> Model:
    layer = Linear(*weights["W"].shape)
    layer.ops = OPS
    for name, values in weights.items():
        layer.set_param(name, values.copy())
    return layer
