"""Reading the held-out scenes, whose seeds and real crops no training has seen."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rich.progress import track

from datasets.scenes import Label, Scene
from datasets.store import Store
from setvision.vision import quads

# Calibration takes its scenes from 0, and evaluation from here.
EVALUATION = 1_000_000


def held_out(run: Path, crops: Path, first: int, count: int) -> Iterator[Scene]:
    store = Store(run, crops, held_out=True)
    return (store[number] for number in track(range(first, first + count), "Scenes"))


def label_at(corners: np.ndarray, scene: Scene) -> Label | None:
    best = max(scene.labels, key=lambda label: quads.overlap(corners, label.corners), default=None)
    return best if best and quads.overlap(corners, best.corners) > 0.4 else None
