"""Lemmas: a lexicon decides where it knows the word, and learned edits do the rest."""
