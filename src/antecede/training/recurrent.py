"""A bidirectional LSTM over several sequences at once. PyTorch's packed form is slow on a CPU."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor, nn


def read_together(lstm: nn.LSTM, rows: Tensor, sizes: Sequence[int]) -> Tensor:
    """What a one-layer `lstm` gives for each of the sequences that lie end to end in `rows`."""
    lengths = torch.tensor(sizes, device=rows.device)
    owners = torch.repeat_interleave(lengths)
    places = torch.arange(len(rows), device=rows.device) - (lengths.cumsum(0) - lengths)[owners]
    start = [rows.new_zeros(1, len(sizes), lstm.hidden_size)] * 2
    halves = []
    # Each direction runs forwards, so that the padding comes after all that matters.
    for suffix, steps in (("", places), ("_reverse", lengths[owners] - 1 - places)):
        names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        weights = [getattr(lstm, f"{name}_l0{suffix}") for name in names]
        slots = steps * len(sizes) + owners
        padded = rows.new_zeros(max(sizes) * len(sizes), rows.shape[1]).index_copy(0, slots, rows)
        grid = padded.view(max(sizes), len(sizes), -1)
        states = torch.lstm(grid, start, weights, True, 1, 0.0, lstm.training, False, False)[0]
        halves.append(states.flatten(0, 1).index_select(0, slots))
    return torch.cat(halves, dim=1)
