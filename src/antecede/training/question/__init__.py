"""How the question method learns."""
