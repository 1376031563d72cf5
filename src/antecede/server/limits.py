"""What a server takes, and from whom."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    max_bytes: int = 2_000_000
    queue: int = 64
    """The requests that may wait, beside those in hand."""
    hosts: tuple[str, ...] = ()
    """The names that the server answers to, beside `localhost` and any IP address."""
