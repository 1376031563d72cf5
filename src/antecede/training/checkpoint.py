"""The state of a run, in one safetensors file, so that a killed run goes on where it was."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save
from torch import nn

from antecede.core.errors import AntecedeError


@dataclass
class Checkpoint:
    """`fingerprint` stands for the run's data and settings; `networks` holds all the weights."""

    path: Path
    fingerprint: str
    networks: nn.Module
    optimizer: torch.optim.Optimizer

    def save(self, steps_done: int) -> None:
        tensors = {f"weights/{name}": value for name, value in self.networks.state_dict().items()}
        for number, state in self.optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": value for name, value in state.items()}
        metadata = {"fingerprint": self.fingerprint, "steps": str(steps_done)}
        draft = self.path.with_suffix(".partial")
        with draft.open("wb") as file:
            file.write(save({name: t.cpu().clone() for name, t in tensors.items()}, metadata))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)

    def resume(self) -> int:
        """Load the saved state, if there is one, and return the steps that it had done."""
        if not self.path.exists():
            return 0
        groups: dict[str, dict[str, torch.Tensor]] = {}
        with safe_open(self.path, framework="pt") as file:
            metadata = file.metadata()
            for key in file.keys():  # noqa: SIM118
                group, _, name = key.partition("/")
                groups.setdefault(group, {})[name] = file.get_tensor(key)
        if metadata["fingerprint"] != self.fingerprint:
            raise AntecedeError(
                f"{self.path} is from a run with other data or settings. Repeat that run's "
                "command to finish it, or delete the file to start afresh."
            )
        self.networks.load_state_dict(groups.pop("weights"))
        state = {int(number): values for number, values in groups.items()}
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": state})
        return int(metadata["steps"])
