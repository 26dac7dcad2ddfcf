"""A trained pipeline as it is handed on."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_config

from spacy_lowres.pipeline.component import Component
from spacy_lowres.saving import new_folder


def save(nlp: Language, folder: Path, *, keep_others: bool = False, **meta: Any) -> None:
    """Write the weights without the training text, which lingers in the vocabulary, or the paths it came from."""
    config = nlp.config.copy()
    config["paths"] = dict.fromkeys(config["paths"])
    copy = load_model_from_config(config)
    for name, component in copy.components:
        if isinstance(component, Component):
            component.from_bytes(nlp.get_pipe(name).to_bytes())  # type: ignore[attr-defined]
    copy.meta.update({key: nlp.meta[key] for key in ("name", "language_code") if key in nlp.meta}, **meta)
    with new_folder(folder, keep_others=keep_others) as draft:
        copy.to_disk(draft)
