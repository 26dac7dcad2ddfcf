"""The published methods of tagging."""
