"""How the two span rankers learn: `end-to-end` and `span`."""
