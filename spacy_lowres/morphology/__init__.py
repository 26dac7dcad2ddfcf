"""Splitting words into morphemes, on plain strings and arrays."""
