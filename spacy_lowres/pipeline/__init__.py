"""The spaCy components. Import from the modules: spaCy loads this package at every start."""
