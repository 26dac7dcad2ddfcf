"""The component factories. spaCy imports this at every start, so each imports its component only when called."""

from typing import Any

from spacy.language import Language

_MORPHEMES = ["morphemes", "morpheme_labels", "canonical_morphemes", "canonical_labels", "noun_class"]
_MORPHEMES += ["morpheme_joints", "morpheme_confidence"]


def _learner(name: str) -> dict[str, Any]:
    return {"learner": {"@misc": f"spacy_lowres.{name}"}}


_RESTORER: dict[str, Any] = {
    "assigns": ["token.norm", "token._.restored", "token._.restored_confidence", "token._.restored_alternatives"],
    "default_config": _learner("ContextSpeller.v1"),
    "default_score_weights": {"restored_acc": 1.0, "restored_unknown_acc": None, "restored_ambiguous_acc": None},
}


@Language.factory("lowres_sentencizer", assigns=["token.is_sent_start", "doc.sents"])
def make_sentencizer(nlp: Language, name: str, overwrite: bool = False) -> Any:
    from spacy_lowres.pipeline.sentencizer import Sentencizer

    return Sentencizer(name, overwrite=overwrite)


@Language.factory("macron_restorer", **_RESTORER)
def make_macron_restorer(
    nlp: Language,
    name: str,
    learner: Any,
    preserve: bool = True,
    double_vowels: bool = False,
    glossary: list[str] | None = None,
    scorer: Any = None,
) -> Any:
    from spacy_lowres.pipeline.restorer import MacronRestorer

    return MacronRestorer(
        nlp.vocab, name, learner, scorer, preserve=preserve, double_vowels=double_vowels, glossary=glossary
    )


@Language.factory("grapheme_accenter", **_RESTORER)
def make_grapheme_accenter(
    nlp: Language, name: str, learner: Any, preserve: bool = True, glossary: list[str] | None = None, scorer: Any = None
) -> Any:
    from spacy_lowres.pipeline.restorer import GraphemeAccenter

    return GraphemeAccenter(nlp.vocab, name, learner, scorer, preserve=preserve, glossary=glossary)


@Language.factory(
    "eagles_tagger",
    assigns=["token.tag", "token.pos", "token.morph", "token._.eagles_tag", "token._.tag_confidence"],
    default_config=_learner("EaglesTagger.v1"),
    default_score_weights={"tag_acc": 1.0},
)
def make_eagles_tagger(
    nlp: Language, name: str, learner: Any, overwrite: bool = True, tok2vec: Any = None, scorer: Any = None
) -> Any:
    from spacy_lowres.pipeline.eagles_tagger import EaglesComponent

    return EaglesComponent(nlp.vocab, name, learner, scorer, overwrite=overwrite, tok2vec=tok2vec)


@Language.factory(
    "morpheme_segmenter",
    assigns=["token.lemma", *(f"token._.{name}" for name in _MORPHEMES)],
    default_config=_learner("DefaultSegmenter.v1"),
    default_score_weights={"morpheme_acc": 1.0},
)
def make_morpheme_segmenter(nlp: Language, name: str, learner: Any, overwrite: bool = True, scorer: Any = None) -> Any:
    from spacy_lowres.pipeline.morpheme_segmenter import MorphemeSegmenter

    return MorphemeSegmenter(nlp.vocab, name, learner, scorer, overwrite=overwrite)


@Language.factory(
    "lowres_tagger",
    assigns=["token.tag", "token.pos", "token._.tag_confidence"],
    default_config=_learner("MorphemeTagger.v1"),
    default_score_weights={"tag_acc": 1.0, "tag_unknown_acc": None, "pos_acc": None},
)
def make_lowres_tagger(
    nlp: Language, name: str, learner: Any, overwrite: bool = True, tok2vec: Any = None, scorer: Any = None
) -> Any:
    from spacy_lowres.pipeline.lowres_tagger import LowresTagger

    return LowresTagger(nlp.vocab, name, learner, scorer, overwrite=overwrite, tok2vec=tok2vec)


@Language.factory(
    "case_tagger",
    assigns=["token.pos", "token.morph", "token._.case", "token._.case_confidence"],
    default_config=_learner("ClauseTagger.v1"),
    default_score_weights={"case_acc": 1.0, "case_per_type": None, "inflection_acc": None},
)
def make_case_tagger(nlp: Language, name: str, learner: Any, tok2vec: Any = None, scorer: Any = None) -> Any:
    from spacy_lowres.pipeline.case_tagger import CaseTagger

    return CaseTagger(nlp.vocab, name, learner, scorer, tok2vec=tok2vec)


@Language.factory(
    "lowres_lemmatizer",
    assigns=["token.lemma", "token.morph"],
    default_config=_learner("EditLemmatizer.v1"),
    default_score_weights={"lemma_acc": 1.0, "lemma_content_acc": None},
)
def make_lowres_lemmatizer(nlp: Language, name: str, learner: Any, overwrite: bool = True, scorer: Any = None) -> Any:
    from spacy_lowres.pipeline.lemmatizer import Lemmatizer

    return Lemmatizer(nlp.vocab, name, learner, scorer, overwrite=overwrite)


@Language.factory(
    "lowres_ner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config=_learner("NameTagger.v1"),
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_lowres_ner(nlp: Language, name: str, learner: Any, tok2vec: Any = None, scorer: Any = None) -> Any:
    from spacy_lowres.pipeline.lowres_ner import LowresNer

    return LowresNer(nlp.vocab, name, learner, scorer, tok2vec=tok2vec)
