"""Training of the tagger, name recogniser, parser and mention filter."""
