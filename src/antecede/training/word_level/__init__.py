"""How the word-level method learns."""
