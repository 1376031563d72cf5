"""Trains `accurate`."""
