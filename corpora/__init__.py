"""The corpora that the bundled pipelines learn from, and how. This needs a clone, so it is not in the wheel."""
