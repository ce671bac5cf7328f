"""Finding card outlines, at whichever scales the photo calls for."""

from dataclasses import dataclass

import cv2
import numpy as np

from setvision.vision import quads
from setvision.vision.pyramid import Pyramid
from setvision.vision.runtime import Network, sigmoid

STRIDE = 8
_FIRST_PIXELS, _MOST_PIXELS = 90_000, 1_600_000
# Card lengths, in the detector's pixels, that it handles well.
_SMALLEST, _BEST, _LARGEST = 29, 46, 105
_MOST_OUTLINES = 120


@dataclass(frozen=True)
class Outline:
    corners: np.ndarray
    score: float


def detect_at(network: Network, picture: Pyramid, zoom: float, floor: float) -> list[Outline]:
    """Outlines that score above `floor` when the picture is scaled by about `zoom`."""
    width, height = (max(1, round(s * zoom / 32)) * 32 for s in (picture.width, picture.height))
    maps = network(picture.resized(width, height)[None])[0]
    heat = sigmoid(maps[0])
    rows, columns = np.nonzero((heat > floor) & (heat >= cv2.dilate(heat, None)))
    cells = maps[:, rows, columns].T
    centres = (np.stack([columns, rows], 1) + 0.5 + cells[:, 1:3]) * STRIDE
    stretch = np.array([picture.width / width, picture.height / height], np.float32)
    corners = quads.decode(centres, cells[:, 3:]) * stretch
    return [
        Outline(quad, float(score))
        for quad, score in zip(corners, heat[rows, columns])
        if cv2.isContourConvex(quad)
    ]


def find_outlines(network: Network, picture: Pyramid, floor: float) -> list[Outline]:
    """One cheap pass, and more only if the cards turn out too large or too small for it."""
    pixels = picture.width * picture.height
    longest = max(picture.width, picture.height)
    closest = min(1.6, (_MOST_PIXELS / pixels) ** 0.5, 2400 / longest)
    zoom = min((_FIRST_PIXELS / pixels) ** 0.5, closest)
    found = detect_at(network, picture, zoom, floor)
    if len(_sizes(found)) < 4:
        found += detect_at(network, picture, zoom / 3, floor)
    while not _sizes(found) and zoom < closest * 0.8:
        zoom = min(zoom * 2.2, closest)
        found += detect_at(network, picture, zoom, floor)
    if sizes := _sizes(found):
        if min(sizes) * zoom < _SMALLEST and zoom < closest * 0.8:
            found += detect_at(network, picture, min(_BEST / min(sizes), closest), floor)
        if max(sizes) * zoom > _LARGEST:
            found += detect_at(network, picture, _BEST * 1.3 / max(sizes), floor)
    found.sort(key=lambda outline: -outline.score)
    kept = quads.distinct([outline.corners for outline in found[:400]], 0.6)
    return [found[index] for index in kept[:_MOST_OUTLINES]]


def find_missed(
    network: Network, picture: Pyramid, floor: float, cards: list[np.ndarray]
) -> list[Outline]:
    """Outlines apart from these cards, from a pass at another scale."""
    pixels = picture.width * picture.height
    # The first pass may already have been at the best scale, so make sure that this one differs.
    first = min(map(quads.size, cards)) * (_FIRST_PIXELS / pixels) ** 0.5
    zoom = (first * 1.35 if _BEST < first < 70 else _BEST * 1.35) / min(map(quads.size, cards))
    found = detect_at(network, picture, min(zoom, (_MOST_PIXELS / pixels) ** 0.5), floor)
    new = [o for o in found if all(quads.overlap(o.corners, card) < 0.4 for card in cards)]
    return sorted(new, key=lambda outline: -outline.score)[:_MOST_OUTLINES]


def _sizes(outlines: list[Outline]) -> list[float]:
    return [quads.size(outline.corners) for outline in outlines if outline.score > 0.45]
