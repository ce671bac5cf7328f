"""Card-free photos, used as tables, clutter and empty scenes."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from datasets.chance import Chance


@lru_cache(maxsize=1024)
def _load(path: Path) -> np.ndarray:
    pixels = cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2RGB)
    shrink = min(1.0, 800 / max(pixels.shape))
    return cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)


class Pictures:
    def __init__(self, folder: Path | None = None) -> None:
        self._paths = sorted(folder.glob("*.jpg")) if folder else []

    def patch(self, chance: Chance, width: int, height: int) -> np.ndarray:
        """A random part of a random photo; coloured clouds if there are no photos."""
        if not self._paths:
            clouds = np.dstack([chance.clouds(width, height) for _ in range(3)])
            return cv2.convertScaleAbs(clouds * 40 + chance.colour())
        pixels = _load(chance.choice(self._paths))
        share = chance.uniform(0.35, 1)
        down, across = (max(2, int(side * share)) for side in pixels.shape[:2])
        y, x = chance.randint(0, len(pixels) - down), chance.randint(0, pixels.shape[1] - across)
        part = cv2.resize(pixels[y : y + down, x : x + across], (width, height))
        if chance.one_in(3):
            part = np.ascontiguousarray(part[..., chance.sample(range(3), 3)])
        if chance.one_in(3):
            turn = cv2.getRotationMatrix2D((width / 2, height / 2), chance.uniform(0, 360), 1)
            part = cv2.warpAffine(part, turn, (width, height), borderMode=cv2.BORDER_REFLECT)
        return cv2.flip(part, chance.choice((-1, 0, 1)))
