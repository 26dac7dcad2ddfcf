"""The work behind each endpoint. Every method may be called from many threads at once."""

from collections.abc import Mapping
from contextlib import suppress
from threading import Lock

from spacy.language import Language

from spacy_lowres.diacritics.choices import apply
from spacy_lowres.display import gloss
from spacy_lowres.errors import LowresError
from spacy_lowres.pipeline.restorer import Restorer, find_restorer
from spacy_lowres.web.schemas import Analysis, AnalyzeRequest, Pipeline, Restored, RestoreRequest, Word


class Service:
    def __init__(self, pipelines: Mapping[str, Language]) -> None:
        self._pipelines = pipelines
        self._locks = {name: Lock() for name in pipelines}
        self._restorers: dict[str, Restorer] = {}
        for name, nlp in pipelines.items():
            with suppress(LowresError):
                self._restorers[name] = find_restorer(nlp)

    def pipelines(self) -> list[Pipeline]:
        return [
            Pipeline.model_validate({"sources": [], **nlp.meta, "name": name, "restores": name in self._restorers})
            for name, nlp in self._pipelines.items()
        ]

    def restorer(self, name: str, *, preserve: bool, double_vowels: bool) -> Restorer:
        if name not in self._restorers:
            raise LowresError(f"No pipeline {name!r} restores marks here. Choose from: {', '.join(self._restorers)}.")
        return self._restorers[name].with_options(preserve=preserve, double_vowels=double_vowels)

    def restore(self, request: RestoreRequest) -> Restored:
        restorer = self.restorer(request.pipeline, preserve=request.preserve, double_vowels=request.double_vowels)
        [choices] = restorer.review([request.text])
        words = [Word(**choice._asdict()) for choice in choices]
        return Restored(
            text=apply(request.text, choices),
            changes=[word for word in words if word.restored != word.original],
            unchanged=[word for word in words if word.restored == word.original],
        )

    def analyze(self, request: AnalyzeRequest) -> Analysis:
        if request.pipeline not in self._pipelines:
            raise LowresError(f"There is no pipeline {request.pipeline!r}. Choose from: {', '.join(self._pipelines)}.")
        nlp = self._pipelines[request.pipeline]
        # The zone takes the user's words out of the vocabulary again, so only one text may be in it at a time.
        with self._locks[request.pipeline], nlp.memory_zone():
            result = gloss(nlp(request.text))
        return Analysis(sentences=result.sentences, html=result.html())
