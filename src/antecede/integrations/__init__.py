"""Antecede as a step in the pipelines of other libraries."""
