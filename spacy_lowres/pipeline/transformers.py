"""What makes a model of `spacy-transformers` affordable to fine-tune on a processor."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model, chain, concatenate, reduce_first, reduce_last
from thinc.types import Floats2d


def cheap_fine_tuning() -> Callable[[Language], Language]:
    """`spacy_lowres.CheapFineTuning.v1`, for `[initialize.after_init]`."""
    return _cheapen_transformers


def _cheapen_transformers(nlp: Language) -> Language:
    for name, factory in nlp.pipe_factories.items():
        if factory == "transformer":
            cheapen(nlp.get_pipe(name).model.transformer)  # type: ignore[attr-defined]
    return nlp


def cheapen(transformer: Any) -> None:
    """Freeze the embeddings, three quarters of XLM-R's weights, and multiply in bfloat16 where that is quick."""
    import torch

    transformer.embeddings.requires_grad_(False)
    if torch.cpu.get_capabilities().get("avx512_bf16"):
        transformer.encoder.forward = torch.autocast("cpu", torch.bfloat16)(transformer.encoder.forward)


def first_and_last_piece(gain: float = 8.0) -> Model:
    """`spacy_lowres.FirstAndLastPiece.v1`, a listener's pooling.

    spaCy has one learning rate, and a transformer needs a low one. The layer above it learns `gain` times as fast.
    """
    return chain(concatenate(reduce_first(), reduce_last()), Model("amplify", _amplify, attrs={"gain": gain}))


def _amplify(model: Model, vectors: Floats2d, is_train: bool) -> tuple[Floats2d, Callable[[Floats2d], Floats2d]]:
    gain = model.attrs["gain"]
    return vectors * gain, lambda gradient: gradient * gain
