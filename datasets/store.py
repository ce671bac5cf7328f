"""Rendered scenes kept on disk, because reading one is far cheaper than rendering it."""

import json
import os
from pathlib import Path

import numpy as np

from datasets.crops import load_crops
from datasets.faces import RealFaces
from datasets.pictures import Pictures
from datasets.scenes import Label, Material, Scene, render
from setvision.game.cards import DECK

# Seeds from here on are never trained on, and use only the held-out real crops.
HELD_OUT = 10**9


class Store:
    def __init__(self, run: Path, crops: Path, held_out: bool = False) -> None:
        if not (run / "pictures").is_dir():
            raise FileNotFoundError(f"run `python -m datasets.fetch pictures {run}/pictures` first")
        faces = RealFaces([crop for crop in load_crops(crops) if crop.held_out == held_out])
        self._material = Material(faces, Pictures(run / "pictures"), 0.8 if held_out else 0.45)
        self._first = HELD_OUT if held_out else 0
        self._folder = run / "scenes"
        self._folder.mkdir(exist_ok=True)

    def __getitem__(self, number: int) -> Scene:
        path = self._folder / f"{self._first + number}.scene"
        try:
            header, jpeg = path.read_bytes().split(b"\n", 1)
        except FileNotFoundError:
            scene = render(self._first + number, self._material)
            _save(scene, path)
            return scene
        labels, clutter = json.loads(header)
        return Scene(
            jpeg,
            [Label(DECK[i], np.array(quad, np.float32), visible) for i, quad, visible in labels],
            [np.array(quad, np.float32) for quad in clutter],
        )


def _save(scene: Scene, path: Path) -> None:
    labels = [(label.card.index, label.corners.tolist(), label.visible) for label in scene.labels]
    header = json.dumps([labels, [quad.tolist() for quad in scene.clutter]])
    # Both trainers share the folder, so a file must appear whole or not at all.
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(header.encode() + b"\n" + scene.jpeg)
    partial.replace(path)
