"""Glossed texts as field linguists keep them. Each module gives the `records` of one format."""
