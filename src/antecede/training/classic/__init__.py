"""How `mention-pair`, `mention-rank` and `feedforward` learn."""
