"""Accuracy and speed, measured beside peers. Run a module from the repository root: python -m benchmarks.speed."""
