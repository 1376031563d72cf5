"""Steps the optimiser through a plan, averaging the weights and saving checkpoints."""

from __future__ import annotations

import copy
import time
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

import torch
from torch import Tensor, nn

from antecede.training.checkpoint import Checkpoint
from antecede.training.course import Example

SECONDS_A_CHECKPOINT = 60
_WARM_UP = 0.03
# The averaged weights look back over about this share of the run.
_MEMORY = 0.1


class Loop:
    def __init__(
        self,
        network: nn.Module,
        rate: float,
        seed: int,
        checkpoint: Path,
        fingerprint: str,
        step_size: int,
    ) -> None:
        self.network = network
        self.average = copy.deepcopy(network).requires_grad_(False)
        self._rate, self._seed, self._step_size = rate, seed, step_size
        # A part of the network with a `pace` learns at that share of the rate.
        paces = {
            parameter: part.pace
            for part in network.modules()
            if hasattr(part, "pace")
            for parameter in part.parameters()
        }
        groups = [
            {"params": list(parameters), "pace": pace}
            for pace, parameters in groupby(network.parameters(), lambda p: paces.get(p, 1))
        ]
        self._optimizer = torch.optim.AdamW(
            groups, rate, betas=(0.9, 0.99), weight_decay=0.05, fused=True
        )
        both = nn.ModuleList([network, self.average])
        self._checkpoint = Checkpoint(checkpoint, fingerprint, both, self._optimizer)
        self.done = self._checkpoint.resume()

    def run(
        self, steps: list[list[Example]], total: int, loss_of: Callable[[Example], Tensor]
    ) -> Iterator[float]:
        """Take the next `steps` of a run of `total`, and yield each one's mean loss."""
        saved = time.monotonic()
        self.network.train()
        for items in steps:
            # Seeded by its number, a step is the same whether or not the run was broken before it.
            torch.manual_seed(self._seed * 1_000_003 + self.done)
            share = (self.done + 1) / total
            for group in self._optimizer.param_groups:
                group["lr"] = self._rate * group["pace"] * min(share / _WARM_UP, 1.02 - share)
            self._optimizer.zero_grad()
            loss = torch.stack([loss_of(item) for item in items]).sum()
            (loss / self._step_size).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            self._optimizer.step()
            self.done += 1
            weight = min(1.0, max(1 / (_MEMORY * total), 5 / self.done))
            for mean, new in zip(self.average.parameters(), self.network.parameters(), strict=True):
                mean.lerp_(new.detach(), weight)
            if time.monotonic() - saved > SECONDS_A_CHECKPOINT:
                self._checkpoint.save(self.done)
                saved = time.monotonic()
            yield loss.item() / sum(item.size for item in items)
        self._checkpoint.save(self.done)
