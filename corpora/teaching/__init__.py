"""Transformers that label raw text for the fast taggers to learn from."""
