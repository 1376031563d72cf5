"""The HTTP API and the explorer, which need the `serve` extra."""
