"""spaCy's commands, run in this process."""

import spacy
from spacy.cli import app
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from typer.testing import CliRunner


def spacy_command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def spacy_train(config, overrides=None):
    train(init_nlp(spacy.util.load_config(config, overrides or {})), config.parent)
    return spacy.load(config.parent / "model-last")
