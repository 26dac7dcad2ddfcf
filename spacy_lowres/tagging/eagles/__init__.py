"""Māori parts of speech in the EAGLES intermediate tagset."""
