"""The five published systems, rerun beside the default models. `python -m benchmarks.papers` writes docs/papers.md."""
