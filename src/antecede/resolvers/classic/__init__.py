"""What the five classic methods share, on top of the syntax pipeline."""
