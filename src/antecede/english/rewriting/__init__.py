"""Replaces mentions with their entities' names, and keeps the text grammatical."""

from antecede.english.rewriting.planning import plan

__all__ = ["plan"]
