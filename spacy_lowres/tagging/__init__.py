"""Tagging, on plain strings and arrays."""
