"""The published methods of restoring marks."""
