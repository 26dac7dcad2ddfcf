"""What a component needs from the part of it that learns."""

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from spacy_lowres.errors import LowresError
from spacy_lowres.features.templates import Template, lines_of
from spacy_lowres.learn.exercises import Exercises
from spacy_lowres.learn.network import Network
from spacy_lowres.learn.saved import Saved

Lesson = TypeVar("Lesson")
Self = TypeVar("Self", bound="Learner")
#: What a learner may use besides its lessons, such as word lists and unlabelled text.
Resources = Mapping[str, Any]
#: What each of a learner's networks is to learn from some lessons.
Course = dict[Network, Exercises]
# Of the lessons that come after the corpus, so many are remembered, and a stream takes bounded memory.
_MOST_LATER_LESSONS = 20_000


@dataclass(kw_only=True)
class Learner(Saved, ABC, Generic[Lesson]):
    """A swappable method. Its dataclass fields are its settings in a config; all else it holds is learned.

    What it saves must be whole in itself, because a learner with other settings may be asked to load it.
    """

    #: Its name in configs, which is saved with its weights.
    registered_as: ClassVar[str] = ""

    def __post_init__(self) -> None:
        """The place to make what will be learned."""

    @abstractmethod
    def fit(self, lessons: Sequence[Lesson], resources: Resources) -> None:
        """Learn. A learner that already holds weights goes on from them, or raises LowresError if it cannot."""

    @property
    def name(self) -> str:
        return vars(type(self)).get("registered_as") or f"spacy_lowres.{type(self).__name__}.v1"

    def add_resources(self, resources: Resources) -> None:
        """For a trained learner that is given no lessons."""
        raise LowresError(f"{self.name} can use {', '.join(resources)} only as it learns. Give it examples too.")

    def identity(self, lesson: Lesson) -> Hashable:
        """What makes a lesson the same one when it comes round again."""
        return lesson

    def untrained(self: Self) -> Self:
        return replace(self)

    def settings(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass(kw_only=True)
class GradientLearner(Learner[Lesson]):
    """Counts what can be counted, and sets the rest as exercises for its networks, which spaCy's loop can train too."""

    def __post_init__(self) -> None:
        super().__post_init__()
        #: The first is the one that scores words, if any does.
        self.networks: list[Network] = []
        self._studied: dict[Hashable, tuple[Course, int]] = {}
        self._later: deque[Hashable] = deque()

    @abstractmethod
    def study(self, lessons: Sequence[Lesson], resources: Resources) -> Course:
        """Gather labels, lexicons and held-out first passes from a whole corpus."""

    def study_more(self, lessons: Sequence[Lesson]) -> Course:
        """The same for one batch of lessons that come later. It must be quick, and must not outweigh the corpus."""
        return self.study(lessons, {})

    def fit(self, lessons: Sequence[Lesson], resources: Resources) -> None:
        self._studied, self._later = {}, deque()
        course = self.study(lessons, resources)
        for network, exercises in course.items():
            network.fit(exercises)
        self._remember(lessons, course)

    def correct(self, lessons: Sequence[Lesson]) -> None:
        """Learn a few lessons by heart, and forget as little as can be."""
        for network in self.networks:
            if network.is_trained:
                network.settle()
        for network, exercises in self.study_more(lessons).items():
            network.correct(exercises)
        self.forget_derived()

    @property
    def has_studied(self) -> bool:
        return bool(self._studied)

    def homework(self, lessons: Sequence[Lesson]) -> Course:
        """For a batch in spaCy's loop. A lesson that was studied before keeps its held-out features."""
        while len(self._later) > _MOST_LATER_LESSONS:
            self._studied.pop(self._later.popleft(), None)
        if new := [lesson for lesson in lessons if self.identity(lesson) not in self._studied]:
            course = self.study_more(new)
            for network, exercises in course.items():
                network.admit(exercises)
            self._remember(new, course)
            self._later += map(self.identity, new)
        parts = defaultdict(list)
        for number, lesson in enumerate(lessons):
            course, place = self._studied[self.identity(lesson)]
            for network, exercises in course.items():
                parts[network].append(own := exercises.of_lesson(place))
                own.lessons[:] = number
        return {network: Exercises.join(exercises) for network, exercises in parts.items()}

    def _remember(self, lessons: Sequence[Lesson], course: Course) -> None:
        for place, lesson in enumerate(lessons):
            self._studied.setdefault(self.identity(lesson), (course, place))
        self.forget_derived()


@dataclass(kw_only=True)
class TemplateLearner(GradientLearner[Lesson]):
    """Both settings are a list for the first network, or else map the networks' names to lists."""

    #: In place of the learner's own.
    templates: list[str] | dict[str, list[str]] | None = None
    #: Beside them.
    extra_templates: list[str] | dict[str, list[str]] | None = None

    def templates_for(self, **own: str) -> dict[str, list[str]]:
        """Each network's templates, given the learner's own."""
        chosen = {name: lines_of(text) for name, text in own.items()}
        for setting, is_extra in ((self.templates, False), (self.extra_templates, True)):
            for name, lines in (setting if isinstance(setting, dict) else {next(iter(own)): setting}).items():
                if name not in own or not isinstance(lines, list | None):
                    raise LowresError(f"Give templates as a list, or as a list for each of: {', '.join(own)}.")
                if lines is not None:
                    chosen[name] = chosen[name] * is_extra + [line for line in lines if Template.parse(line)]
        return chosen


def weights_of(lessons: Sequence[Any]) -> np.ndarray:
    return np.array([lesson.weight for lesson in lessons], np.float32)


def folds(count: int, n_folds: int) -> list[slice]:
    """Contiguous parts for jack-knifing: neighbouring sentences share names, so they belong in the same part."""
    n_folds = min(n_folds, count)
    return [slice(count * fold // n_folds, count * (fold + 1) // n_folds) for fold in range(n_folds)]
