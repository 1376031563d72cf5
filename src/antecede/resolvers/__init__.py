"""The resolution methods."""
