"""Trains the head behind `--relations`."""
