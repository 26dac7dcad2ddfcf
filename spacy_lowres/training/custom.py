"""A pipeline of a user's own: its config, and training it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any
from unicodedata import category

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lowres import bundled
from spacy_lowres.errors import LowresError
from spacy_lowres.pipeline.extensions import extension_key
from spacy_lowres.training.gold import gold_example
from spacy_lowres.training.kinds import Task

#: What each task trains. A restorer's component depends on its language.
COMPONENTS = {
    Task.TAGGER: "lowres_tagger",
    Task.SEGMENTER: "morpheme_segmenter",
    Task.CASE: "case_tagger",
    Task.EAGLES: "eagles_tagger",
    Task.LEMMATIZER: "lowres_lemmatizer",
    Task.ENTITIES: "lowres_ner",
}
_TOKENIZERS = {"el": "spacy_lowres.GreekTokenizer.v1", "mr": "spacy_lowres.MarathiTokenizer.v1"}
_THREE_LETTERS = {"mri": "mi", "mao": "mi", "kik": "ki", "zul": "zu", "xho": "xh", "nbl": "nr", "ssw": "ss"}
_ANY_LANGUAGE = "xx"
_HELD_OUT_EVERY = 10
_MOST_RUNS = 100
# The learners make their own passes as they are initialized, so spaCy's loop need only score and save.
_TRAINING = {"max_steps": 1}


def blank(lang: str, task: Task | None = None, vocab: Vocab | bool = True, letters: str = "") -> Language:
    """An empty pipeline for any language code. One that spaCy does not know is kept in the meta, under `xx`."""
    code = re.split("[-_]", lang.lower())[0]
    try:
        known = spacy.util.get_lang_class(_THREE_LETTERS.get(code, code)).lang or _ANY_LANGUAGE
    except ImportError:
        known = _ANY_LANGUAGE
    config: dict[str, Any] = {"training": _TRAINING}
    # Stock rules can split a word differently once its marks are gone, which a restorer cannot have.
    # Those for Vietnamese need another package.
    if known in _TOKENIZERS or known in (_ANY_LANGUAGE, "vi") or task in (Task.RESTORER, None):
        config["nlp"] = {"tokenizer": {"@tokenizers": _TOKENIZERS.get(known, "spacy_lowres.Tokenizer.v1")}}
    if letters:
        config["nlp"] = {"tokenizer": {"@tokenizers": "spacy_lowres.Tokenizer.v1", "letters": letters}}
    try:
        nlp = spacy.blank(known, vocab=vocab, config=config)
    except ImportError as error:
        raise LowresError(f"spaCy's tokenizer for {lang!r} needs another package. {error}") from None
    nlp.meta.update(name="custom", language_code=lang)
    return nlp


def assemble(lang: str, task: Task, docs: Sequence[Doc], start: str | None) -> Language:
    """An untrained pipeline for the task. A component that the docs cannot teach is taken whole from `start`."""
    nlp = blank(lang, task, docs[0].vocab if docs else True, _signs_as_letters(docs))
    origin = bundled.load(start) if start else None
    inherited = list(origin.pipe_factories.values()) if origin else []
    restorer = "macron_restorer" if nlp.lang == "mi" or "macron_restorer" in inherited else "grapheme_accenter"
    has_morphemes = any(key[1:2] == ("morphemes",) for doc in docs for key in doc.user_data)
    if task == Task.SEGMENTER and not start and _is_mostly_tagged(docs):
        task = Task.TAGGER
    upstream = {
        Task.TAGGER: "morpheme_segmenter" if has_morphemes or "morpheme_segmenter" in inherited else None,
        Task.EAGLES: "macron_restorer",
    }.get(task)
    main = COMPONENTS.get(task, restorer)
    if start and origin and main not in inherited:
        raise no_component(start, main, origin)
    nlp.add_pipe("lowres_sentencizer")
    if upstream and not has_morphemes:
        folder = start if upstream in inherited and start else "mi"
        _add(nlp, upstream, folder, bundled.load(folder) if folder != start else origin).initialize(start_from=folder)
        nlp.config["training"]["frozen_components"] = [upstream]
    elif upstream:
        _add(nlp, upstream, start if upstream in inherited else None, origin)
    if task == Task.LEMMATIZER and any(doc.has_annotation("POS") for doc in docs):
        nlp.add_pipe("lowres_tagger")
    _add(nlp, main, start, origin)
    return nlp


def no_component(start: str, factory: str, origin: Language) -> LowresError:
    return LowresError(f"{start} has no {factory} to start from: it has {', '.join(origin.pipe_names)}.")


def _is_mostly_tagged(docs: Sequence[Doc]) -> bool:
    tags = [token.tag_ for doc in docs for token in doc if not token.is_punct]
    return sum(map(bool, tags)) > len(tags) / 2 and len(set(tags) - {""}) > 1


def _signs_as_letters(docs: Sequence[Doc]) -> str:
    """The signs, such as ' for a glottal stop, that several glossed words start or end with."""
    glossed = {
        token.text for doc in docs for token in doc if extension_key("morpheme_joints", token.idx) in doc.user_data
    }
    edges = Counter(sign for word in glossed if any(map(str.isalpha, word)) for sign in {word[0], word[-1]})
    signs = (sign for sign, count in edges.items() if count > 1 and category(sign)[0] in "PS" and sign not in ".,-")
    return "".join(sorted(signs))


def _add(nlp: Language, factory: str, start: str | None, origin: Language | None) -> Any:
    if not (start and origin):
        return nlp.add_pipe(factory)
    name = next(name for name, made_by in origin.pipe_factories.items() if made_by == factory)
    component = nlp.add_pipe(factory, config={"learner": origin.get_pipe_config(name)["learner"]})
    nlp.config["initialize"]["components"][factory] = {"start_from": start}
    return component


def fit(nlp: Language, docs: Sequence[Doc], unlabelled: Sequence[str] = ()) -> None:
    """Learn from the docs or, with none, take the weights to start from; then adapt to any unlabelled text."""
    examples = [gold_example(doc) for doc in docs]
    with nlp.select_pipes(disable=nlp.config["training"]["frozen_components"]):
        nlp.initialize((lambda: examples) if examples else None)
    if unlabelled:
        from spacy_lowres.training.self_training import self_train

        self_train(nlp, list(unlabelled), list(docs))


def hold_out(docs: Sequence[Doc]) -> tuple[list[Doc], list[Doc]]:
    """Nine tenths to learn from and one to score on, taken in runs from all through the corpus, without repeats."""
    run = max(1, len(docs) // _MOST_RUNS)
    is_held = [number // run % _HELD_OUT_EVERY == _HELD_OUT_EVERY - 1 for number in range(len(docs))]
    kept = [doc for doc, held in zip(docs, is_held, strict=True) if not held]
    seen = {doc.text for doc in kept}
    return kept, [doc for doc, held in zip(docs, is_held, strict=True) if held and doc.text not in seen]
