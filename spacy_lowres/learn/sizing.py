"""Settings that were chosen on a full-sized corpus, fitted to a smaller one."""

from dataclasses import replace
from typing import TypeVar

from spacy_lowres.learn.crf import CrfSettings

Settings = TypeVar("Settings", bound=CrfSettings)
_FULL_SIZE = 36_000
_SMALLEST_BATCH = 64


def sized_for(settings: Settings, items: int) -> Settings:
    """A small corpus needs its rare features, and as many updates as it can get."""
    size = min(1, items / _FULL_SIZE)
    return replace(
        settings,
        epochs=round(settings.epochs * min(size**-0.4, 10)),
        batch_items=max(_SMALLEST_BATCH, round(settings.batch_items * size)),
        min_count=max(1, round(settings.min_count * size)),
    )
