"""The published methods of finding morphemes."""
