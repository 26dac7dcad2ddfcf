from pathlib import Path

import pytest
import spacy

from spacy_lowres.training.cross_validation import from_config
from spacy_lowres.training.gold import gold_doc, gold_example
from spacy_lowres.training.marked_text import marked_docs


@pytest.fixture(scope="session")
def configs():
    return Path(__file__).parents[2] / "configs" / "papers"


@pytest.fixture(scope="session")
def trained(configs):
    """Trains a paper's config, or its last component alone, on marked lines or on sentences of Words."""

    def train(name, data, *, alone=False, resources=None, **settings):
        path = configs / f"{name}.cfg"
        config = spacy.util.load_config(path)["nlp"]
        last = config["pipeline"][-1]
        overrides = {f"components.{last}.learner.{key}": value for key, value in settings.items()}
        vocab = spacy.blank(config["lang"]).vocab
        nlp = from_config(path, vocab, overrides | ({"nlp.pipeline": [last]} if alone else {}))
        nlp.config["initialize"]["components"][last] = {"resources": resources}
        docs = marked_docs(nlp, data) if isinstance(data[0], str) else [gold_doc(vocab, words) for words in data]
        nlp.initialize(lambda: list(map(gold_example, docs)))
        return nlp

    return train
