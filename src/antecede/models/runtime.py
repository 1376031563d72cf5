"""The one place that opens ONNX Runtime."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from antecede.core.errors import AntecedeError

# Otherwise ONNX Runtime sends usage reports to its maker, from the moment it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
_NO_CUDA = (
    "The device is cuda, but ONNX Runtime finds no GPU. It needs an NVIDIA GPU, CUDA, and the "
    "package onnxruntime-gpu in place of onnxruntime. Otherwise use the device cpu."
)


def check_device(device: str) -> None:
    if device not in _PROVIDERS:
        raise AntecedeError(f"There is no device {device!r}. Use cpu or cuda.")
    if _PROVIDERS[device] not in onnxruntime.get_available_providers():
        raise AntecedeError(_NO_CUDA)


class Graph:
    """An ONNX graph that runs on the calling thread alone.

    Callers spread whole windows over threads, which scales better than splitting each matrix
    product, and makes the numbers the same for any count of threads.
    """

    def __init__(self, path: Path, device: str, remedy: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        try:
            self._session = onnxruntime.InferenceSession(
                path,
                options,
                providers=[_PROVIDERS[device]],
                # On a CPU the fused kernel is slower than the two that it replaces.
                disabled_optimizers=["SkipLayerNormFusion"],
                enable_fallback=False,
            )
        except Exception as error:  # ONNX Runtime's errors have no closer common base.
            raise AntecedeError(f"Cannot open {path} ({error}). {remedy}") from error
        if _PROVIDERS[device] not in self._session.get_providers():
            raise AntecedeError(_NO_CUDA)

    def run(self, outputs: Sequence[str] | None = None, **inputs: Any) -> list[NDArray[Any]]:
        arrays: list[NDArray[Any]] = self._session.run(outputs, inputs)
        return arrays
