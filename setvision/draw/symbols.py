"""The outlines of the three symbols, shared by every picture of a card."""

from functools import cache
from math import cos, pi, sin

from setvision.game.cards import Card

Point = tuple[float, float]

INKS = {"red": (217, 38, 46), "green": (12, 143, 72), "purple": (98, 44, 156)}
# Okabe and Ito's colour-blind-safe seven, for marking cards.
OKABE_ITO = ("E69F00", "56B4E9", "009E73", "F0E442", "0072B2", "D55E00", "CC79A7")

# On a card lying on its long side, 89 by 57 mm: a symbol's half-size, and the step to the next.
CARD = (89.0, 57.0)
SYMBOL = (9.6, 20.0)
PITCH = 24.5

_HALF_SQUIGGLE = [
    (-1.2, -0.9), (-0.4, -1.06), (0.55, -0.92), (1.08, -0.5), (0.78, -0.08), (0.4, 0.26),
    (0.62, 0.56),
]  # fmt: skip


def rounded(points: list[Point], passes: int = 3) -> list[Point]:
    """Smooth a closed polygon by cutting its corners (Chaikin's method)."""
    for _ in range(passes):
        points = [
            (ax + (bx - ax) * t, ay + (by - ay) * t)
            for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1])
            for t in (0.25, 0.75)
        ]
    return points


@cache
def outline(shape: str) -> list[Point]:
    """A closed polygon within [-1, 1] x [-1, 1]; y runs along the symbol's length."""
    if shape == "diamond":
        return [(0, -1), (1, 0), (0, 1), (-1, 0)]
    if shape == "oval":
        cap = SYMBOL[0] / SYMBOL[1]
        half = [(cos(pi * i / 14), 1 - cap + cap * sin(pi * i / 14)) for i in range(15)]
        return half + [(-x, -y) for x, y in half]
    return rounded(_HALF_SQUIGGLE + [(-x, -y) for x, y in _HALF_SQUIGGLE], 2)


def offsets(number: int) -> list[float]:
    """Where a card's symbols stand, in steps from its centre."""
    return [i - (number - 1) / 2 for i in range(number)]


def grid_place(card: Card) -> tuple[int, int]:
    """Column and row in the 9x9 deck: colour and number across, shape and shading down."""
    color, number, shape, shading = (entry + 1 for entry in card.vector)
    return 3 * color + number, 3 * shape + shading
