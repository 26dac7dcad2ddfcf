"""What makes a model of `spacy-transformers` affordable to fine-tune on a processor."""

from collections.abc import Callable

from spacy.language import Language


def freeze_embeddings() -> Callable[[Language], Language]:
    """`spacy_lowres.FreezeEmbeddings.v1`, for `[initialize.after_init]`. They are three quarters of XLM-R's weights."""
    return _freeze_embeddings


def _freeze_embeddings(nlp: Language) -> Language:
    for name, factory in nlp.pipe_factories.items():
        if factory == "transformer":
            nlp.get_pipe(name).model.transformer.embeddings.requires_grad_(False)  # type: ignore[attr-defined]
    return nlp
