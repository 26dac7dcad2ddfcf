"""The base of every component that learns: annotating, training and scoring, written once."""

import warnings
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import load_config, registry
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from spacy_lowres import bundled
from spacy_lowres.errors import LowresError
from spacy_lowres.features.collector import collector_paused
from spacy_lowres.learn.learner import Course, GradientLearner, Learner, Resources
from spacy_lowres.learn.saved import State
from spacy_lowres.learn.table import OPS
from spacy_lowres.pipeline import weights_file
from spacy_lowres.pipeline.batch_pipe import BatchPipe

AnyLearner = TypeVar("AnyLearner", bound=Learner)
Self = TypeVar("Self", bound="Component")

_WEIGHTS = "weights"
_CANNOT_GO_ON = "{} cannot go on from earlier weights. Train it on all the data."


class _Networks(Model):
    """A component's `model`. Each of its layers takes its own kind of step."""

    def finish_update(self, optimizer: Optimizer) -> None:
        for layer in self.layers:
            layer.finish_update(optimizer)


class Component(BatchPipe, TrainablePipe, Generic[AnyLearner]):  # type: ignore[misc]
    """A spaCy component around a `Learner`.

    `initialize` gathers what is counted and makes the learner's `epochs` passes. `update` takes one more step.
    """

    factory: ClassVar[str]
    learner_type: ClassVar[type]
    #: Ends the sentence "Give it ..." in the error for training data without gold.
    gold_needed: ClassVar[str]
    #: A resource that it can learn from alone.
    resource_of_lessons: ClassVar[str | None] = None
    #: The attributes that its factory sets from the config, beside `scorer`.
    option_names: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self, vocab: Vocab, name: str, learner: AnyLearner, scorer: Callable | None = None, **options: Any
    ) -> None:
        if not isinstance(learner, self.learner_type):
            raise LowresError(
                f"{self.factory} needs a {self.learner_type.__name__} as its learner, not {type(learner).__name__}."
            )
        model = _Networks(self.factory, lambda _, docs, is_train: (self.predict(docs), lambda _: []), ops=OPS)
        TrainablePipe.__init__(self, vocab, model, name)
        self.scorer, self._own_scorer = scorer or self._measured, scorer
        for option, value in options.items():
            setattr(self, option, value)
        self._seen: set[Hashable] = set()
        self._adopt(learner, is_trained=False)

    @abstractmethod
    def lessons(self, examples: Sequence[Example]) -> Iterable[Hashable]:
        """What the learner can learn from the examples' gold: nothing, where there is none."""

    @abstractmethod
    def predict(self, docs: Sequence[Doc]) -> Any:  # type: ignore[override]
        """Work out the annotations without changing the docs, which share a vocabulary, though maybe not ours."""

    @abstractmethod
    def set_annotations(self, docs: Sequence[Doc], predictions: Any) -> None: ...  # type: ignore[override]

    @abstractmethod
    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        """The scores of annotated examples, None where there is no gold."""

    def prepare(self) -> None:
        """Called whenever the weights change: the place to drop what was derived from them."""

    def default_resources(self) -> Resources:
        """What the learner gets unless `initialize` is given something else under the same key."""
        return {}

    @property
    def learner(self) -> AnyLearner:
        if not self._is_trained:
            raise LowresError(
                f"{self.name} has no weights yet. Call nlp.initialize(): with no arguments it takes the bundled "
                "weights for the language, and with examples it learns from them."
            )
        return self._learner

    @property
    def is_trainable(self) -> bool:
        return isinstance(self._learner, GradientLearner)

    def _adopt(self, learner: AnyLearner, *, is_trained: bool = True) -> None:
        self._learner, self._is_trained = learner, is_trained
        self.model.layers[:] = getattr(learner, "networks", ())
        self.prepare()

    @collector_paused()
    def annotate(self, docs: Sequence[Doc]) -> None:
        # A sourced component keeps the vocabulary of the pipeline that it came from.
        for _, run in groupby(docs, attrgetter("vocab")):
            alike = list(run)
            self.set_annotations(alike, self.predict(alike))

    def _measured(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.score")
        return self.measure(examples)

    def initialize(  # type: ignore[override]
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        resources: str | dict | None = None,
        start_from: str | None = None,
    ) -> None:
        """Learn from the examples or, given none, take the bundled weights.

        `resources` (a JSON file, or its contents) goes to the learner. `start_from` is a bundled or installed
        pipeline, or a folder, whose weights training goes on from.
        """
        examples = list(get_examples()) if get_examples else []
        is_dummy = get_examples is None or [[token.text for token in eg.reference] for eg in examples[:2]] == [[*"xyz"]]
        if is_dummy or start_from:
            self.from_bytes(self._take_weights(start_from or self.vocab.lang, nlp))
        else:
            self._adopt(self._learner.untrained(), is_trained=False)
        given: Any = srsly.read_json(resources) if isinstance(resources, str) else resources
        if not is_dummy:
            self._learn(examples, nlp=nlp, resources=given)
        elif given:
            self._learner.add_resources(given)
            self._adopt(self._learner)

    def learn(self, examples: Sequence[Example], *, nlp: Language | None = None) -> None:
        """The quick fit, going on from any weights that it has. `nlp` lets it see what earlier components find."""
        if getattr(self._learner, "epochs", None) == 0:  # It was left to spaCy's loop, but there is none now.
            contents, usual = self._contents(), type(self._learner).epochs  # type: ignore[attr-defined]
            self._learner = replace(self._learner, epochs=usual)  # type: ignore[call-arg]
            self._take_contents(contents, self.name)
        self._learn(examples, nlp=nlp)

    def _learn(
        self, examples: Sequence[Example], *, nlp: Language | None = None, resources: Resources | None = None
    ) -> None:
        if nlp is not None:
            self._check_gold_is_whole(examples, nlp)
        if not (lessons := list(self.lessons(examples))) and self.resource_of_lessons not in (resources or ()):
            raise LowresError(self._nothing_to_learn())
        self._fit(lessons, {**self.default_resources(), **(resources or {})}, nlp)
        self._seen = set() if self.is_trainable else set(map(self._learner.identity, lessons))

    def correct(self, examples: Sequence[Example]) -> None:
        """Learn a few examples by heart, and change as little else as can be."""
        if not isinstance(learner := self.learner, GradientLearner):
            raise LowresError(_CANNOT_GO_ON.format(type(learner).__name__))
        learner.correct(list(self.lessons(examples)))
        self.from_bytes(self.to_bytes())  # Later training is not to be held back as these steps were.

    def _fit(self, lessons: list, resources: Resources, nlp: Language | None) -> None:
        self._learner.fit(lessons, resources)
        self._adopt(self._learner)

    def _nothing_to_learn(self) -> str:
        return f"The training data has nothing for {self.name} to learn. Give it {self.gold_needed}."

    def _check_gold_is_whole(self, examples: Sequence[Example], nlp: Language) -> None:
        """spaCy's corpus reader drops the extension values of each doc that it cuts into sentences."""
        config = nlp.config.interpolate()
        corpus = config["corpora"].get(config["training"]["train_corpus"].removeprefix("corpora."))
        if isinstance(corpus, dict) and (settings := list(filter(corpus.get, ("max_length", "gold_preproc")))):
            cut = [example for example in examples if not example.reference.user_data]
            if cut and not any(self.lessons(cut)):
                raise LowresError(
                    f"{len(cut)} training examples have no gold for {self.name}: {' and '.join(settings)} drops the "
                    "values in token._. Set max_length = 0 and gold_preproc = false for the corpus."
                )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples, losses = list(examples), {} if losses is None else losses
        if not self._is_trained:
            self._learn(examples)
        learner, lessons = self._learner, list(self.lessons(examples))
        if isinstance(learner, GradientLearner):
            homework = learner.homework(lessons)
            for network in homework:
                network.rng = np.random.default_rng(np.random.randint(2**31))  # So that spaCy's seed holds.
            losses[self.name] = losses.get(self.name, 0.0) + self._backprop(examples, homework, drop)
            self._check_for_gold(examples, has_gold=bool(lessons))
            if sgd:
                self.finish_update(sgd)
        elif not self._seen.issuperset(map(learner.identity, lessons)):
            raise LowresError(_CANNOT_GO_ON.format(type(learner).__name__))
        return losses

    def _backprop(self, examples: Sequence[Example], homework: Course, drop: float) -> float:
        self.prepare()
        return sum(network.backprop(exercises, drop)[0] for network, exercises in homework.items())

    def _check_for_gold(self, examples: Sequence[Example], *, has_gold: bool) -> None:
        """A sourced component sees its data only here. One batch may hold only the gold of other components."""
        if has_gold or not examples or self.learner.has_studied:  # type: ignore[attr-defined]
            return
        kinds = ("TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB")
        golds = [example.reference for example in examples]
        if not any(doc.user_data or doc.cats or doc.spans or any(map(doc.has_annotation, kinds)) for doc in golds):
            raise LowresError(self._nothing_to_learn())
        warnings.warn(f"{self.name} has met no gold so far. It needs {self.gold_needed}.", stacklevel=2)

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)
        self._learner.forget_derived()
        self.prepare()

    def _take_weights(self, pipeline: str, nlp: Language | None) -> bytes:
        folder = bundled.folder_of(pipeline) or Path(pipeline)
        for name in (self.factory, self.name):
            if (folder / name / _WEIGHTS).is_file():
                if nlp is not None:
                    self._take_learner(load_config(folder / "config.cfg")["components"][name]["learner"], nlp)
                return (folder / name / _WEIGHTS).read_bytes()
        having = [name for name in bundled.names() if (bundled.path(name) / self.factory).is_dir()]
        raise LowresError(
            f"There are no {self.factory} weights for {pipeline!r} (bundled: {', '.join(having)}). Train your own with "
            "`spacy-lowres train`, or pass examples to nlp.initialize()."
        )

    def _take_learner(self, settings: dict[str, Any], nlp: Language) -> None:
        """The factory's default learner gives way to the one that made the weights, in the saved config too."""
        config, default = nlp.get_pipe_config(self.name), nlp.get_pipe_meta(self.name).default_config or {}
        if config["learner"]["@misc"] == default["learner"]["@misc"] != settings["@misc"]:
            usual = type(self._learner)().settings()
            chosen = {name: value for name, value in self._learner.settings().items() if value != usual[name]}
            theirs = {name: value for name, value in settings.items() if (name, value) != ("epochs", 0)}
            config["learner"] = theirs | chosen
            self._adopt(registry.resolve({"learner": config["learner"]})["learner"], is_trained=False)

    def _contents(self) -> State:
        return {"learner": self._learner.name, "state": self._learner.to_state() if self._is_trained else None}

    def _take_contents(self, contents: State, origin: str) -> None:
        learner, state = self._learner.untrained(), contents["state"]
        if state is not None:
            if contents["learner"] != learner.name:
                raise LowresError(
                    f"The weights in {origin} belong to the learner {contents['learner']}, but the config names "
                    f"{learner.name}. Name the same learner, or train the new one."
                )
            learner.load_state(state)
        self._seen = set()
        self._adopt(learner, is_trained=state is not None)

    def _load(self: Self, data: bytes, origin: str) -> Self:
        with weights_file.reporting_damage(origin):
            self._take_contents(weights_file.decode(data, origin, type(self._learner)), origin)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return weights_file.encode(self._contents())

    def from_bytes(self: Self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(data, f"the data for {self.name}")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _WEIGHTS).write_bytes(data)

    def from_disk(self: Self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path, _WEIGHTS)
        return self._load(file.read_bytes() if file.is_file() else b"", str(file))

    def options(self) -> dict[str, Any]:
        """The keyword arguments that the component was made with."""
        return {name: getattr(self, name) for name in self.option_names} | {"scorer": self._own_scorer}

    def __reduce__(self) -> tuple:
        make_learner = partial(type(self._learner), **self._learner.settings())
        return _rebuild, (type(self), self.vocab, self.name, make_learner, self.options(), self.to_bytes())


def _rebuild(cls: type[Self], vocab: Vocab, name: str, make_learner: Callable, options: dict, data: bytes) -> Self:
    return cls(vocab, name, make_learner(), **options).from_bytes(data)
