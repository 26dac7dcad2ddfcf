"""Atoms, templates, keys and the word cache. It knows no task and no spaCy."""
