"""Pure functions from clusters to counts."""
