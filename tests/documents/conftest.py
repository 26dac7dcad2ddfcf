from io import BytesIO

import pytest

from spacy_lowres import documents
from spacy_lowres.pipeline.restorer import find_restorer


@pytest.fixture(scope="session")
def restore(bundled):
    """Restores the bytes of a file with this name. Text stands for its UTF-8."""

    def run(content, name, double_vowels=False, **options):
        if isinstance(content, str):
            return run(content.encode(), name, double_vowels, **options).decode()
        restorer, target = find_restorer(bundled("mi")).with_options(double_vowels=double_vowels), BytesIO()
        documents.restore(BytesIO(content), target, restorer, name, documents.Options(**options))
        return target.getvalue()

    return run
