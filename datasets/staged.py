"""Chosen cards, drawn and laid out in good light: for the sample photo, tests and benchmarks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from datasets import clutter, tables
from datasets.canvas import Canvas, camera, rectangle
from datasets.chance import Chance, between
from datasets.faces import drawn_face, random_deck
from datasets.scenes import CARD_MASK
from setvision.draw.symbols import INKS
from setvision.game.cards import Card


class Stage:
    """A wooden table with room for `places` upright cards, in three rows unless there are few."""

    def __init__(
        self, places: int = 12, size: tuple[int, int] = (1280, 960), seed: int = 0
    ) -> None:
        chance = Chance(seed)
        self.size = size
        rows = 3 if places > 3 else 1
        columns = max(1, math.ceil(places / rows))
        self._length = min(size[0] / (columns * 0.82 + 0.9), size[1] / (rows * 1.16 + 0.55))
        self._deck = replace(
            random_deck(chance, "american"), inks=dict(INKS), paper=(243, 240, 233), stroke=4
        )
        grain = chance.noise(tables.SIDE, tables.SIDE, 6, 160) * 0.2 + 0.5
        self._top = between((74, 44, 24), (128, 84, 46), grain)
        self._hand = clutter.hand(chance)
        # Column by column, as a dealer adds three at a time.
        self._outlines = [
            rectangle(
                chance.arrays.normal(
                    ((x - (columns - 1) / 2) * 0.82, (y - (rows - 1) / 2) * 1.16), 0.012
                ),
                1,
                0.64,
                math.pi / 2 + chance.gauss(0, 0.035),
            )
            for x in range(columns)
            for y in range(rows)
        ]

    def _view(self, shift: tuple[float, float] = (0, 0)) -> np.ndarray:
        view = camera(self.size, self._length, tilt=0.3)
        return np.array([[1, 0, shift[0]], [0, 1, shift[1] - self._length / 12], [0, 0, 1]]) @ view

    def corners(self, place: int) -> np.ndarray:
        return cv2.perspectiveTransform(self._outlines[place][None], self._view())[0]

    def photo(
        self,
        cards: Sequence[Card | None],
        hand: tuple[float, float] | None = None,
        shift: tuple[float, float] = (0, 0),
    ) -> np.ndarray:
        """BGR pixels. None leaves a place empty; `hand` is where a palm lies on the table."""
        canvas = Canvas(self.size, self._view(shift), self._top, 7)
        for card, outline in zip(cards, self._outlines):
            if card and (quad := canvas.project(outline)) is not None:
                canvas.lay(drawn_face(card, self._deck), CARD_MASK, quad, 0.5)
        if hand:
            quad = canvas.project(rectangle(np.add(hand, (0, 0.6)), 4, 1.65, -math.pi / 2))
            if quad is not None:
                canvas.lay(self._hand.pixels, self._hand.mask, quad, 0.4)
        return cv2.cvtColor(canvas.pixels, cv2.COLOR_RGB2BGR)

    def film(
        self, tables_in_turn: Sequence[Sequence[Card | None]], rate: int
    ) -> Iterator[np.ndarray]:
        """Each table for a while, with a hand sweeping across as one becomes the next."""
        for before, after in zip([tables_in_turn[0], *tables_in_turn], tables_in_turn):
            for step in np.linspace(-1, 1, rate * 2 // 3):
                yield self.photo(before if step < 0 else after, hand=(3 * step, 0.2))
            yield from [self.photo(after)] * (rate * 2)
