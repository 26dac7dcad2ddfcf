"""Grammatical case, in any language that has it."""
