"""Glosses: the Leipzig notation, and a segmenter that learns from a few hundred glossed sentences."""
