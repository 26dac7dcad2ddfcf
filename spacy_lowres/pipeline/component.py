"""The base of every component that learns: annotating, training, scoring and saving, written once."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import load_config, registry
from spacy.vocab import Vocab

from spacy_lowres import bundled
from spacy_lowres.errors import LowresError
from spacy_lowres.learn.learner import Learner, Resources
from spacy_lowres.pipeline import weights_file
from spacy_lowres.pipeline.batch_pipe import BatchPipe

AnyLearner = TypeVar("AnyLearner", bound=Learner)
Self = TypeVar("Self", bound="Component")

_WEIGHTS = "weights"


class Component(BatchPipe, Generic[AnyLearner]):
    """A spaCy component around a `Learner`.

    Learners see their whole corpus at once, so `initialize` does the learning. `update` only collects the examples
    that are new to the component (as when it is sourced, resumed, or fed a stream), and they are learned before it
    next predicts or is saved.
    """

    factory: ClassVar[str]
    learner_type: ClassVar[type]
    #: Ends the sentence "Give it ..." in the error for training data without gold.
    gold_needed: ClassVar[str]
    #: The attributes that its factory sets from the config.
    option_names: ClassVar[tuple[str, ...]] = ()

    # spaCy calls `update` only on a trainable component that has a `model`.
    is_trainable = True
    model = None

    def __init__(self, vocab: Vocab, name: str, learner: AnyLearner, **options: bool) -> None:
        if not isinstance(learner, self.learner_type):
            raise LowresError(
                f"{self.factory} needs a {self.learner_type.__name__} as its learner, not {type(learner).__name__}."
            )
        self.vocab = vocab
        self.name = name
        self._learner = learner
        vars(self).update(options)
        self._reset(None)

    def _reset(self, start: bytes | None) -> None:
        self._start = start
        self._lessons: list[Hashable] = []
        self._seen: set[Hashable] = set()
        self._resources: Resources = {}
        self._latest_batch: list[Doc] = []
        self._twin: Component | None = None
        self._trained = self._stale = False

    @abstractmethod
    def lessons(self, examples: Sequence[Example]) -> Iterable[Hashable]:
        """What the learner can learn from the examples' gold: nothing, where there is none."""

    @abstractmethod
    def predict(self, docs: Sequence[Doc]) -> Any:
        """Work out the annotations without changing the docs."""

    @abstractmethod
    def set_annotations(self, docs: Sequence[Doc], predictions: Any) -> None: ...

    @abstractmethod
    def measure(self, examples: Sequence[Example]) -> dict[str, Any]:
        """The scores of annotated examples, None where there is no gold."""

    def prepare(self, learner: AnyLearner) -> None:
        """Called whenever the weights change: the place to add labels to the vocabulary."""

    def default_resources(self) -> Resources:
        """What the learner gets unless `initialize` is given something else under the same key."""
        return {}

    def rehearse_upstream(self, examples: Sequence[Example], nlp: Language) -> None:
        """Called before learning, as spaCy runs no earlier component then: the place to get their predictions."""

    @property
    def learner(self) -> AnyLearner:
        if self._stale:
            self._learn()
        if not self._trained:
            raise LowresError(
                f"{self.name} has no weights yet. Call nlp.initialize(): with no arguments it takes the bundled "
                "weights for the language, and with examples it learns from them."
            )
        return self._learner

    def annotate(self, docs: Sequence[Doc]) -> None:
        for vocab, run in groupby(docs, attrgetter("vocab")):
            alike = list(run)
            annotator = self if vocab is self.vocab and not self._stale else self._annotator_for(alike[0])
            annotator.set_annotations(alike, annotator.predict(alike))

    def _annotator_for(self, doc: Doc) -> "Component":
        """A twin that puts its strings in the doc's vocabulary, as `add_pipe(source=...)` leaves ours the source's."""
        # An annotating component runs on each training batch. To learn everything again each time would be quadratic.
        is_training = self._trained and any(doc is latest for latest in self._latest_batch)
        learner = self._learner if is_training else self.learner
        twin = self._twin
        if not (twin and twin.vocab is doc.vocab and twin._learner is learner and twin.options() == self.options()):
            twin = self._copy(vocab=doc.vocab, _twin=None, _stale=False)
            twin._adopt(learner)
            self._twin = twin
        return twin

    def _copy(self: Self, **changes: Any) -> Self:
        """A copy that shares the weights, which `copy.copy` would save and load again."""
        other = type(self).__new__(type(self))
        vars(other).update(vars(self), **changes)
        other.name = self.name
        return other

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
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
        if get_examples is None or _is_spacys_dummy(examples):
            self.from_bytes(self._take_weights(start_from or self.vocab.lang, nlp))
            return
        self._reset(self._take_weights(start_from, nlp) if start_from else None)
        self._resources = dict(srsly.read_json(resources) if isinstance(resources, str) else resources or {})  # type: ignore[arg-type]
        if nlp is not None:
            self._check_gold_is_whole(examples, nlp)
            self.rehearse_upstream(examples, nlp)
        self._lessons = list(self.lessons(examples))
        self._seen = set(map(self.fingerprint, self._lessons))
        self._learn()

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

    def update(self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **_: Any) -> dict:
        examples = list(examples)
        self._latest_batch = [example.predicted for example in examples]
        new = [lesson for lesson in self.lessons(examples) if self.fingerprint(lesson) not in self._seen]
        self._lessons += new
        self._seen.update(map(self.fingerprint, new))
        # With no gold so far, `_learn` reports that, at the latest when the pipeline is evaluated or saved.
        self._stale = self._stale or bool(new) or not self._lessons
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        return losses

    def finish_update(self, sgd: Any) -> None:
        """Learners bring their own optimizer."""

    def fingerprint(self, lesson: Any) -> Hashable:
        """What makes a lesson the same one when it comes round again."""
        return lesson

    def _learn(self) -> None:
        if not self._lessons:
            self._stale = False
            raise LowresError(f"The training data has nothing for {self.name} to learn. Give it {self.gold_needed}.")
        learner = self._read(self._start, self.name) if self._start else None
        learner = learner or self._learner.untrained()
        learner.fit(self._lessons, {**self.default_resources(), **self._resources})
        self._adopt(learner)
        self._stale = False

    def _adopt(self, learner: AnyLearner) -> None:
        self.prepare(learner)
        self._learner, self._trained = learner, True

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
            config["learner"] = settings
            self._learner = registry.resolve({"learner": settings})["learner"]

    def _read(self, data: bytes, origin: str) -> AnyLearner | None:
        contents = weights_file.decode(data, origin)
        learner = self._learner.untrained()
        try:
            saved_by, state = contents["learner"], contents["state"]
            if state is None:
                return None
            if saved_by == type(learner).__name__:
                learner.load_state(state)
                return learner
        except (KeyError, IndexError, TypeError, ValueError) as error:
            raise weights_file.damaged(origin) from error
        raise LowresError(
            f"The weights in {origin} belong to the learner {saved_by}, but the config names "
            f"{type(learner).__name__}. Name the same learner, or train the new one."
        )

    def _load(self: Self, data: bytes, origin: str) -> Self:
        learner = self._read(data, origin)
        self._reset(data)
        if learner is not None:
            self._adopt(learner)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        state = self.learner.to_state() if self._trained or self._stale else None
        return weights_file.encode({"learner": type(self._learner).__name__, "state": state})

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
        return {name: getattr(self, name) for name in self.option_names}

    def __reduce__(self) -> tuple:
        make_learner = partial(type(self._learner), **self._learner.settings())
        return _rebuild, (type(self), self.vocab, self.name, make_learner, self.options(), self.to_bytes())


def _rebuild(cls: type[Self], vocab: Vocab, name: str, make_learner: Callable, options: dict, data: bytes) -> Self:
    return cls(vocab, name, make_learner(), **options).from_bytes(data)


def _is_spacys_dummy(examples: Sequence[Example]) -> bool:
    return len(examples) == 1 and [token.text for token in examples[0].reference] == ["x", "y", "z"]
