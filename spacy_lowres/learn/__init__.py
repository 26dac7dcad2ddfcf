"""Models and the arrays they work on. Nothing here knows a language, or spaCy."""
