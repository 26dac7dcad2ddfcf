"""Restoring macrons and accents, on plain strings and arrays."""
