import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

import spacy_lowres

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def bundled():
    """Opens a bundled pipeline once for all tests, which must leave it as it is."""
    return cache(spacy_lowres.load)


@pytest.fixture
def corpora(monkeypatch):
    """For tests that need the corpora: runs them in the repository's root, or skips them."""
    if not os.environ.get("SPACY_LOWRES_MIRROR"):
        pytest.skip("needs the corpora in the folder that SPACY_LOWRES_MIRROR names")
    monkeypatch.chdir(ROOT)
