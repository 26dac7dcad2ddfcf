"""Tokenizer rules and word classes, by language."""
