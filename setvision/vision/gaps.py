"""Places where a card may lie unseen: filled holes in the grid, and under a hand beside it."""

import cv2
import numpy as np

from setvision.vision import quads
from setvision.vision.pyramid import Pyramid

# Where a card's four neighbours would lie, in its own frame of -1 to 1.
_NEXT_DOOR = ((2.3, 0), (-2.3, 0), (0, 2.5), (0, -2.5))


def _holes(cards: list[np.ndarray]) -> list[np.ndarray]:
    """Places that at least three runs or corners of neighbouring cards point to."""
    centres = np.array([card.mean(0) for card in cards])
    guesses = []
    for a, card in enumerate(cards):
        # In a card's own frame its neighbours lie along the axes, whatever the perspective.
        x, y = abs(quads.transform(centres, quads.homography(card, quads.SQUARE))).T
        ends = np.flatnonzero((x > 1.6) & (x < 3.4) & (y < 0.7))
        sides = np.flatnonzero((y > 1.6) & (y < 4) & (x < 0.7))
        steps = [(b, b) for b in (*ends, *sides)] + [(b, c) for b in ends for c in sides]
        guesses += [cards[b] + centres[c] - centres[a] for b, c in steps]
    points = np.array([guess.mean(0) for guess in guesses])
    return [
        guess
        for guess, point in zip(guesses, points)
        if (np.hypot(*(points - point).T) < quads.size(guess) * 0.3).sum() >= 3
    ]


def _beside(cards: list[np.ndarray]) -> list[np.ndarray]:
    return [
        quads.transform(quads.SQUARE + step, quads.homography(quads.SQUARE, card))
        for card in cards
        for step in _NEXT_DOOR
    ]


def _is_skin(colour: np.ndarray, paper: np.ndarray) -> bool:
    red, green, blue = colour / np.maximum(paper, 1)
    return bool(red > 0.2 and 0.5 < green / red < 0.9 and 0.35 < blue / red < green / red + 0.04)


def covered_places(picture: Pyramid, cards: list[np.ndarray]) -> list[np.ndarray]:
    """Free places by the cards whose colour is unlike that of the table between them."""
    # With a full table in sight, whatever lies beside it is unlikely to hide more.
    if len(cards) < 3 or (len(cards) >= 12 and not len(cards) % 3):
        return []
    zoom = 200 / max(picture.width, picture.height)
    small = picture.resized(*(max(1, round(s * zoom)) for s in (picture.width, picture.height)))

    def region(outlines: list[np.ndarray], grow: float) -> np.ndarray:
        mask = np.zeros(small.shape[:2], np.uint8)
        for quad in outlines:
            grown = quad.mean(0) + (quad - quad.mean(0)) * grow
            cv2.fillConvexPoly(mask, np.int32(grown * zoom), 1)
        return mask > 0

    taken = region(cards, 1.1)
    table = small[region(cards, 1.7) & ~taken]
    if not len(table) or not taken.any():
        return []
    usual, paper = np.median(table, axis=0), np.quantile(small[taken], 0.7, axis=0)
    tolerance = 22 + 2.5 * np.median(abs(table - usual))

    def hides(place: np.ndarray, only_skin: bool) -> bool:
        x, y = (place.sum(0) * zoom / 4).astype(int)
        if (
            quads.share_inside(place, picture.width, picture.height) < 0.7
            or taken[y : y + 1, x : x + 1].any()
        ):
            return False
        inside = region([place], 0.7)
        if not inside.any() or taken[inside].mean() > 0.15:
            return False
        colour = np.median(small[inside], axis=0)
        # A shadow changes the table's brightness, but hardly its hue.
        ratio = np.log((colour + 20) / (usual + 20))
        unlike = abs(colour - usual).max() > tolerance and (
            np.ptp(ratio) > 0.2 or abs(ratio.mean()) > 0.45
        )
        return unlike and (not only_skin or _is_skin(colour, paper))

    found = [place for place in _holes(cards) if hides(place, False)]
    found += [place for place in _beside(cards) if hides(place, True)]
    return [found[index] for index in quads.distinct(found, 0.1)][:3]
