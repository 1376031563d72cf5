"""Trains `fast`."""
