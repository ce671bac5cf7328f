"""Places in a grid of cards where something other than bare table lies instead of a card."""

import cv2
import numpy as np

from setvision.vision import quads
from setvision.vision.pyramid import Pyramid


def _holes(cards: list[np.ndarray]) -> list[np.ndarray]:
    """Empty places that at least three runs or corners of neighbouring cards point to."""
    centres = np.array([card.mean(0) for card in cards])
    guesses = []
    for a, card in enumerate(cards):
        # In a card's own frame its neighbours lie along the axes, whatever the perspective.
        to_card = quads.homography(card, quads.SQUARE)
        x, y = abs(quads.transform(centres, to_card)).T
        ends = np.flatnonzero((x > 1.6) & (x < 3.4) & (y < 0.7))
        sides = np.flatnonzero((y > 1.6) & (y < 4) & (x < 0.7))
        steps = [(b, b) for b in (*ends, *sides)] + [(b, c) for b in ends for c in sides]
        guesses += [cards[b] + centres[c] - centres[a] for b, c in steps]
    if not guesses:
        return []
    points = np.array([guess.mean(0) for guess in guesses])
    holes = [
        guess
        for guess, point in zip(guesses, points)
        if (np.hypot(*(points - point).T) < quads.size(guess) * 0.3).sum() >= 3
        and np.hypot(*(centres - point).T).min() > quads.size(guess) * 0.5
    ]
    return [holes[index] for index in quads.distinct(holes, 0.2)]


def covered_places(picture: Pyramid, cards: list[np.ndarray]) -> list[np.ndarray]:
    """Holes in the grid whose colour is unlike the table round the cards, such as under a hand."""
    holes = _holes(cards) if len(cards) >= 5 else []
    if not holes:
        return []
    zoom = 240 / max(picture.width, picture.height)
    small = picture.resized(
        max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))
    )

    def region(outlines: list[np.ndarray], grow: float) -> np.ndarray:
        mask = np.zeros(small.shape[:2], np.uint8)
        for quad in outlines:
            grown = quad.mean(0) + (quad - quad.mean(0)) * grow
            cv2.fillConvexPoly(mask, np.int32(grown * zoom), 1)
        return mask > 0

    table = small[region(cards, 1.7) & ~region(cards + holes, 1.15)]
    if not len(table):
        return []
    usual = np.median(table, axis=0)
    spread = np.median(abs(table - usual))
    return [
        hole
        for hole in holes
        if len(inside := small[region([hole], 0.7)])
        and abs(np.median(inside, axis=0) - usual).max() > 22 + 2.5 * spread
    ]
