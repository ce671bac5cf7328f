"""Table tops, as square RGB textures."""

import cv2
import numpy as np

from datasets.chance import Chance, Colour, between
from datasets.pictures import Pictures

SIDE = 384
_Y, _X = np.mgrid[:SIDE, :SIDE].astype(np.float32)


def _darker(colour: Colour, share: float) -> Colour:
    return tuple(channel * share for channel in colour)


def _plain(chance: Chance, colour: Colour, contrast: float) -> np.ndarray:
    grain = chance.noise(SIDE, SIDE, chance.randint(60, 300)) * chance.uniform(0, 0.25)
    share = chance.clouds(SIDE, SIDE) * chance.uniform(0, 0.15) + grain + 0.5
    return between(_darker(colour, 1 - contrast), colour, share)


def dark(chance: Chance) -> np.ndarray:
    return _plain(chance, chance.hsv((0, 360), (0, 0.5), (0.03, 0.3)), 0.6)


def white(chance: Chance) -> np.ndarray:
    return _plain(chance, chance.hsv((0, 360), (0, 0.08), (0.75, 0.98)), chance.uniform(0, 0.12))


def felt(chance: Chance) -> np.ndarray:
    return _plain(chance, chance.colour(), chance.uniform(0.1, 0.7))


def wood(chance: Chance) -> np.ndarray:
    colour = chance.hsv((12, 42), (0.15, 0.85), (0.25, 0.95))
    rings = np.sin(chance.noise(SIDE, SIDE, 3, 9) * chance.uniform(2, 14))
    share = 0.5 + rings * chance.uniform(0, 0.25) + chance.noise(SIDE, SIDE, 8, 200) * 0.18
    top = between(_darker(colour, chance.uniform(0.45, 0.9)), colour, share)
    if chance.one_in(3):
        top[:: chance.randint(30, 120)] = _darker(colour, 0.35)
    return top


def stone(chance: Chance) -> np.ndarray:
    light = chance.white() if chance.one_in(2) else chance.colour()
    field = chance.clouds(SIDE, SIDE, chance.randint(4, 40))
    share = abs(field) * 3 if chance.one_in(2) else field * chance.uniform(0.3, 2) + 0.8
    top = between(_darker(chance.choice((light, chance.colour())), chance.random()), light, share)
    if chance.one_in(2):
        step = chance.randint(40, 200)
        top[::step] = top[:, ::step] = _darker(light, chance.uniform(0.2, 0.8))
    return top


def terrazzo(chance: Chance) -> np.ndarray:
    top = white(chance)
    chip, largest = chance.hsv((0, 60), (0, 0.3), (0.4, 0.85)), chance.uniform(4, 16)
    for centre in chance.arrays.random((chance.randint(80, 500), 2)) * SIDE:
        corners = np.int32(chance.arrays.normal(centre, chance.scale(1.5, largest), (6, 2)))
        cv2.fillPoly(
            top, [cv2.convexHull(corners)], _darker(chip, chance.uniform(0.7, 1.15)), cv2.LINE_AA
        )
    return top


def checked(chance: Chance) -> np.ndarray:
    period, width = chance.scale(5, 90), chance.uniform(0.15, 0.6)
    share = (_X / period % 1 < width) / 2
    share += (_Y / period / chance.choice((1, 1, 0.6, 99)) % 1 < width) / 2
    return between(chance.choice((chance.white(), chance.colour())), chance.colour(), share)


def printed(chance: Chance) -> np.ndarray:
    """Cloth with flowers, dots or lozenges, which share the cards' colours and shapes."""
    top = white(chance) if chance.one_in(2) else felt(chance)
    colours = [chance.colour() for _ in range(chance.randint(1, 4))]
    if chance.one_in(2):
        for colour in colours:
            top[chance.clouds(SIDE, SIDE, chance.randint(5, 20)) > chance.uniform(0.6, 1.5)] = (
                colour
            )
        return top
    step, scatter = chance.randint(18, 60), chance.choice((0, 0, 0.4))
    axes = [max(2, int(step * chance.uniform(0.1, 0.45))) for _ in range(2)]
    arc, stroke = chance.choice((10, 10, 60, 90)), chance.choice((-1, -1, 1, 2))
    for x in range(0, SIDE, step):
        for y in range(0, SIDE, step):
            centre = [int(v + chance.gauss(0, scatter * step)) for v in (x, y)]
            motif = cv2.ellipse2Poly(centre, axes, int(chance.gauss(0, scatter * 200)), 0, 360, arc)
            cv2.drawContours(top, [np.int32(motif)], 0, chance.choice(colours), stroke, cv2.LINE_AA)
    return top


def random_table(chance: Chance, pictures: Pictures) -> np.ndarray:
    if chance.one_in(7):
        return pictures.patch(chance, SIDE, SIDE)
    tops = (dark, white, felt, wood, stone, terrazzo, checked, printed)
    return chance.choices(tops, (4, 4, 2, 4, 2.5, 1.2, 1.5, 2))[0](chance)
