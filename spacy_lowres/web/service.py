"""The work behind the endpoints for text. Every method may be called from many threads at once."""

from collections.abc import Mapping
from contextlib import suppress
from threading import Lock
from typing import cast

from spacy.language import Language

from spacy_lowres.diacritics.choices import apply
from spacy_lowres.display import gloss
from spacy_lowres.documents import SURE
from spacy_lowres.errors import LowresError
from spacy_lowres.lang.orthographies import orthography_of
from spacy_lowres.pipeline.output_formats import as_conllu
from spacy_lowres.pipeline.restorer import Restorer, find_restorer
from spacy_lowres.web.schemas import (
    Analyzed,
    AnalyzeRequest,
    OtherLanguage,
    Pipeline,
    Restored,
    RestoreRequest,
    RestorerOptions,
    Word,
)

_LANGUAGE_NAMES = {"mi": "Māori", "ki": "Gĩkũyũ", "mr": "मराठी", "el": "Ελληνικά"}
_LANGUAGE_NAMES |= {"zu": "isiZulu", "xh": "isiXhosa", "nr": "isiNdebele", "ss": "siSwati"}
# A text's language is judged by this many characters, and a few words say too little.
_OPENING, _FEWEST_WORDS = 2000, 5


def language_name(lang: str) -> str:
    return _LANGUAGE_NAMES.get(lang, lang)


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
            Pipeline(
                name=name,
                lang=nlp.meta["lang"],
                label=language_name(name) if name == nlp.lang else name,
                restores=name in self._restorers,
                double_vowels=orthography_of(nlp.meta["lang"]).doubled is not None,
                factories=list(nlp.pipe_factories.values()),
                description=nlp.meta["description"],
                license=nlp.meta["license"],
                sources=nlp.meta.get("sources", []),
            )
            for name, nlp in self._pipelines.items()
        ]

    def restorer(self, options: RestorerOptions) -> Restorer:
        _check_name(options.pipeline, self._restorers, "restores marks")
        return self._restorers[options.pipeline].with_options(
            preserve=options.preserve, double_vowels=options.double_vowels, glossary=options.glossary.splitlines()
        )

    def likeliest(self, text: str) -> str | None:
        """The restorer whose language most of a text is in, if any."""
        shares = {name: restorer.languages(text[:_OPENING]).own for name, restorer in self._restorers.items()}
        return max((name for name in shares if shares[name] > 0.5), key=shares.__getitem__, default=None)

    def other_language(self, text: str, pipeline: str) -> OtherLanguage | None:
        """Set if a text is mostly in neither this restorer's language nor English."""
        opening = text[:_OPENING]
        if len(opening.split()) < _FEWEST_WORDS or (shares := self._restorers[pipeline].languages(opening)).own > 0.5:
            return None
        better = self.likeliest(opening)
        return OtherLanguage(pipeline=better) if better or shares.other > 0.5 else None

    def restore(self, request: RestoreRequest) -> Restored:
        [choices] = self.restorer(request).review([request.text])
        words = [cast(Word, {**choice._asdict(), "is_doubtful": choice.confidence < SURE}) for choice in choices]
        return Restored(
            text=apply(request.text, choices),
            changes=[word for word in words if word["restored"] != word["original"]],
            unchanged=[word for word in words if word["restored"] == word["original"]],
            other_language=self.other_language(request.text, request.pipeline),
        )

    def analyze(self, request: AnalyzeRequest) -> Analyzed:
        _check_name(request.pipeline, self._pipelines, "is served")
        nlp = self._pipelines[request.pipeline]
        # The zone takes the user's words out of the vocabulary again, so only one text may be in it at a time.
        with self._locks[request.pipeline], nlp.memory_zone():
            doc = nlp(request.text)
            result = gloss(doc)
            formatted = "".join(as_conllu([doc])) if request.format == "conllu" else None
        if request.format in ("table", "gloss"):
            formatted = result.table() if request.format == "table" else result.text()
        return Analyzed(sentences=result.sentences, html=result.html(request.width), formatted=formatted)


def _check_name(name: str, offered: Mapping[str, object], quality: str) -> None:
    if name not in offered:
        others = f" Choose from: {', '.join(offered)}." if offered else ""
        raise LowresError(f"There is no pipeline {name[:80]!r} that {quality} here.{others}")
