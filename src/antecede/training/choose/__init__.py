"""Training for Winograd-style choices."""
