"""The shipped models: where they are, their settings, and how they are run."""

import json
import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np

# ONNX Runtime reads this as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

SHIPPED = Path(str(files("setvision_models")))


@dataclass(frozen=True)
class Settings:
    """Thresholds that belong to one pair of weights; the model card explains each."""

    temperatures: tuple[float, ...]
    candidate: float
    card_like: float
    is_card: float
    sure: float
    covered: float

    @staticmethod
    def load(folder: Path) -> "Settings":
        stored = json.loads((folder / "settings.json").read_text())
        del stored["format"]
        return Settings(**stored | {"temperatures": tuple(stored["temperatures"])})


class Network:
    def __init__(self, path: Path, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or min(4, os.cpu_count() or 1)
        # Threads may spin between one run's layers, but must rest once it ends.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Patterns are kept per input shape, and photos come in endless shapes.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            path.read_bytes(), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, pixels: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"pixels": pixels})[0]


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)
