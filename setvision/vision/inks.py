"""Comparing inks: one light falls on the whole table, so clear cards can name unclear ones."""

from dataclasses import replace

import cv2
import numpy as np

from setvision.game.cards import ATTRIBUTES
from setvision.vision.classify import Sighting, normalised

_COLOR = ATTRIBUTES.index("color")
_CLEAR = np.log(0.99)
_SPREAD = 0.035  # of one ink's tint over a table
_MOST_SWAY = 1.0  # in log odds: a comparison may tip the balance, but never overrule


def tint(crop: np.ndarray) -> np.ndarray:
    """The shares of red, green and blue in the light that a card's ink takes from its paper."""
    face = cv2.resize(crop[12:-12, 12:-12], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(face, cv2.MORPH_CLOSE, np.ones((1, 15), np.uint8))
    taken = 1 - (face + np.float32(4)) / (paper + np.float32(4))
    # Blur spreads an outline's colour, so sum over its surroundings too.
    darkness = cv2.blur(taken @ np.ones(3, np.float32), (3, 3))
    total = np.maximum(taken[darkness >= darkness.max() * 0.3].sum(0), 1e-3)
    return total / total.sum()


def compare(cards: list[Sighting]) -> list[Sighting]:
    """The cards, with each unclear colour weighed against the inks of the clear ones."""
    colours = np.reshape([card.evidence[_COLOR] for card in cards], (-1, 3))
    clear = colours > _CLEAR
    if clear.any(1).all() or not clear.any():
        return cards
    tints = np.array([tint(card.crop) for card in cards])
    weighed = list(cards)
    for index in np.flatnonzero(~clear.any(1)):
        rivals = np.argsort(-colours[index])[:2]
        if not clear[:, rivals].any(0).all():
            continue
        first, second = (
            ((tints[clear[:, colour]] - tints[index]) ** 2).sum(1).min() for colour in rivals
        )
        evidence = cards[index].evidence.copy()
        sway = np.clip((second - first) / (2 * _SPREAD**2), -_MOST_SWAY, _MOST_SWAY)
        evidence[_COLOR, rivals] += (sway / 2, -sway / 2)
        weighed[index] = replace(cards[index], evidence=normalised(evidence))
    return weighed
